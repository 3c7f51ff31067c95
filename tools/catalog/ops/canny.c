/* Canny's edges, by OpenCV's rules. */
#include "catalog/ops/floods.h"
#include "catalog/reference/sampling.h"

#include <stdlib.h>

static climg_status call_canny(const op_args *a, climg_image *const *src, climg_image *dst)
{
    return climg_canny(src[0], dst, a->low, a->high,
                       CLIMG_WITH(climg_canny_params, .euclidean = a->euclidean));
}

static climg_status step_canny(step *s)
{
    return climg_canny(s->src, step_output_as(s, CLIMG_GRAY, CLIMG_U8), step_number(s, "low"),
                       step_number(s, "high"),
                       CLIMG_WITH(climg_canny_params, .euclidean = step_int(s, "euclidean")));
}

/* A Euclidean magnitude is squared. */
typedef struct gradient {
    float dx, dy, magnitude;
} gradient;

static gradient steepest_gradient(const trial *t, place at)
{
    double dx[4] = { 0 }, dy[4] = { 0 };
    for (int j = -1; j <= 1; j++)
        for (int i = -1; i <= 1; i++) {
            const double *v =
                bordered_pixel(t, CLIMG_BORDER_REPLICATE, at.item, at.x + i, at.y + j);
            for (int c = 0; c < t->src[0].channels; c++) {
                dx[c] += v[c] * i * (2 - abs(j));
                dy[c] += v[c] * j * (2 - abs(i));
            }
        }
    gradient best = { 0 };
    for (int c = 0; c < t->src[0].channels; c++) {
        const double magnitude =
            t->args.euclidean ? dx[c] * dx[c] + dy[c] * dy[c] : fabs(dx[c]) + fabs(dy[c]);
        if ((float)magnitude > best.magnitude)
            best = (gradient){ (float)dx[c], (float)dy[c], (float)magnitude };
    }
    return best;
}

/* `own` lies among rows of this length. */
static bool is_peak(const gradient *own, ptrdiff_t row)
{
    const double tan_22_5 = 13573 / 32768.0, x = fabsf(own->dx), y = fabsf(own->dy);
    const float magnitude = own->magnitude;
    if (y < x * tan_22_5)
        return magnitude > own[-1].magnitude && magnitude >= own[1].magnitude;
    if (y > x * (tan_22_5 + 2))
        return magnitude > own[-row].magnitude && magnitude >= own[row].magnitude;
    const ptrdiff_t diagonal = row + (own->dx * own->dy < 0 ? -1 : 1);
    return magnitude > own[-diagonal].magnitude && magnitude > own[diagonal].magnitude;
}

static void expect_item(const trial *t, int item, picture *out)
{
    enum { WEAK = -1 };
    const climg_desc desc = out->desc;
    const double power = t->args.euclidean ? 2 : 1;
    const double low = pow(fmin(t->args.low, t->args.high), power);
    const double high = pow(fmax(t->args.low, t->args.high), power);
    const ptrdiff_t row = desc.width + 2;
    gradient *framed = zeroed((size_t)(row * (desc.height + 2)) * sizeof *framed);
    gradient *gradients = framed + row + 1;
    place *stack = flood_stack(desc);

    for (int y = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++)
            gradients[y * row + x] = steepest_gradient(t, (place){ item, x, y });
    for (int y = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++)
            if ((double)gradients[y * row + x].magnitude > low &&
                is_peak(gradients + y * row + x, row))
                *picture_at(out, item, x, y) = WEAK;
    for (int y = 0; y < desc.height; y++)
        for (int x = 0; x < desc.width; x++)
            if (*picture_at(out, item, x, y) == WEAK &&
                (double)gradients[y * row + x].magnitude > high)
                flood(out, (place){ item, x, y }, 255, 8, stack);
    free(stack);
    free(framed);
}

static void expect_edges(const trial *t, picture *out)
{
    for (int item = 0; item < out->desc.count; item++)
        expect_item(t, item, out);
    for (size_t i = 0; i < picture_size(out); i++)
        out->samples[i] = fmax(out->samples[i], 0);
}

/* Noise has gradients of some hundreds, so these leave much to the hysteresis. */
static void draw_levels(trial *t, rng *random)
{
    const double low = t->index % 4 == 3 ? 0 : rng_real(random, 0, 400);
    const double high = rng_int(random, 500, 900);
    t->args.low = t->index % 5 == 4 ? high : low;
    t->args.high = t->index % 5 == 4 ? low : high;
}

static void vary_levels(trial *t)
{
    t->args.low = 100.5 + 40 * t->index;
    t->args.high = 900;
}

/* Parts with soft rims, whose contrast comes and goes, under a little grain. */
static double paint_parts(const trial *t, int source, place at)
{
    (void)t, (void)source;
    const double contrast = 70 + 55 * sin(at.x / 37.0) * cos(at.y / 29.0);
    rng grain = { (uint64_t)at.y << 32 | (uint64_t)at.x };
    return 60 + contrast * fmin(fmax(depth_in_part(at) / 3, 0), 1) + rng_int(&grain, -4, 4);
}

#define EDGE_ROW(weak, strong)                                                                     \
    DST(GRAY, U8), .args.low = (weak), .args.high = (strong), .peer_tolerance = 32

/* clang-format off */
const operation canny_ops[] = {
    { "canny", "find thin edges, as OpenCV's Canny does",
      "photo.jpg edges.png canny low=50 high=150",
      .options = { { "low", "a gradient above this may continue an edge", NUMBER_IN(0, FLT_MAX),
                     .need = NEED_THIS },
                   { "high", "one above this starts an edge", NUMBER_IN(0, FLT_MAX),
                     .need = NEED_THIS },
                   { "euclidean", "measure a gradient by its length, not by |dx| + |dy|", BOOLEAN,
                     .preset = "0" } },
      .step = step_canny, .makes_data = true,
      .function = "climg_canny", .call = call_canny, .sources = 1,
      .whole = expect_edges, .exact = true, .draw = draw_levels, .vary = vary_levels,
      CASES({ SRC(GRAY, U8), .selftest = "regions/canny-gray-u8" },
            { SRC(RGB, U8), DST(GRAY, U8), .args.euclidean = 1 },
            { SRC(BGRX, U8), DST(GRAY, U8) }),
      ROWS({ "canny", ANALYSIS_ROWS, "gray-u8 gray-u8-roi", EDGE_ROW(50, 150),
             .paint = paint_parts },
           { "canny-noise", ANALYSIS_ROWS, "gray-u8 rgb-u8", EDGE_ROW(250, 600),
             .peer = "canny" }) },

    { 0 },
};
/* clang-format on */
