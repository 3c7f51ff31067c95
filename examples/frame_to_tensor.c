/* Turns each 1920x1080 NV12 frame, with a row step of 2048, into the inputs of two networks: the
   whole picture for a detector, and 50 boxes for a classifier. Every image in between is virtual,
   so on a GPU each tensor takes one kernel.

   For each frame, OUT gets the boxes, the f16 1x3x640x640 tensor and the f32 50x3x128x64 one. */
#include "cost.h"

enum { WIDTH = 1920, HEIGHT = 1080, STEP = 2048, BOXES = 50 };

typedef struct images {
    climg_image *frame, *scene_tensor, *box_tensor;
} images;

static images create_images(climg_context *context, climg_scope *scope)
{
    const climg_desc frame = { WIDTH, HEIGHT, CLIMG_NV12, CLIMG_U8, 1 };
    const climg_plane planes[] = { { .step = STEP },
                                   { .offset = (size_t)STEP * HEIGHT, .step = STEP } };
    const climg_desc scene_tensor = { 640, 640, CLIMG_RGB_PLANAR, CLIMG_F16, 1 };
    const climg_desc box_tensor = { 64, 128, CLIMG_RGB_PLANAR, CLIMG_F32, BOXES };

    climg_image *strided;
    CHECK(climg_image_create_strided(context, frame, planes, &strided));
    const images im = { climg_scope_adopt(scope, strided), climg_scope_stored(scope, scene_tensor),
                        climg_scope_stored(scope, box_tensor) };
    CHECK(climg_scope_status(scope));
    return im;
}

static climg_image *virtual_rgb(climg_scope *scope, int width, int height, int count)
{
    return climg_scope_virtual(scope, (climg_desc){ width, height, CLIMG_RGB, CLIMG_U8, count });
}

static void make_tensors(const images *im, const climg_rect boxes[BOXES], climg_scope *scope)
{
    climg_image *rgb = virtual_rgb(scope, WIDTH, HEIGHT, 1);
    CHECK(climg_convert_color(im->frame, rgb,
                              CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_BT709)));

    climg_image *small = virtual_rgb(scope, 640, 360, 1), *padded = virtual_rgb(scope, 640, 640, 1);
    CHECK(climg_resize(rgb, small, NULL));
    CHECK(
        climg_pad(small, padded, 0, 140, CLIMG_WITH(climg_border_params, .value = climg_all(114))));
    CHECK(climg_normalize(padded, im->scene_tensor, /* the first kernel */
                          CLIMG_WITH(climg_normalize_params, .std = climg_all(255))));

    climg_normalize_params imagenet = CLIMG_INIT(climg_normalize_params);
    imagenet.mean = (climg_scalar){ { 123.675, 116.28, 103.53 } };
    imagenet.std = (climg_scalar){ { 58.395, 57.12, 57.375 } };
    climg_image *crops = virtual_rgb(scope, 64, 128, BOXES);
    CHECK(climg_resize_rects(rgb, crops, boxes, BOXES, NULL));
    CHECK(climg_normalize(crops, im->box_tensor, &imagenet)); /* the second */
}

/* Stands in for a tracker: the boxes move and change size on every frame. */
static void track(int frame, climg_rect boxes[BOXES])
{
    for (int i = 0; i < BOXES; i++) {
        const int drift = (7 * frame + 11 * i) % 100;
        boxes[i] =
            (climg_rect){ 33 * i + drift, 150 * (i % 5) + drift, 30 + drift, 80 + 3 * drift };
    }
}

static void write_tensor(const climg_image *tensor, FILE *out)
{
    static float samples[BOXES * 3 * 128 * 64]; /* the larger tensor */
    const size_t bytes = climg_desc_bytes(climg_image_desc(tensor));
    CHECK(climg_download(tensor, samples, 0, sizeof samples));
    require(fwrite(samples, bytes, 1, out) == 1, "cannot write OUT");
}

int main(int argc, char **argv)
{
    require(argc == 3, "usage: example_frame_to_tensor IN.nv12 OUT");
    FILE *in = fopen(argv[1], "rb");
    require(in != NULL, "cannot open IN");
    FILE *out = fopen(argv[2], "wb");
    require(out != NULL, "cannot create OUT");

    climg_context *context;
    CHECK(climg_context_create(NULL, &context));
    climg_scope *lasting, *each_frame;
    CHECK(climg_scope_create(context, &lasting));
    CHECK(climg_scope_create(context, &each_frame));
    const images im = create_images(context, lasting);
    climg_counters counters = CLIMG_INIT(climg_counters);

    static uint8_t nv12[STEP * HEIGHT * 3 / 2];
    for (int frame = 1; fread(nv12, sizeof nv12, 1, in) == 1; frame++) {
        climg_rect boxes[BOXES];
        track(frame, boxes);
        CHECK(climg_upload(im.frame, nv12, STEP, sizeof nv12));
        make_tensors(&im, boxes, each_frame);
        climg_scope_clear(each_frame);

        require(fwrite(boxes, sizeof boxes, 1, out) == 1, "cannot write OUT");
        write_tensor(im.scene_tensor, out);
        write_tensor(im.box_tensor, out);
        print_cost(stdout, context, frame, &counters);
    }

    climg_scope_release(each_frame);
    climg_scope_release(lasting);
    climg_context_release(context);
    fclose(in);
    require(fclose(out) == 0, "cannot write OUT");
    return 0;
}
