/* Where each sample of a picture lies in memory, and its bits. */
#include "catalog/reference/picture.h"

#include <math.h>
#include <string.h>

size_t plane_row_bytes(climg_desc desc, int plane)
{
    const size_t row = (size_t)desc.width * type_bytes(desc.type);
    if (desc.layout == CLIMG_YUYV)
        return 2 * row;
    if (desc.layout == CLIMG_I420 && plane > 0)
        return row / 2;
    return layout_planes(desc.layout) > 1 ? row : row * (size_t)layout_channels(desc.layout);
}

int plane_rows(climg_desc desc, int plane)
{
    return plane > 0 ? desc.height / layout_block_height(desc.layout) : desc.height;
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
        return (cell){ c, y, x };
    case CLIMG_NV12:
        return c == 0 ? (cell){ 0, y, x } : (cell){ 1, y / 2, x / 2 * 2 + c - 1 };
    case CLIMG_I420:
        return c == 0 ? (cell){ 0, y, x } : (cell){ c, y / 2, x / 2 };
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
    case CLIMG_F16:
        return half_value(bits.u16);
    default:
        return bits.f32;
    }
}

void picture_encode(const picture *self, const climg_plane *planes, void *bytes)
{
    const double *value = self->samples;
    EACH_PIXEL (self->desc, item, x, y)
        for (int c = 0; c < self->channels; c++) {
            const size_t offset = sample_offset(self->desc, planes, (place){ item, x, y }, c);
            sample_store(self->desc.type, (char *)bytes + offset, *value++);
        }
}

picture picture_decode(climg_desc desc, const climg_plane *planes, const void *bytes)
{
    picture self = picture_new(desc);
    double *value = self.samples;
    EACH_PIXEL (self.desc, item, x, y)
        for (int c = 0; c < self.channels; c++) {
            const size_t offset = sample_offset(desc, planes, (place){ item, x, y }, c);
            *value++ = sample_load(desc.type, (const char *)bytes + offset);
        }
    return self;
}
