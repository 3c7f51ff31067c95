/* Finds and measures the parts on a belt, from a camera's packed 12-bit Bayer frames. Every image
   in between is virtual, the gains and levels stay on the device, and the host waits once a frame.

   Usage: example_parts [FRAMES] */
#include "cost.h"
#include "parts_camera.h"

enum { FLAT_SHIFT = 12, MEAN_LEVEL = 70, MOST_PARTS = 64, MOST_FRAMES = 3 };

typedef struct station {
    climg_image *frame, *flat;
    climg_lens lens;
} station;

static climg_desc sensor(climg_layout layout, climg_type type)
{
    return (climg_desc){ SENSOR_WIDTH, SENSOR_HEIGHT, layout, type, 1 };
}

/* Gives every channel the same mean, in 8 bits. A 1x1 image spreads as a constant does. */
static void balance(climg_image *wide, climg_image *narrow, climg_scope *scope)
{
    const climg_desc pixel = { 1, 1, CLIMG_RGB, CLIMG_F32, 1 };
    climg_image *gains = climg_scope_virtual(scope, pixel);
    CHECK(climg_measure(wide, NULL, gains, CLIMG_STATISTIC_MEAN));
    CHECK(climg_div(climg_scope_constant(scope, pixel, climg_all(MEAN_LEVEL)), gains, gains, 0));
    CHECK(climg_mul(wide, gains, wide, 0));
    CHECK(climg_convert(wide, narrow, 1, 0));
}

static size_t find_parts(const station *s, climg_component *parts, climg_scope *scope)
{
    climg_image *mosaic = climg_scope_virtual(scope, sensor(CLIMG_GRAY, CLIMG_U16));
    climg_image *wide_rgb = climg_scope_virtual(scope, sensor(CLIMG_RGB, CLIMG_U16));
    climg_image *rgb = climg_scope_virtual(scope, sensor(CLIMG_RGB, CLIMG_U8));
    climg_image *gray = climg_scope_virtual(scope, sensor(CLIMG_GRAY, CLIMG_U8));

    CHECK(climg_convert_color(s->frame, mosaic, NULL));
    CHECK(climg_div(mosaic, s->flat, mosaic, -FLAT_SHIFT));
    CHECK(climg_demosaic(mosaic, wide_rgb, CLIMG_BAYER_RGGB));
    balance(wide_rgb, rgb, scope);
    CHECK(climg_undistort(rgb, rgb, &s->lens, NULL, NULL));
    CHECK(climg_convert_color(rgb, gray, NULL));

    CHECK(climg_clahe(gray, gray, 2, 8, 8));
    CHECK(climg_threshold_otsu(gray, gray, 255));
    /* Dust is smaller than the disc. */
    CHECK(climg_morphology(gray, gray, CLIMG_MORPH_OPEN, CLIMG_SHAPE_DISC, 5, 5, NULL));

    /* Only now does anything run. */
    size_t count = 0;
    CHECK(climg_components(gray, parts, MOST_PARTS, &count, NULL));
    return count;
}

/* What the camera sees of a white card. */
static climg_image *flat_field(climg_scope *scope)
{
    static uint16_t samples[SENSOR_HEIGHT][SENSOR_WIDTH];
    for (int y = 0; y < SENSOR_HEIGHT; y++)
        for (int x = 0; x < SENSOR_WIDTH; x++)
            samples[y][x] = (uint16_t)lround((1 << FLAT_SHIFT) * light_at(x, y));
    climg_image *flat = climg_scope_stored(scope, sensor(CLIMG_GRAY, CLIMG_U16));
    CHECK(climg_scope_status(scope));
    CHECK(climg_upload(flat, samples, 0, sizeof samples));
    return flat;
}

static void report(const climg_component *parts, size_t count)
{
    printf("%zu parts\n", count);
    for (const climg_component *p = parts; p < parts + count && p < parts + MOST_PARTS; p++)
        printf("  %dx%d at %d,%d, area %llu\n", p->box.width, p->box.height, p->box.x, p->box.y,
               (unsigned long long)p->area);
}

int main(int argc, char **argv)
{
    const long frames = argc > 1 ? strtol(argv[1], NULL, 10) : MOST_FRAMES;
    require(frames >= 1 && frames <= MOST_FRAMES, "usage: example_parts [FRAMES], from 1 to 3");

    climg_context *context;
    CHECK(climg_context_create(NULL, &context));
    climg_scope *lasting, *each_frame;
    CHECK(climg_scope_create(context, &lasting));
    CHECK(climg_scope_create(context, &each_frame));
    const station s = { .frame = climg_scope_stored(lasting, sensor(CLIMG_RAW12, CLIMG_U16)),
                        .flat = flat_field(lasting),
                        .lens = calibrated_lens() };
    CHECK(climg_scope_status(lasting));

    climg_counters cost = CLIMG_INIT(climg_counters);
    for (int frame = 0; frame < frames; frame++) {
        /* The wait for the parts also covers the upload, after which these bytes are free. */
        static uint8_t bytes[FRAME_BYTES];
        take_frame(frame, bytes);
        CHECK(climg_upload_async(s.frame, bytes, 0, sizeof bytes, NULL));

        climg_component parts[MOST_PARTS];
        const size_t count = find_parts(&s, parts, each_frame);
        print_cost(stdout, context, frame, &cost);
        report(parts, count);
        climg_scope_clear(each_frame);
    }
    climg_scope_release(each_frame);
    climg_scope_release(lasting);
    climg_context_release(context);
    return 0;
}
