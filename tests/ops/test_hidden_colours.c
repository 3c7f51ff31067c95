/* The colour under an alpha of 0 means nothing. Renderers and divisions by alpha leave NaN there.
 */
#include "support/fixture.h"

#include <math.h>

typedef climg_status weighing(const climg_image *src, climg_image *dst);

static climg_status linear(const climg_image *src, climg_image *dst)
{
    return climg_resize(src, dst, NULL);
}

static climg_status lanczos(const climg_image *src, climg_image *dst)
{
    return climg_resize(src, dst, CLIMG_WITH(climg_resize_params, .filter = CLIMG_FILTER_LANCZOS));
}

static climg_status linear_warp(const climg_image *src, climg_image *dst)
{
    return climg_rotate(src, dst, 20, NULL);
}

static climg_status cubic_warp(const climg_image *src, climg_image *dst)
{
    return climg_rotate(src, dst, 20, CLIMG_WITH(climg_warp_params, .filter = CLIMG_FILTER_CUBIC));
}

static climg_status small_gaussian(const climg_image *src, climg_image *dst)
{
    return climg_gaussian(src, dst, 1, 3, NULL);
}

static climg_status large_box(const climg_image *src, climg_image *dst)
{
    return climg_box(src, dst, 4, 2, NULL);
}

static climg_status under_a_veil(const climg_image *src, climg_image *dst)
{
    return climg_alpha_over(constant_like(src, 0.5), src, dst);
}

static climg_status over_a_veil(const climg_image *src, climg_image *dst)
{
    return climg_alpha_over(src, constant_like(src, 0.5), dst);
}

static const struct {
    const char *name;
    weighing *call;
    climg_type type;
    int width;
} cases[] = {
    { "linear", linear, CLIMG_F32, 7 },
    { "lanczos", lanczos, CLIMG_F32, 7 },
    { "linear warp", linear_warp, CLIMG_F32, 7 },
    { "cubic warp", cubic_warp, CLIMG_F16, 7 },
    { "small Gaussian", small_gaussian, CLIMG_F32, 12 },
    { "large box", large_box, CLIMG_F16, 12 },
    { "under a veil", under_a_veil, CLIMG_F32, 12 },
    { "over a veil", over_a_veil, CLIMG_F32, 12 },
};

/* All that shows is 0.5, so every result that shows must be. */
static void hidden_colours_stay_hidden(climg_context *context)
{
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const climg_image *src = IMAGE_OF(context, 12, 8, CLIMG_RGBA, cases[i].type, 0.5, 0.5, 0.5,
                                          1, NAN, INFINITY, -60000, 0);
        climg_image *dst =
            new_stored(context, desc_of(cases[i].width, 8, CLIMG_RGBA, cases[i].type));
        CHECK_OK(cases[i].call(src, dst));
        picture result = picture_download(dst);
        int blends = 0;
        for (size_t s = 0; s < picture_size(&result); s += 4) {
            const double *pixel = result.samples + s;
            blends += pixel[3] > 0.1 && pixel[3] < 0.9;
            for (int c = 0; c < 3 && pixel[3] > 0; c++)
                CHECK_THAT(fabs(pixel[c] - 0.5) < 1e-5, "%s gives %g where alpha is %g",
                           cases[i].name, pixel[c], pixel[3]);
        }
        CHECK_THAT(blends > 0, "%s blends no pixels", cases[i].name);
        picture_free(&result);
    }
}

int main(void)
{
    RUN_ON_BOTH(hidden_colours_stay_hidden);
    return fixture_finish();
}
