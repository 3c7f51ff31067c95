/* Changes to decoded samples that several formats need. */
#include "metadata.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static uint32_t divide_by_alpha(uint32_t color, uint32_t alpha, uint32_t white)
{
    if (color >= alpha)
        return alpha ? white : 0;
    return (color * white + alpha / 2) / alpha;
}

void io_unpremultiply(const climg_picture *picture, size_t channels)
{
    const climg_type type = picture->desc.type;
    const uint32_t white = (uint32_t)climg_type_white(type);
    const size_t samples = (size_t)picture->desc.width * (size_t)picture->desc.height * channels;
    float *f32 = picture->pixels;
    for (size_t alpha = channels - 1; alpha < samples; alpha += channels) {
        for (size_t i = alpha + 1 - channels; i < alpha; i++) {
            if (type != CLIMG_F32)
                io_set_level(picture->pixels, type, i,
                             divide_by_alpha(io_level(picture->pixels, type, i),
                                             io_level(picture->pixels, type, alpha), white));
            else if (f32[alpha] > 0)
                f32[i] /= f32[alpha];
        }
    }
}

climg_status io_narrow_doubles(io_reader *reader)
{
    uint8_t *samples = reader->picture.pixels;
    for (size_t i = 0; i < reader->picture.bytes / sizeof(float); i++) {
        double wide;
        memcpy(&wide, samples + i * sizeof wide, sizeof wide);
        const float narrow = (float)wide;
        if (isinf(narrow) && !isinf(wide))
            return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                           "float64 is read as f32, and the sample %g is past its limit of 3.4e38",
                           wide);
        memcpy(samples + i * sizeof narrow, &narrow, sizeof narrow);
    }
    io_leave_unread(reader, "its float64 precision");
    return CLIMG_OK;
}

static void widen_signed_bytes(const climg_picture *picture)
{
    for (size_t i = picture->bytes / sizeof(int32_t); i-- > 0;) {
        const int32_t level = (((const uint8_t *)picture->pixels)[i] ^ 0x80) - 0x80;
        memcpy((int32_t *)picture->pixels + i, &level, sizeof level);
    }
}

climg_status io_fit_integers(io_reader *reader, size_t size, bool is_signed)
{
    if (size == 1)
        widen_signed_bytes(&reader->picture);
    if (size == 1 || (size == sizeof(int32_t) && is_signed))
        return CLIMG_OK;
    uint8_t *samples = reader->picture.pixels;
    for (size_t i = 0; i < reader->picture.bytes / sizeof(int32_t); i++) {
        uint32_t low;
        memcpy(&low, samples + i * size, sizeof low);
        uint64_t bits = low;
        if (size == sizeof bits)
            memcpy(&bits, samples + i * size, sizeof bits);
        const bool is_negative = is_signed && bits > INT64_MAX;
        if ((is_negative ? ~bits : bits) > INT32_MAX)
            return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                           "%sint%zu is read as s32, and the sample %s%" PRIu64 " is outside its "
                           "range of -2147483648 to 2147483647; save the file as float32",
                           is_signed ? "" : "u", 8 * size, is_negative ? "-" : "",
                           is_negative ? 0 - bits : bits);
        low = (uint32_t)bits;
        memcpy(samples + i * sizeof low, &low, sizeof low);
    }
    return CLIMG_OK;
}

void io_set_layout(climg_picture *picture, climg_layout layout)
{
    picture->desc.layout = layout;
    picture->bytes = climg_desc_bytes(picture->desc);
}

void io_drop_alpha(climg_picture *picture)
{
    uint8_t *pixels = picture->pixels;
    for (size_t i = 0; i < picture->bytes / 4; i++)
        memmove(pixels + 3 * i, pixels + 4 * i, 3);
    io_set_layout(picture, CLIMG_RGB);
}

void io_drop_uniform_alpha(climg_picture *picture, uint8_t alpha)
{
    if (picture->desc.layout != CLIMG_RGBA)
        return;
    const uint8_t *pixels = picture->pixels;
    for (size_t i = 3; i < picture->bytes; i += 4) {
        if (pixels[i] != alpha)
            return;
    }
    io_drop_alpha(picture);
}
