/* Statistics whose dst has a size of its own, and masks that are often 0, as noise is not. */
#include "probe.h"

static const climg_image *mask_above(probe *p, double level)
{
    climg_image *mask = probe_noise(p, climg_image_desc(p->b), 1);
    return climg_threshold(p->b, mask, level, 1) == CLIMG_OK ? mask : NULL;
}

static climg_image *new_row(probe *p, int width)
{
    const pixel_format format = p->row->dst.layout ? p->row->dst : p->row->src[0];
    return probe_noise(p, (climg_desc){ width, 1, format.layout, format.type, p->desc.count }, 2);
}

static climg_status digest(probe *p, const climg_image *result, climg_status status)
{
    if (status == CLIMG_OK)
        probe_digest_image(p, result);
    return status;
}

/* The mask of one pixel is empty. */
static climg_status measure(probe *p)
{
    climg_image *result = new_row(p, 1);
    const climg_image *mask = p->row->args.masked ? mask_above(p, p->round == 1 ? 255 : 127) : NULL;
    return digest(p, result, climg_measure(p->a, mask, result, p->row->args.statistic));
}

static climg_status measure_histogram(probe *p)
{
    const double edges[] = { -INFINITY, 1, 700, 700.5, 20000, 20001 + 5000 * p->round, 65535 };
    climg_image *result = new_row(p, LENGTH_OF(edges) - 1);
    return digest(
        p, result,
        climg_measure_histogram(
            p->a, mask_above(p, 127), result,
            CLIMG_WITH(climg_histogram_params, .bins = LENGTH_OF(edges) - 1, .edges = edges)));
}

/* Three levels, evenly apart, with as many at each end: only roundings choose between the splits.
 */
static climg_status otsu_tie(probe *p)
{
    enum { ITEMS = 6, WIDTH = 23 };
    uint8_t levels[ITEMS][WIDTH];
    for (int item = 0; item < ITEMS; item++)
        for (int x = 0; x < WIDTH; x++)
            levels[item][x] =
                (uint8_t)(100 + 7 * p->round + 31 * ((x > item) + (x >= WIDTH - 1 - item)));
    climg_image *src = probe_noise(p, (climg_desc){ WIDTH, 1, CLIMG_GRAY, CLIMG_U8, ITEMS }, 1);
    climg_image *result = probe_noise(p, (climg_desc){ 1, 1, CLIMG_GRAY, CLIMG_U8, ITEMS }, 2);
    TRY(climg_upload(src, levels, 0, sizeof levels));
    return digest(p, result, climg_otsu_level(src, NULL, result));
}

#define THE(name) .args.statistic = CLIMG_STATISTIC_##name
#define MASKED .args.masked = true, SRC_AT(1, GRAY, U8)

const selftest_case measure_cases[] = {
    { measure, { SRC(GRAY, F32), MASKED, THE(MEAN), .selftest = "measure/masked-mean-f32" } },
    { measure,
      { SRC(GRAY, S32), DST(GRAY, F32), THE(DEVIATION), .selftest = "measure/deviation-s32" } },
    { measure,
      { SRC(RGB, U8), MASKED, THE(GREATEST), .selftest = "measure/masked-greatest-rgb-u8" } },
    { measure_histogram,
      { SRC(GRAY, U16), MASKED, DST(GRAY, S32),
        .selftest = "measure/masked-uneven-histogram-u16" } },
    { otsu_tie, { SRC(GRAY, U8), .selftest = "levels/otsu-ties" } },
    { 0 },
};
