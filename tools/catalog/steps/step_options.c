/* A step's options, as the values that the library takes. */
#include "catalog/op.h"
#include "pipeline.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>

const choice border_choices[] = {
    { "constant", CLIMG_BORDER_CONSTANT },
    { "replicate", CLIMG_BORDER_REPLICATE },
    { "reflect", CLIMG_BORDER_REFLECT },
    { "wrap", CLIMG_BORDER_WRAP },
    { 0 },
};

const choice type_choices[] = {
    { "u8", CLIMG_U8 },
    { "u16", CLIMG_U16 },
    { "s16", CLIMG_S16 },
    { "s32", CLIMG_S32 },
    { "f16", CLIMG_F16 },
    { "f32", CLIMG_F32 },
    { 0 },
};

const choice layout_choices[] = {
    { "gray", CLIMG_GRAY },
    { "rgb", CLIMG_RGB },
    { "bgr", CLIMG_BGR },
    { "rgba", CLIMG_RGBA },
    { "bgra", CLIMG_BGRA },
    { "rgbx", CLIMG_RGBX },
    { "bgrx", CLIMG_BGRX },
    { "rgb-planar", CLIMG_RGB_PLANAR },
    { "bgr-planar", CLIMG_BGR_PLANAR },
    { "nv12", CLIMG_NV12 },
    { "i420", CLIMG_I420 },
    { "yuyv", CLIMG_YUYV },
    { "nv21", CLIMG_NV21 },
    { "uyvy", CLIMG_UYVY },
    { "i422", CLIMG_I422 },
    { "i444", CLIMG_I444 },
    { "p010", CLIMG_P010 },
    { "i010", CLIMG_I010 },
    { "rg", CLIMG_RG },
    { 0 },
};

/* FFmpeg's names, where they differ. */
const choice layout_aliases[] = {
    { "gray8", CLIMG_GRAY },     { "rgb24", CLIMG_RGB },
    { "bgr24", CLIMG_BGR },      { "rgb0", CLIMG_RGBX },
    { "bgr0", CLIMG_BGRX },      { "yuv420p", CLIMG_I420 },
    { "yuv422p", CLIMG_I422 },   { "yuv444p", CLIMG_I444 },
    { "yuyv422", CLIMG_YUYV },   { "uyvy422", CLIMG_UYVY },
    { "p010le", CLIMG_P010 },    { "yuv420p10le", CLIMG_I010 },
    { "yuv420p10", CLIMG_I010 }, { 0 },
};

const choice siting_choices[] = {
    { "left", CLIMG_SITING_LEFT },
    { "center", CLIMG_SITING_CENTER },
    { 0 },
};

const choice resize_filter_choices[] = {
    { "nearest", CLIMG_FILTER_NEAREST },
    { "linear", CLIMG_FILTER_LINEAR },
    { "cubic", CLIMG_FILTER_CUBIC },
    { "lanczos", CLIMG_FILTER_LANCZOS },
    { "area", CLIMG_FILTER_AREA },
    { "hamming", CLIMG_FILTER_HAMMING },
    { 0 },
};

const choice warp_filter_choices[] = {
    { "nearest", CLIMG_FILTER_NEAREST },
    { "linear", CLIMG_FILTER_LINEAR },
    { "cubic", CLIMG_FILTER_CUBIC },
    { 0 },
};

bool step_has(const step *s, const char *name)
{
    return setting(&s->settings, name)->given;
}

int step_int(const step *s, const char *name)
{
    return setting_int(&s->settings, name);
}

int step_int_or(const step *s, const char *name, int otherwise)
{
    return step_has(s, name) ? step_int(s, name) : otherwise;
}

double step_number(const step *s, const char *name)
{
    return setting_number(&s->settings, name);
}

const option_value *step_list(const step *s, const char *name)
{
    return setting(&s->settings, name);
}

climg_scalar step_scalar(step *s, const char *name)
{
    const option_value *list = step_list(s, name);
    const int channels = climg_layout_channels(s->desc.layout);
    if (list->count <= 1)
        return climg_all(step_number(s, name));
    if (list->count != channels)
        step_refuse(s, "%s has %d numbers, and the image is %s; give one%s", name, list->count,
                    climg_layout_name(s->desc.layout),
                    channels > 1 ? ", or one for each channel" : "");

    climg_scalar scalar = { { 0 } };
    for (int i = 0; i < list->count; i++)
        scalar.v[i] = list->numbers[i];
    return scalar;
}

static void require_finite_samples(step *s, const char *name, double largest)
{
    const option_value *list = step_list(s, name);
    for (int i = 0; i < list->count; i++)
        if (fabs(list->numbers[i]) > largest)
            step_refuse(s, "%s %.10g is out of range, since the largest %s is %g", name,
                        list->numbers[i], climg_type_name(s->desc.type), largest);
}

/* The library would round and saturate, and so compute with a number that nobody typed. */
void step_require_samples(step *s, const char *name)
{
    if (s->desc.type == CLIMG_F16 || s->desc.type == CLIMG_F32) {
        require_finite_samples(s, name, s->desc.type == CLIMG_F16 ? 65504 : FLT_MAX);
        return;
    }
    const bool has_ten_bits = s->desc.layout == CLIMG_I010;
    const double high = has_ten_bits ? 1023 : climg_type_white(s->desc.type);
    const double low = has_ten_bits ? 0 : type_lowest(s->desc.type);
    const option_value *list = step_list(s, name);
    for (int i = 0; i < list->count; i++) {
        const double number = list->numbers[i];
        if (number < low || number > high || number != floor(number))
            step_refuse(s, "%s %.10g is %s, and %s samples are whole numbers from %.0f to %.0f%s",
                        name, number, number == floor(number) ? "out of range" : "a fraction",
                        has_ten_bits ? "i010" : climg_type_name(s->desc.type), low, high,
                        has_ten_bits ? "" : "; for others, work in f32 (convert type=f32)");
    }
}

climg_scalar step_samples(step *s, const char *name)
{
    step_require_samples(s, name);
    return step_scalar(s, name);
}

climg_scalar step_color(step *s, const char *name)
{
    const option_value *list = step_list(s, name);
    if (list->count != 3 || climg_layout_channels(s->desc.layout) != 4)
        return step_samples(s, name);
    step_require_samples(s, name);
    const double *v = list->numbers;
    return (climg_scalar){ { v[0], v[1], v[2], climg_type_white(s->desc.type) } };
}

climg_border_params step_border(step *s)
{
    climg_border_params params = CLIMG_INIT(climg_border_params);
    params.border = (climg_border)step_int(s, "border");
    params.value = step_border_value(s, step_color(s, "value"), s->tags->range);
    return params;
}

climg_filter step_filter(const step *s)
{
    const bool holds_indexes =
        s->desc.type == CLIMG_S32 || (s->pipeline->load.indexed && s->desc.layout == CLIMG_GRAY);
    return holds_indexes && !step_has(s, "filter") ? CLIMG_FILTER_NEAREST
                                                   : (climg_filter)step_int(s, "filter");
}

climg_status step_call(step *s)
{
    const operation *op = s->op;
    op_args args = { 0 };
    for (const option *spec = op->options; spec < op->options + option_count(op->options); spec++)
        if (spec->slot)
            op_set_argument(&args, spec, step_number(s, spec->name));
    if (args.border)
        args.value = step_border_value(s, step_color(s, "value"), s->tags->range);

    /* No call writes to a source. */
    const climg_image *src[] = { s->src, op->sources > 1 ? step_operand(s) : NULL };
    return op_call(op, &args, (climg_image *const *)src, step_output(s, s->desc));
}

climg_status step_refuse(step *s, const char *format, ...)
{
    char reason[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reason, sizeof reason, format, arguments);
    va_end(arguments);
    if (s->state == SUCCEEDED)
        s->state = misuse("%s", reason);
    return CLIMG_ERROR_ARGUMENT;
}

void step_print(const step *s, const char *format, ...)
{
    FILE *out = s->pipeline->results;
    if (s->state != SUCCEEDED)
        return;
    if (s->pipeline->label)
        fprintf(out, "%s: ", s->pipeline->label);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(out, format, arguments);
    va_end(arguments);
    fputc('\n', out);
}
