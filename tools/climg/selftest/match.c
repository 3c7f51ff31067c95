/* Template matching, whose three images differ in size. */
#include "probe.h"

/* The template is just too large for direct sums. */
static climg_status by_transforms(probe *p)
{
    climg_desc src = p->desc, templ = p->desc;
    templ.width = 9 + p->round * p->round;
    templ.height = 8 + 3 * p->round;
    templ.count = 1;
    src.width += templ.width - 1;
    src.height += templ.height - 1;
    return climg_match(probe_noise(p, src, 1), probe_noise(p, templ, 2), p->dst);
}

static climg_status best_by_sums(probe *p)
{
    climg_desc src = p->desc, templ = p->desc;
    templ.width = 5;
    templ.height = 3;
    src.width += templ.width - 1;
    src.height += templ.height - 1;
    const climg_image *image = probe_noise(p, src, 1), *sought = probe_noise(p, templ, 2);
    climg_extremum best[2];
    TRY(climg_best_match(image, sought, best, LENGTH_OF(best)));
    for (int i = 0; i < src.count; i++)
        probe_digest_numbers(p, (double[]){ best[i].value, best[i].x, best[i].y }, 3);
    return climg_match(image, sought, p->dst);
}

const selftest_case match_cases[] = {
    { by_transforms, { SRC(GRAY, U8), DST(GRAY, F32), .selftest = "match/large-gray-u8" } },
    { best_by_sums, { SRC(GRAY, F32), .selftest = "match/best-small-gray-f32" } },
    { 0 },
};
