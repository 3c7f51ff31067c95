#include "ops/color_value.h"

#include "ops/checks.h"
#include "ops/yuv.h"
#include "ops/yuv_matrix.h"

#include <math.h>

static color_weights video_weights(climg_desc desc, const climg_color_params *params)
{
    const climg_desc rgb = { .layout = CLIMG_RGB, .type = desc.type };
    const level_matrix m = yuv_matrix_between(rgb, desc, params);
    color_weights out;
    for (int c = 0; c < 3; c++) {
        for (int k = 0; k < 3; k++)
            out.of[c][k] = m.weights[c][k] * highest_level(rgb);
        out.of[c][3] = m.base[c];
    }
    return out;
}

climg_status color_weights_for(const char *name, climg_desc desc, const climg_color_params *params,
                               color_weights *out)
{
    climg_color_params own;
    TRY(READ_PARAMS(&own, params));
    TRY(yuv_check_params(&own));
    const layout_info *layout = layout_of(desc.layout);
    if (layout->channels == 2 || layout->is_mipi)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "%s is %s, which holds no colours; take gray, a colour layout or a video one",
                    name, layout->name);

    const double white = type_of(desc.type)->white;
    const yuv_shares luma = yuv_shares_of(CLIMG_MATRIX_BT601);
    *out = (color_weights){ { { 0 } } };
    if (layout->is_video)
        *out = video_weights(desc, &own);
    else if (layout->channels == 1)
        *out = (color_weights){ { { luma.red * white, luma.green * white, luma.blue * white } } };
    else
        for (int c = 0; c < 3; c++)
            out->of[c][layout->is_bgr ? 2 - c : c] = white;
    return CLIMG_OK;
}

climg_status climg_color_for(climg_color color, climg_desc desc, const climg_color_params *params,
                             climg_scalar *out)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(out);
    desc.width = desc.height = desc.count = 1;
    TRY(desc_check(&desc));
    REQUIRE_FINITE(color.red);
    REQUIRE_FINITE(color.green);
    REQUIRE_FINITE(color.blue);
    REQUIRE(color.alpha >= 0 && color.alpha <= 1, "color.alpha is %g, but must be from 0 to 1",
            color.alpha);
    color_weights weights;
    TRY(color_weights_for("desc", desc, params, &weights));

    const layout_info *layout = layout_of(desc.layout);
    climg_scalar value = {
        { 0, 0, 0, layout->channels == 4 ? color.alpha * type_of(desc.type)->white : 0 }
    };
    for (int c = 0; c < 3; c++) {
        const double *w = weights.of[c];
        value.v[c] = ldexp(w[0] * color.red + w[1] * color.green + w[2] * color.blue + w[3],
                           layout->low_bits);
    }
    *out = scalar_on_levels(value, desc.layout);
    return CLIMG_OK;
}
