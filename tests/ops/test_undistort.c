/* Where undistortion looks, and its refusals. */
#include "support/canvas.h"
#include "support/fixture.h"

#include <math.h>

static const climg_lens wide = {
    sizeof wide, { 520, 515, 310.5, 245.25 }, -0.2, 0.05, 0.004, -0.003, -0.01
};

/* Each pixel holds its own x (0) or y (1), so a linear warp of it gives the map. */
static climg_image *coordinates(climg_context *context, int width, int height, int axis)
{
    rng random = rng_named("coordinates");
    picture ramp = picture_new(desc_of(width, height, CLIMG_GRAY, CLIMG_F32));
    for (int i = 0; i < width * height; i++)
        ramp.samples[i] = axis ? i / width : i % width;
    climg_image *image = new_surrounded(context, &ramp, &random);
    picture_free(&ramp);
    return image;
}

/* From OpenCV 5.1's initUndistortRectifyMap, to three places. */
static void positions_are_opencvs(climg_context *context)
{
    const climg_camera other = { 400, 410, 300, 250 };
    const struct {
        const climg_camera *camera;
        int x, y;
        double source[2];
    } known[] = {
        { NULL, 40, 50, { 59.616, 65.479 } },     { NULL, 560, 70, { 542.187, 82.846 } },
        { NULL, 100, 420, { 109.455, 412.364 } }, { &other, 40, 50, { 9.719, 23.820 } },
        { &other, 560, 70, { 609.054, 46.164 } }, { &other, 333, 222, { 353.239, 210.220 } }
    };
    for (int axis = 0; axis < 2; axis++) {
        const climg_image *src = coordinates(context, 640, 480, axis);
        climg_image *dst = stored_like(src);
        for (size_t i = 0; i < COUNT_OF(known); i++) {
            CHECK_OK(climg_undistort(src, dst, &wide, known[i].camera, NULL));
            CHECK_PIXELS_NEAR(new_roi(dst, known[i].x, known[i].y, 1, 1), 1e-3,
                              known[i].source[axis]);
        }
    }
}

static void long_rows_hold_their_positions(climg_context *context)
{
    const climg_lens lens = { sizeof lens, { 6000, 6000, 4000.3, 0 }, .k1 = -0.24 };
    const climg_image *src = coordinates(context, 8192, 1, 0);
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_undistort(src, dst, &lens, NULL, NULL));
    picture got = picture_download(dst);
    for (int x = 0; x < 8192; x++)
        CHECK_NEAR(got.samples[x], x - 0.24 * 6000 * pow((x - 4000.3) / 6000, 3), 1.0 / 512);
    picture_free(&got);
}

static void a_perfect_lens_copies(climg_context *context)
{
    rng random = rng_named("perfect");
    const climg_image *src = new_noise(context, desc_of(301, 40, CLIMG_GRAY, CLIMG_F32), &random);
    climg_image *dst = stored_like(src);
    CHECK_OK(climg_undistort(src, dst, CLIMG_WITH(climg_lens, .camera = { 333.3, 77, 151.7, 9.1 }),
                             NULL, NULL));
    CHECK_SAME_IMAGES(dst, src);
}

static void bad_lenses_are_refused(climg_context *context)
{
    climg_image *image = IMAGE_OF(context, 8, 8, CLIMG_GRAY, CLIMG_U8, 1);
    climg_lens lens = wide;
    CHECK_REFUSED(image, climg_undistort(image, image, NULL, NULL, NULL), "lens is NULL");
    CHECK_REFUSED(image, climg_undistort(image, image, &lens, &(climg_camera){ 0, 1, 0, 0 }, NULL),
                  "new_camera has fx = 0");
    CHECK_REFUSED(image,
                  climg_undistort(image, image, &lens, &(climg_camera){ 1e-60, 1, 0, 0 }, NULL),
                  "not a finite number");
    lens.p2 = NAN;
    CHECK_REFUSED(image, climg_undistort(image, image, &lens, NULL, NULL), "distortion");
    lens.camera.cy = INFINITY;
    CHECK_REFUSED(image, climg_undistort(image, image, &lens, NULL, NULL), "cy = inf");
}

int main(void)
{
    RUN_ON_BOTH(positions_are_opencvs);
    RUN_ON_BOTH(long_rows_hold_their_positions);
    RUN_ON_BOTH(a_perfect_lens_copies);
    RUN_ON_ONE(bad_lenses_are_refused);
    return fixture_finish();
}
