/* What the references know of types and layouts. */
#include "catalog/reference/picture.h"

#include <float.h>
#include <math.h>

static const struct {
    double lowest, highest, white;
    size_t bytes;
} types[] = {
    [CLIMG_U8] = { 0, 255, 255, 1 },           [CLIMG_U16] = { 0, 65535, 65535, 2 },
    [CLIMG_S16] = { -32768, 32767, 32767, 2 }, [CLIMG_F16] = { -65504, 65504, 1, 2 },
    [CLIMG_F32] = { -FLT_MAX, FLT_MAX, 1, 4 }, [CLIMG_S32] = { INT32_MIN, INT32_MAX, INT32_MAX, 4 },
};

double type_lowest(climg_type type)
{
    return types[type].lowest;
}

double type_highest(climg_type type)
{
    return types[type].highest;
}

double type_white(climg_type type)
{
    return types[type].white;
}

size_t type_bytes(climg_type type)
{
    return types[type].bytes;
}

bool type_is_float(climg_type type)
{
    return type == CLIMG_F16 || type == CLIMG_F32;
}

double half_ulp(double value)
{
    return fabs(value) >= 0x1p-14 ? ldexp(1, ilogb(fmin(fabs(value), 65504)) - 10) : 0x1p-24;
}

double round_to(climg_type type, double value)
{
    if (type == CLIMG_F32)
        return (float)value;
    if (type == CLIMG_F16) {
        const double rounded = rint(value / half_ulp(value)) * half_ulp(value);
        return fabs(rounded) > 65504 ? copysign(INFINITY, value) : rounded;
    }
    const double lowest = type_lowest(type), highest = type_highest(type);
    return isnan(value) ? 0 : value < lowest ? lowest : value > highest ? highest : rint(value);
}

bool same_sample(double a, double b)
{
    return a == b || (isnan(a) && isnan(b));
}

/* By FFmpeg's descriptions of its pixel formats. */
static const struct video_layout {
    int planes, across, down, bits, unit;
} video[CLIMG_RAW12 + 1] = {
    [CLIMG_NV12] = { 2, 2, 2, 8, 1 },  [CLIMG_NV21] = { 2, 2, 2, 8, 1 },
    [CLIMG_I420] = { 3, 2, 2, 8, 1 },  [CLIMG_I422] = { 3, 2, 1, 8, 1 },
    [CLIMG_I444] = { 3, 1, 1, 8, 1 },  [CLIMG_YUYV] = { 1, 2, 1, 8, 1 },
    [CLIMG_UYVY] = { 1, 2, 1, 8, 1 },  [CLIMG_P010] = { 2, 2, 2, 10, 64 },
    [CLIMG_I010] = { 3, 2, 2, 10, 1 },
};

int layout_channels(climg_layout layout)
{
    if (layout == CLIMG_GRAY || layout_is_mipi(layout))
        return 1;
    if (layout == CLIMG_RG)
        return 2;
    return layout_has_alpha(layout) || layout == CLIMG_RGBX || layout == CLIMG_BGRX ? 4 : 3;
}

int layout_planes(climg_layout layout)
{
    if (layout_is_video(layout))
        return video[layout].planes;
    return layout == CLIMG_RGB_PLANAR || layout == CLIMG_BGR_PLANAR ? 3 : 1;
}

bool layout_has_alpha(climg_layout layout)
{
    return layout == CLIMG_RGBA || layout == CLIMG_BGRA;
}

bool layout_is_bgr(climg_layout layout)
{
    return layout == CLIMG_BGR || layout == CLIMG_BGRA || layout == CLIMG_BGRX ||
           layout == CLIMG_BGR_PLANAR;
}

bool layout_is_video(climg_layout layout)
{
    return video[layout].planes > 0;
}

bool layout_is_mipi(climg_layout layout)
{
    return layout == CLIMG_RAW10 || layout == CLIMG_RAW12;
}

int layout_block_width(climg_layout layout)
{
    if (layout_is_mipi(layout))
        return layout == CLIMG_RAW10 ? 4 : 2;
    return layout_is_video(layout) ? video[layout].across : 1;
}

int layout_block_height(climg_layout layout)
{
    return layout_is_video(layout) ? video[layout].down : 1;
}

int layout_bits(climg_layout layout)
{
    return layout == CLIMG_RAW10 ? 10 : layout == CLIMG_RAW12 ? 12 : video[layout].bits;
}

int layout_level_unit(climg_layout layout)
{
    return layout_is_video(layout) ? video[layout].unit : 1;
}
