/* Compares camera frames with a golden image, and counts the pixels that differ. Every image
   between the frame and the count is virtual, and no pixel comes back to the host. */
#include "check.h"
#include "inspection_camera.h"

#include <inttypes.h>

enum { FLAT_SHIFT = 12, LEAST_DEFECT = 25 };

static const climg_rect region = { 301, 207, 1501, 1101 };

typedef struct station {
    climg_image *frame, *dark, *flat, *map_x, *map_y, *golden;
} station;

static climg_desc sensor(climg_layout layout, climg_type type)
{
    return (climg_desc){ SENSOR_WIDTH, SENSOR_HEIGHT, layout, type, 1 };
}

static uint64_t count_defects(const station *s, climg_scope *scope)
{
    climg_image *mosaic = climg_scope_virtual(scope, sensor(CLIMG_GRAY, CLIMG_U16));
    climg_image *wide_rgb = climg_scope_virtual(scope, sensor(CLIMG_RGB, CLIMG_U16));
    climg_image *rgb = climg_scope_virtual(scope, sensor(CLIMG_RGB, CLIMG_U8));
    climg_image *gray = climg_scope_virtual(scope, sensor(CLIMG_GRAY, CLIMG_U8));
    climg_image *defects = climg_scope_virtual(scope, climg_image_desc(s->golden));

    CHECK(climg_sub(s->frame, s->dark, mosaic, 0));
    CHECK(climg_mul(mosaic, s->flat, mosaic, FLAT_SHIFT));
    CHECK(climg_demosaic(mosaic, wide_rgb, CLIMG_BAYER_RGGB));
    CHECK(climg_convert(wide_rgb, rgb, 255.0 / 4095, 0));
    CHECK(climg_remap(rgb, s->map_x, s->map_y, rgb, NULL));
    CHECK(climg_convert_color(rgb, gray, NULL));

    /* Only the region is undistorted, since nothing reads the rest. */
    CHECK(climg_absdiff(climg_scope_roi(scope, gray, region), s->golden, defects));
    CHECK(climg_threshold(defects, defects, LEAST_DEFECT, 255));

    /* Specks, such as hot pixels, do not survive the erosion. */
    CHECK(climg_erode(defects, defects, 3, 3, NULL));
    CHECK(climg_dilate(defects, defects, 3, 3, NULL));

    uint64_t count = 0;
    CHECK(climg_count_nonzero(defects, &count, 1));
    return count;
}

typedef enum content { FRAME, DARK, FLAT, MAP_X, MAP_Y, GOLDEN } content;

static double sample_of(content what, int x, int y, climg_rect stain)
{
    switch (what) {
    case FRAME:
        return sensor_reading(x, y, stain);
    case DARK:
        return dark_level(x, y);
    case FLAT:
        return (1 << FLAT_SHIFT) / light_at(x, y);
    case MAP_X:
        return through_lens((point){ x, y }).x;
    case MAP_Y:
        return through_lens((point){ x, y }).y;
    default:
        return board_at((point){ region.x + x, region.y + y });
    }
}

static void paint(climg_image *image, content what, climg_rect stain)
{
    const climg_desc desc = climg_image_desc(image);
    void *samples = malloc(climg_desc_bytes(desc));
    require(samples != NULL, "out of memory");
    for (int y = 0, i = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++, i++) {
            const double value = sample_of(what, x, y, stain);
            if (desc.type == CLIMG_F32)
                ((float *)samples)[i] = (float)value;
            else if (desc.type == CLIMG_U16)
                ((uint16_t *)samples)[i] = (uint16_t)lround(value);
            else
                ((uint8_t *)samples)[i] = (uint8_t)lround(value);
        }
    CHECK(climg_upload(image, samples, 0, climg_desc_bytes(desc)));
    free(samples);
}

static climg_image *calibration(climg_scope *scope, climg_desc desc, content what)
{
    climg_image *image = climg_scope_stored(scope, desc);
    CHECK(climg_scope_status(scope));
    paint(image, what, (climg_rect){ 0 });
    return image;
}

static station set_up(climg_scope *scope)
{
    const climg_desc raw = sensor(CLIMG_GRAY, CLIMG_U16), map = sensor(CLIMG_GRAY, CLIMG_F32);
    const climg_desc mask = { region.width, region.height, CLIMG_GRAY, CLIMG_U8, 1 };
    return (station){ .frame = climg_scope_stored(scope, raw),
                      .dark = calibration(scope, raw, DARK),
                      .flat = calibration(scope, raw, FLAT),
                      .map_x = calibration(scope, map, MAP_X),
                      .map_y = calibration(scope, map, MAP_Y),
                      .golden = calibration(scope, mask, GOLDEN) };
}

int main(void)
{
    static const struct {
        const char *name;
        climg_rect stain;
    } boards[] = { { "good", { 0 } },
                   { "40x30 stain", { 900, 700, 40, 30 } },
                   { "200x6 scratch", { 310, 215, 200, 6 } },
                   { "stain outside the region", { 1810, 700, 40, 30 } } };

    climg_context *context;
    CHECK(climg_context_create(NULL, &context));
    climg_scope *lasting, *each_frame;
    CHECK(climg_scope_create(context, &lasting));
    CHECK(climg_scope_create(context, &each_frame));
    const station s = set_up(lasting);
    CHECK(climg_scope_status(lasting));
    for (size_t i = 0; i < sizeof boards / sizeof boards[0]; i++) {
        paint(s.frame, FRAME, boards[i].stain);
        printf("%s: %" PRIu64 " defective pixels\n", boards[i].name, count_defects(&s, each_frame));
        climg_scope_clear(each_frame);
    }
    climg_scope_release(each_frame);
    climg_scope_release(lasting);
    climg_context_release(context);
    return 0;
}
