/* Tone mapping. The reference follows ITU-R BT.2100, BT.2390 and BT.1886 to the letter. */
#include "catalog/reference/sampling.h"

static const choice transfer_choices[] = {
    { "pq", CLIMG_TRANSFER_PQ },
    { "hlg", CLIMG_TRANSFER_HLG },
    { 0 },
};

static climg_status call_tonemap(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_tonemap(
        src[0], dst, CLIMG_WITH(climg_tonemap_params, .transfer = a->transfer, .peak = a->peak));
}

static climg_status tonemap(step *s)
{
    const climg_image *colours = s->src;
    climg_desc desc = s->desc;
    if (layout_is_video(desc.layout)) {
        if (desc.type != CLIMG_U16)
            return step_refuse(s, "the frame is %s, but PQ and HLG have 10 bits, as p010 does",
                               climg_layout_name(desc.layout));
        desc.layout = CLIMG_RGB;
        climg_image *decoded = step_temporary(s, desc);
        TRY(climg_convert_color(s->src, decoded,
                                CLIMG_WITH(climg_color_params, .matrix = CLIMG_MATRIX_BT2020,
                                           .range = s->tags->range)));
        colours = decoded;
    }
    return climg_tonemap(colours, step_output_as(s, desc.layout, CLIMG_U8),
                         CLIMG_WITH(climg_tonemap_params,
                                    .transfer = (climg_transfer)step_int(s, "transfer"),
                                    .peak = step_number(s, "peak")));
}

static double pq_eotf(double e)
{
    const double p = pow(e, 1 / 78.84375);
    return 10000 * pow(fmax(p - 0.8359375, 0) / (18.8515625 - 18.6875 * p), 1 / 0.1593017578125);
}

static double pq_inverse_eotf(double nits)
{
    const double y = pow(nits / 10000, 0.1593017578125);
    return pow((0.8359375 + 18.8515625 * y) / (1 + 18.6875 * y), 78.84375);
}

static void hlg_eotf(double peak, double *rgb)
{
    for (double *e = rgb; e < rgb + 3; e++)
        *e = *e <= 0.5 ? *e * *e / 3 : (exp((*e - 0.5599107295) / 0.17883277) + 0.28466892) / 12;
    const double ys = 0.2627 * rgb[0] + 0.6780 * rgb[1] + 0.0593 * rgb[2];
    const double gamma = peak < 400 || peak > 2000 ? 1.2 * pow(1.111, log2(peak / 1000))
                                                   : 1.2 + 0.42 * log10(peak / 1000);
    for (int c = 0; c < 3 && ys > 0; c++)
        rgb[c] *= peak * pow(ys, gamma - 1);
}

static double eetf(double nits, double peak)
{
    const double low = pq_inverse_eotf(0), span = pq_inverse_eotf(peak) - low;
    const double e1 = fmin((pq_inverse_eotf(nits) - low) / span, 1);
    const double max_lum = (pq_inverse_eotf(100) - low) / span, ks = 1.5 * max_lum - 0.5;
    const double t = (e1 - ks) / (1 - ks), t2 = t * t, t3 = t2 * t;
    const double e2 = e1 <= ks ? e1
                               : (2 * t3 - 3 * t2 + 1) * ks + (t3 - 2 * t2 + t) * (1 - ks) +
                                     (-2 * t3 + 3 * t2) * max_lum;
    return pq_eotf(e2 * span + low);
}

static void tone_mapped(const trial *t, place at, expected *out)
{
    static const double to_709[3][3] = { { 1.6604910021, -0.5876411388, -0.0728498633 },
                                         { -0.1245504745, 1.1328998971, -0.0083494226 },
                                         { -0.0181507634, -0.1005788980, 1.1187296614 } };
    const climg_layout layout = t->dst.desc.layout;
    const double *pixel = source_pixel(t, 0, at), peak = t->args.peak > 0 ? t->args.peak : 1000;
    const bool is_hlg = t->args.transfer == CLIMG_TRANSFER_HLG;
    double rgb[3];
    for (int c = 0; c < 3; c++) {
        const double e = pixel[matching_channel(layout, c, CLIMG_RGB)] / 65535;
        rgb[c] = is_hlg ? e : pq_eotf(e);
    }
    if (is_hlg)
        hlg_eotf(peak, rgb);
    const double most = fmax(rgb[0], fmax(rgb[1], rgb[2]));
    const double ratio = most > 0 ? eetf(most, peak) / most : 0;
    for (int c = 0; c < 3; c++) {
        const double *row = to_709[matching_channel(layout, c, CLIMG_RGB)];
        const double nits = ratio * (row[0] * rgb[0] + row[1] * rgb[1] + row[2] * rgb[2]);
        out->value[c] = 255 * pow(fmin(fmax(nits / 100, 0), 1), 1 / 2.4);
    }
    out->value[3] = t->dst.channels == 4 ? pixel[3] / 257 : 0;
}

static void draw_peak(trial *t, rng *random)
{
    const double peaks[] = { 0, 100, 10000, 4000, 600, 203, rng_real(random, 100, 10000) };
    t->args.peak = peaks[t->index % LENGTH_OF(peaks)];
}

#define TRANSFER(name) .args.transfer = CLIMG_TRANSFER_##name

/* clang-format off */
const operation tonemap_ops[] = {
    { "tonemap", "map PQ or HLG with BT.2020 primaries, u16 or a 10-bit frame, to BT.709 u8",
      "photo.jpg shown.png convert type=u16 scale=257 tonemap transfer=hlg",
      .options = { { "transfer", "the source's curve", CHOICE(transfer_choices), .preset = "pq" },
                   { "peak", "the source's brightest light, in nits", NUMBER_IN(100, 10000),
                     .preset = "1000" } },
      .step = tonemap, .makes_data = true,
      .function = "climg_tonemap", .call = call_tonemap, .sources = 1,
      .reference = tone_mapped, .draw = draw_peak,
      CASES({ SRC(RGB, U16), DST(RGB, U8), TRANSFER(PQ) },
            { SRC(BGRA, U16), DST(BGRA, U8), TRANSFER(HLG) }),
      ROWS({ "tonemap", COLOR_ROWS, "rgb-u16", .dst.type = CLIMG_U8, .tolerance = 1 }) },

    { 0 },
};
/* clang-format on */
