#include "families.h"

#include <limits.h>
#include <math.h>

typedef climg_status (*rectangle_filter)(const climg_image *src, climg_image *dst, int width,
                                         int height, const climg_border_params *params);

static climg_status over_rectangle(step *s, rectangle_filter filter)
{
    const option_value *size = step_list(s, "size");
    const climg_border_params border = step_border(s);
    return filter(s->src, step_output(s, s->desc), (int)size->numbers[0],
                  (int)size->numbers[size->count - 1], &border);
}

static climg_status box(step *s)
{
    return over_rectangle(s, climg_box);
}

static climg_status erode(step *s)
{
    return over_rectangle(s, climg_erode);
}

static climg_status dilate(step *s)
{
    return over_rectangle(s, climg_dilate);
}

static climg_status median(step *s)
{
    const climg_border_params border = step_border(s);
    return climg_median(s->src, step_output(s, s->desc), step_int(s, "size"), &border);
}

static climg_status gaussian(step *s)
{
    const climg_border_params border = step_border(s);
    const int size = step_int(s, "size");
    const double sigma = step_has(s, "sigma") ? step_number(s, "sigma") : 0.15 * size + 0.35;
    return climg_gaussian(s->src, step_output(s, s->desc), sigma, size, &border);
}

static climg_image *typed_output(step *s, climg_type usual)
{
    return step_output_as(s, s->desc.layout, (climg_type)step_int_or(s, "type", (int)usual));
}

/* Returns how many there are. */
static int read_weights(const step *s, const char *name, double divisor, float *weights)
{
    const option_value *list = step_list(s, name);
    for (int i = 0; i < list->count; i++)
        weights[i] = (float)(list->numbers[i] / divisor);
    return list->count;
}

enum { MAX_GRID = CLIMG_MAX_CONVOLVE_WINDOW * CLIMG_MAX_CONVOLVE_WINDOW };

static int grid_width(const step *s)
{
    return step_int_or(s, "w", (int)lround(sqrt(step_list(s, "kernel")->count)));
}

static void check_convolve(step *s)
{
    const int count = step_list(s, "kernel")->count, width = grid_width(s);
    if (!step_has(s, "w") && width * width != count)
        step_refuse(s, "%d weights make no square; give the kernel's width as w", count);
    if (count % width != 0)
        step_refuse(s, "%d weights do not fill rows of w=%d", count, width);
    if (count / width > CLIMG_MAX_CONVOLVE_WINDOW)
        step_refuse(s, "the kernel has %d rows, and the limit is %d", count / width,
                    CLIMG_MAX_CONVOLVE_WINDOW);
}

static climg_status convolve(step *s)
{
    float weights[MAX_GRID];
    const int count = read_weights(s, "kernel", step_number(s, "divisor"), weights);
    const int width = grid_width(s);
    const climg_border_params border = step_border(s);
    return climg_convolve(s->src, typed_output(s, s->desc.type), weights, width, count / width,
                          &border);
}

static climg_status separable(step *s)
{
    float across[CLIMG_MAX_WINDOW], down[CLIMG_MAX_WINDOW];
    const int width = read_weights(s, "across", 1, across);
    const int height =
        read_weights(s, step_has(s, "down") ? "down" : "across", step_number(s, "divisor"), down);
    const climg_border_params border = step_border(s);
    return climg_convolve_separable(s->src, typed_output(s, s->desc.type), across, width, down,
                                    height, &border);
}

static climg_status sobel(step *s)
{
    const climg_border_params border = step_border(s);
    return climg_sobel(s->src, typed_output(s, s->desc.type == CLIMG_U8 ? CLIMG_S16 : CLIMG_F32),
                       (climg_axis)step_int(s, "axis"), step_int(s, "size"), &border);
}

static const choice axes[] = { { "x", CLIMG_AXIS_X }, { "y", CLIMG_AXIS_Y }, { 0 } };

static const choice signed_types[] = {
    { "s16", CLIMG_S16 }, { "f16", CLIMG_F16 }, { "f32", CLIMG_F32 }, { 0 }
};

/* clang-format off */
#define RECTANGLE_OPTIONS(longest)                                                                 \
    { "size", "the window's side, or its width and height", WHOLES(1, 2, 1, longest),              \
      .shape = "N|W,H", .preset = "3" },                                                           \
    BORDER_OPTIONS("replicate")

#define CONVOLUTION_OPTIONS                                                                        \
    { "divisor", "divide the result by this", NUMBER, .nonzero = true, .preset = "1" },            \
    { "type", "of the result; by default, the source's", CHOICE(type_choices) },                   \
    BORDER_OPTIONS("replicate")
/* clang-format on */

static const step_type types[] = {
    {
        .name = "box",
        .summary = "take the mean of a window",
        .example = "photo.jpg soft.png box size=15",
        .run = box,
        .options = { RECTANGLE_OPTIONS(CLIMG_MAX_WINDOW) },
    },
    {
        .name = "gaussian",
        .summary = "blur with Gaussian weights",
        .example = "photo.jpg soft.png gaussian sigma=2",
        .run = gaussian,
        .options = {
            { "sigma", "the deviation in pixels; by default, OpenCV's 0.15 size + 0.35",
              NUMBER_IN(0, FLT_MAX), .nonzero = true, .need = NEED_ANY },
            { "size", "the window's side; by default, 2 ceil(3 sigma) + 1",
              WHOLE(1, CLIMG_MAX_WINDOW), .odd = true, .need = NEED_ANY },
            BORDER_OPTIONS("replicate"),
        },
    },
    {
        .name = "convolve",
        .summary = "sum a window times a grid of weights",
        .example = "photo.jpg sharp.png convolve kernel=0,-1,0,-1,5,-1,0,-1,0",
        .run = convolve,
        .check = check_convolve,
        .options = {
            { "kernel", "the weights, by rows; they are not flipped", NUMBERS(1, MAX_GRID),
              .shape = "K[,K...]", .need = NEED_THIS },
            { "w", "the weights in a row; by default, they form a square",
              WHOLE(1, CLIMG_MAX_CONVOLVE_WINDOW) },
            CONVOLUTION_OPTIONS,
        },
    },
    {
        .name = "separable",
        .summary = "convolve along the rows, then down the columns",
        .example = "photo.jpg soft.png separable across=1,2,1 divisor=16",
        .run = separable,
        .options = {
            { "across", "the weights along a row", NUMBERS(1, CLIMG_MAX_WINDOW),
              .shape = "K[,K...]", .need = NEED_THIS },
            { "down", "the weights down a column; by default, the same",
              NUMBERS(1, CLIMG_MAX_WINDOW), .shape = "K[,K...]" },
            CONVOLUTION_OPTIONS,
        },
    },
    {
        .name = "sobel",
        .summary = "take the derivative along an axis",
        .example = "gray.png edges.png sobel axis=x convert type=u8 scale=0.5 offset=128",
        .run = sobel,
        .makes_data = true,
        .options = {
            { "axis", "x finds upright edges, and y level ones", CHOICE(axes), .preset = "x" },
            { "size", "the window's side", WHOLE(3, 7), .odd = true, .preset = "3" },
            { "type", "of the result; by default s16 for a u8 source, else f32",
              CHOICE(signed_types) },
            BORDER_OPTIONS("replicate"),
        },
    },
    {
        .name = "median",
        .summary = "take the median of a window",
        .example = "photo.jpg clean.png median size=5",
        .run = median,
        .options = {
            { "size", "the window's side", WHOLE(3, 5), .odd = true, .preset = "3" },
            BORDER_OPTIONS("replicate"),
        },
    },
    {
        .name = "erode",
        .summary = "take the least value in a window",
        .example = "mask.png thin.png erode size=3",
        .run = erode,
        .options = { RECTANGLE_OPTIONS(INT_MAX) },
    },
    {
        .name = "dilate",
        .summary = "take the greatest value in a window",
        .example = "mask.png thick.png dilate size=15,3",
        .run = dilate,
        .options = { RECTANGLE_OPTIONS(INT_MAX) },
    },
};

const step_family filter_steps = { "Filter", types, LENGTH_OF(types) };
