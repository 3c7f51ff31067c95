/* Where each sample of a picture lies in memory, and its bits. */
#include "catalog/reference/picture.h"

#include <math.h>
#include <string.h>

static int blocks_over(int pixels, int block)
{
    return (pixels + block - 1) / block;
}

size_t plane_row_bytes(climg_desc desc, int plane)
{
    const int across = layout_block_width(desc.layout), planes = layout_planes(desc.layout);
    const size_t blocks = (size_t)blocks_over(desc.width, across), sample = type_bytes(desc.type);
    if (layout_is_mipi(desc.layout))
        return blocks * (size_t)(across + 1);
    if (planes == 1)
        return blocks * sample * (size_t)(across == 2 ? 4 : layout_channels(desc.layout));
    return sample * (plane == 0 ? (size_t)desc.width : planes == 2 ? 2 * blocks : blocks);
}

int plane_rows(climg_desc desc, int plane)
{
    return plane > 0 ? blocks_over(desc.height, layout_block_height(desc.layout)) : desc.height;
}

size_t planes_packed(climg_desc desc, climg_plane *planes)
{
    size_t item_bytes = 0;
    for (int p = 0; p < layout_planes(desc.layout); p++) {
        planes[p] = (climg_plane){ .offset = item_bytes, .step = plane_row_bytes(desc, p) };
        item_bytes += planes[p].step * (size_t)plane_rows(desc, p);
    }
    for (int p = 0; p < layout_planes(desc.layout); p++)
        planes[p].item_step = item_bytes;
    return item_bytes * (size_t)(desc.count ? desc.count : 1);
}

typedef struct cell {
    int plane, row, column;
} cell;

static cell cell_of(climg_layout layout, int x, int y, int c)
{
    switch (layout) {
    case CLIMG_RGB_PLANAR:
    case CLIMG_BGR_PLANAR:
    case CLIMG_I444:
        return (cell){ c, y, x };
    case CLIMG_NV21:
        return c == 0 ? (cell){ 0, y, x } : (cell){ 1, y / 2, x / 2 * 2 + 2 - c };
    case CLIMG_NV12:
    case CLIMG_P010:
        return c == 0 ? (cell){ 0, y, x } : (cell){ 1, y / 2, x / 2 * 2 + c - 1 };
    case CLIMG_I422:
        return (cell){ c, y, c == 0 ? x : x / 2 };
    case CLIMG_I420:
    case CLIMG_I010:
        return c == 0 ? (cell){ 0, y, x } : (cell){ c, y / 2, x / 2 };
    case CLIMG_UYVY:
        return (cell){ 0, y, c == 0 ? 2 * x + 1 : x / 2 * 4 + 2 * c - 2 };
    case CLIMG_YUYV:
        return (cell){ 0, y, c == 0 ? 2 * x : x / 2 * 4 + 2 * c - 1 };
    default:
        return (cell){ 0, y, x * layout_channels(layout) + c };
    }
}

size_t sample_offset(climg_desc desc, const climg_plane *planes, place at, int c)
{
    const cell found = cell_of(desc.layout, at.x, at.y, c);
    const climg_plane *plane = &planes[found.plane];
    return plane->offset + (size_t)at.item * plane->item_step + (size_t)found.row * plane->step +
           (size_t)found.column * type_bytes(desc.type);
}

#define EACH_PIXEL(desc, item, x, y)                                                               \
    for (int(item) = 0; (item) < (desc).count; (item)++)                                           \
        for (int(y) = 0; (y) < (desc).height; (y)++)                                               \
            for (int(x) = 0; (x) < (desc).width; (x)++)

static int half_bits(double value)
{
    const int sign = signbit(value) ? 0x8000 : 0;
    if (!isfinite(value))
        return sign | (isnan(value) ? 0x7e00 : 0x7c00);
    /* A normal number's leading 1 carries into the exponent. */
    return sign | (((ilogb(half_ulp(value)) + 24) << 10) + (int)(fabs(value) / half_ulp(value)));
}

static double half_value(int bits)
{
    const int exponent = bits >> 10 & 31, fraction = bits & 1023;
    double size = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits & 0x8000 ? -size : size;
}

typedef union sample {
    uint8_t u8;
    uint16_t u16;
    int16_t s16;
    int32_t s32;
    float f32;
} sample;

static sample sample_from(climg_type type, double value)
{
    switch (type) {
    case CLIMG_U8:
        return (sample){ .u8 = (uint8_t)value };
    case CLIMG_F16:
        return (sample){ .u16 = (uint16_t)half_bits(value) };
    case CLIMG_F32:
        return (sample){ .f32 = (float)value };
    case CLIMG_S32:
        return (sample){ .s32 = (int32_t)value };
    default:
        return (sample){ .u16 = (uint16_t)(int)value };
    }
}

void sample_store(climg_type type, void *bytes, double value)
{
    const sample bits = sample_from(type, round_to(type, value));
    memcpy(bytes, &bits, type_bytes(type));
}

double sample_load(climg_type type, const void *bytes)
{
    sample bits = { 0 };
    memcpy(&bits, bytes, type_bytes(type));
    switch (type) {
    case CLIMG_U8:
        return bits.u8;
    case CLIMG_U16:
        return bits.u16;
    case CLIMG_S16:
        return bits.s16;
    case CLIMG_S32:
        return bits.s32;
    case CLIMG_F16:
        return half_value(bits.u16);
    default:
        return bits.f32;
    }
}

/* A MIPI group has a byte of high bits for each pixel, and then one with all their low bits. */
typedef struct mipi_place {
    size_t high, low;
    int shift, low_values;
} mipi_place;

static mipi_place mipi_place_of(climg_desc desc, const climg_plane *plane, place at)
{
    const int pixels = layout_block_width(desc.layout), low_bits = layout_bits(desc.layout) - 8;
    const size_t group = plane->offset + (size_t)at.item * plane->item_step +
                         (size_t)at.y * plane->step +
                         (size_t)(at.x / pixels) * (size_t)(pixels + 1);
    return (mipi_place){ group + (size_t)(at.x % pixels), group + (size_t)pixels,
                         at.x % pixels * low_bits, 1 << low_bits };
}

void sample_store_at(climg_desc desc, const climg_plane *planes, uint8_t *bytes, place at, int c,
                     double value)
{
    if (!layout_is_mipi(desc.layout)) {
        sample_store(desc.type, bytes + sample_offset(desc, planes, at, c), value);
        return;
    }
    const mipi_place p = mipi_place_of(desc, planes, at);
    bytes[p.high] = (uint8_t)((int)value / p.low_values);
    bytes[p.low] = (uint8_t)((bytes[p.low] & ~((p.low_values - 1) << p.shift)) |
                             (int)value % p.low_values << p.shift);
}

double sample_load_at(climg_desc desc, const climg_plane *planes, const uint8_t *bytes, place at,
                      int c)
{
    if (!layout_is_mipi(desc.layout))
        return sample_load(desc.type, bytes + sample_offset(desc, planes, at, c));
    const mipi_place p = mipi_place_of(desc, planes, at);
    return bytes[p.high] * p.low_values + (bytes[p.low] >> p.shift) % p.low_values;
}

void picture_encode(const picture *self, const climg_plane *planes, void *bytes)
{
    const double *value = self->samples;
    EACH_PIXEL (self->desc, item, x, y)
        for (int c = 0; c < self->channels; c++)
            sample_store_at(self->desc, planes, bytes, (place){ item, x, y }, c, *value++);
}

picture picture_decode(climg_desc desc, const climg_plane *planes, const void *bytes)
{
    picture self = picture_new(desc);
    double *value = self.samples;
    EACH_PIXEL (self.desc, item, x, y)
        for (int c = 0; c < self.channels; c++)
            *value++ = sample_load_at(desc, planes, bytes, (place){ item, x, y }, c);
    return self;
}
