/* The jobs of the first five examples, and one fused chain. */
#include "demo.h"

#include <math.h>

enum { MASK_SIDE = 500 };

static const climg_rect large_square = { 200, 200, MASK_SIDE, MASK_SIDE };

static climg_status create(const climg_image *input, int width, int height, climg_layout layout,
                           climg_image **out)
{
    return climg_image_create(climg_image_context(input), width, height, layout, CLIMG_U8, out);
}

static climg_status create_gray_of(const climg_image *input, climg_image **out)
{
    const climg_desc desc = climg_image_desc(input);
    TRY(create(input, desc.width, desc.height, CLIMG_GRAY, out));
    return climg_convert_color(input, *out, NULL);
}

/* Makes src a rectangle of parent, and dst an image of the same size. */
static climg_status prepare_rect(const climg_image *parent, climg_rect rect, job_images *images)
{
    TRY(climg_image_roi(parent, rect, &images->src));
    return create(parent, rect.width, rect.height, climg_image_desc(parent).layout, &images->dst);
}

static climg_status prepare_gray_roi(const climg_image *input, job_images *images)
{
    climg_image *gray = NULL;
    climg_status status = create_gray_of(input, &gray);
    if (status == CLIMG_OK)
        status = prepare_rect(gray, (climg_rect){ 100, 50, 320, 240 }, images);
    climg_image_release(gray);
    return status;
}

static climg_status prepare_constant(const climg_image *input, job_images *images)
{
    TRY(climg_image_constant(climg_image_context(input), 640, 480, CLIMG_GRAY, CLIMG_U8,
                             climg_all(128), &images->src));
    return create(input, 640, 480, CLIMG_GRAY, &images->dst);
}

static climg_status prepare_rgb_roi(const climg_image *input, job_images *images)
{
    return prepare_rect(input, (climg_rect){ 200, 200, 400, 400 }, images);
}

static climg_status copy(const job_images *images)
{
    return climg_copy(images->src, images->dst);
}

static climg_status prepare_set(const climg_image *input, job_images *images)
{
    TRY(create(input, 400, 400, CLIMG_RGB, &images->dst));
    return climg_image_roi(images->dst, (climg_rect){ 0, 0, 100, 100 }, &images->corner);
}

static climg_status set(const job_images *images)
{
    TRY(climg_fill(images->dst, climg_all(110)));
    return climg_fill(images->corner, climg_all(255));
}

static climg_status prepare_resize(const climg_image *input, job_images *images)
{
    TRY(climg_image_roi(input, large_square, &images->src));
    return create(input, 600, 600, CLIMG_RGB, &images->dst);
}

static climg_status resize(const job_images *images)
{
    return climg_resize(images->src, images->dst, NULL);
}

/* The mask is 1 inside a grid of discs, so many across. */
static climg_status prepare_mask(const climg_image *input, int discs, job_images *images)
{
    static uint8_t mask[MASK_SIDE][MASK_SIDE];
    const int cell = MASK_SIDE / discs;
    const double centre = (cell - 1) / 2.0;
    for (int y = 0; y < MASK_SIDE; y++)
        for (int x = 0; x < MASK_SIDE; x++)
            mask[y][x] = hypot(x % cell - centre, y % cell - centre) < 0.48 * cell;
    TRY(create(input, MASK_SIDE, MASK_SIDE, CLIMG_GRAY, &images->mask));
    TRY(climg_upload(images->mask, mask, 0, sizeof mask));
    return prepare_rect(input, large_square, images);
}

static climg_status prepare_multiply(const climg_image *input, job_images *images)
{
    return prepare_mask(input, 1, images);
}

static climg_status multiply(const job_images *images)
{
    return climg_mul(images->src, images->mask, images->dst, 0);
}

static climg_status prepare_in_place(const climg_image *input, job_images *images)
{
    TRY(prepare_mask(input, 10, images));
    return copy(images);
}

static climg_status multiply_in_place(const job_images *images)
{
    return climg_mul(images->dst, images->mask, images->dst, 0);
}

static climg_status prepare_rotate(const climg_image *input, job_images *images)
{
    const climg_desc desc = climg_image_desc(input);
    int width = 0;
    int height = 0;
    TRY(create_gray_of(input, &images->src));
    TRY(climg_rotated_size(desc.width, desc.height, 45, 1, &width, &height));
    return create(input, width, height, CLIMG_GRAY, &images->dst);
}

static climg_status rotate(const job_images *images)
{
    return climg_rotate(images->src, images->dst, 45, NULL);
}

static climg_status rotate_and_shrink(const job_images *images)
{
    return climg_rotate(images->src, images->dst, 45,
                        CLIMG_WITH(climg_warp_params, .scale = hypot(0.5, 0.5)));
}

static climg_status prepare_invert(const climg_image *input, job_images *images)
{
    const climg_desc desc = climg_image_desc(input);
    const int height = desc.width == desc.height ? desc.height * 3 / 4 : desc.height;
    return prepare_rect(input, (climg_rect){ 0, 0, desc.width, height }, images);
}

static climg_status invert(const job_images *images)
{
    return climg_invert(images->src, images->dst);
}

static climg_status prepare_chain(const climg_image *input, job_images *images)
{
    climg_context *context = climg_image_context(input);
    climg_desc desc = climg_image_desc(input);
    TRY(climg_image_roi(input, (climg_rect){ 0, 0, desc.width, desc.height }, &images->src));
    desc.layout = CLIMG_GRAY;
    TRY(climg_image_virtual_desc(context, desc, &images->links[0]));
    desc.width /= 2;
    desc.height /= 2;
    TRY(climg_image_virtual_desc(context, desc, &images->links[1]));
    return climg_image_create_desc(context, desc, &images->dst);
}

static climg_status chain(const job_images *images)
{
    TRY(climg_convert_color(images->src, images->links[0], NULL));
    TRY(climg_resize(images->links[0], images->links[1], NULL));
    return climg_invert(images->links[1], images->dst);
}

const demo_job demo_jobs[DEMO_JOB_COUNT] = {
    { "1-copy-roi", "Copy a gray ROI", "320x240 at (100, 50)", prepare_gray_roi, copy, false },
    { "2-fill", "Fill from a constant", "640x480 of 128", prepare_constant, copy, false },
    { "3-copy", "Copy an RGB ROI", "400x400 at (200, 200)", prepare_rgb_roi, copy, false },
    { "3-set", "Set two regions", "110, and a corner of 255", prepare_set, set, false },
    { "3-resize", "Resize an ROI", "500x500 to 600x600", prepare_resize, resize, false },
    { "3-multiply", "Multiply by a mask", "0 or 1, into another image", prepare_multiply, multiply,
      false },
    { "3-multiply-in-place", "Multiply in place", "0 or 1, with no copy", prepare_in_place,
      multiply_in_place, false },
    { "4-rotate", "Rotate 45 degrees", "gray, with no holes", prepare_rotate, rotate, true },
    { "4-rotate-shrink", "Rotate and shrink", "sine and cosine both 0.5", prepare_rotate,
      rotate_and_shrink, true },
    { "5-invert", "Invert", "in colour, and not square", prepare_invert, invert, false },
    { "6-fused", "Gray, resize, invert", "fused through virtual images", prepare_chain, chain,
      false },
};

void job_images_release(job_images *images)
{
    climg_image_release(images->src);
    climg_image_release(images->dst);
    climg_image_release(images->mask);
    climg_image_release(images->corner);
    climg_image_release(images->links[0]);
    climg_image_release(images->links[1]);
}
