/* From the caller's doubles to the bits of a pixel. */
#include "base/format.h"

#include <math.h>
#include <string.h>

/* Far outside every sample type, so that no real fourth channel is mistaken for it. Callers may
   keep scalars, so it never changes. */
static const double rgb_marker = -0x1.524742p+1000;

climg_scalar climg_all(double value)
{
    return (climg_scalar){ { value, value, value, value } };
}

climg_scalar climg_rgb(double red, double green, double blue)
{
    return (climg_scalar){ { red, green, blue, rgb_marker } };
}

static double luma_601(double red, double green, double blue)
{
    return (0.299 * red + 0.587 * green) + 0.114 * blue;
}

/* Integers use the weights of the gray conversion, so that both give the same level. */
static double gray_level(double red, double green, double blue, climg_type type)
{
    if (type_of(type)->is_float)
        return luma_601(red, green, blue);
    return floor((9798 * red + 19235 * green + 3735 * blue + 16384) / 32768);
}

static double nearest_level(double sample, const layout_info *layout)
{
    const double level = rint(ldexp(sample, -layout->low_bits));
    return ldexp(fmin(fmax(level, 0), (1 << layout->bits) - 1), layout->low_bits);
}

/* The colour is in the units of the layout's type. */
static climg_scalar limited_yuv(double red, double green, double blue, const layout_info *layout)
{
    const double luma = luma_601(red, green, blue), white = type_of(layout->type)->white;
    climg_scalar yuv = { { 16 + luma * 219 / white, 128 + (blue - luma) / 1.772 * 224 / white,
                           128 + (red - luma) / 1.402 * 224 / white } };
    for (int c = 0; c < 3 && layout->bits > 8; c++)
        yuv.v[c] = nearest_level(ldexp(yuv.v[c], layout->bits - 8 + layout->low_bits), layout);
    return yuv;
}

climg_scalar scalar_resolve(climg_scalar value, climg_layout layout, climg_type type)
{
    if (value.v[3] != rgb_marker)
        return value;
    const layout_info *info = layout_of(layout);
    const double red = value.v[0], green = value.v[1], blue = value.v[2];
    if (info->is_video)
        return limited_yuv(red, green, blue, info);
    if (info->channels == 1)
        return climg_all(gray_level(red, green, blue, type));
    return (climg_scalar){ { info->is_bgr ? blue : red, green, info->is_bgr ? red : blue,
                             type_of(type)->white } };
}

climg_scalar scalar_on_levels(climg_scalar value, climg_layout layout)
{
    const layout_info *info = layout_of(layout);
    if (!info->is_video)
        return value;
    value = scalar_resolve(value, layout, info->type);
    for (int c = 0; c < 3; c++)
        value.v[c] = nearest_level(value.v[c], info);
    return value;
}

static uint32_t half_bits(double value)
{
    enum { SIGN = 0x8000, INFINITE = 0x7c00, NOT_A_NUMBER = 0x7e00, LOWEST_EXPONENT = -14 };
    if (isnan(value))
        return NOT_A_NUMBER;
    const uint32_t sign = signbit(value) ? SIGN : 0;
    const double magnitude = fabs(value);
    if (magnitude >= 65520)
        return sign | INFINITE;
    /* The significand's leading bit, or its carry after rounding, adds to the exponent field. */
    const int exponent = magnitude < 0x1p-14 ? LOWEST_EXPONENT : ilogb(magnitude);
    const uint32_t significand = (uint32_t)rint(ldexp(magnitude, 10 - exponent));
    return sign | (((uint32_t)(exponent - LOWEST_EXPONENT) << 10) + significand);
}

static uint32_t float_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

uint32_t sample_bits(double value, climg_type type)
{
    if (type == CLIMG_F32)
        return float_bits((float)value);
    if (type == CLIMG_F16)
        return half_bits(value);
    if (isnan(value))
        return 0;
    const type_info *info = type_of(type);
    const double level = value < info->lowest    ? info->lowest
                         : value > info->highest ? info->highest
                                                 : rint(value);
    return type == CLIMG_S32 ? (uint32_t)(int32_t)level : (uint16_t)(int32_t)level;
}

pixel_bits scalar_bits(climg_scalar value, climg_layout layout, climg_type type)
{
    const climg_scalar resolved = scalar_resolve(value, layout, type);
    pixel_bits bits = { { 0 } };
    for (int channel = 0; channel < layout_of(layout)->channels; channel++)
        bits.channel[channel] = sample_bits(resolved.v[channel], type);
    return bits;
}
