/* Pictures in host memory, and their way to and from the device. */
#ifndef CLIMG_IO_PICTURE_H
#define CLIMG_IO_PICTURE_H

#include "report.h"

#include <stdbool.h>

static inline bool io_is_video(climg_layout layout)
{
    return climg_layout_type(layout) && climg_layout_channels(layout) == 3;
}

static inline bool io_is_mipi(climg_layout layout)
{
    return layout == CLIMG_RAW10 || layout == CLIMG_RAW12;
}

static inline bool io_is_planar(climg_layout layout)
{
    return layout == CLIMG_RGB_PLANAR || layout == CLIMG_BGR_PLANAR;
}

static inline bool io_has_alpha(climg_layout layout)
{
    return layout == CLIMG_RGBA || layout == CLIMG_BGRA;
}

static inline bool io_has_blue_first(climg_layout layout)
{
    return layout == CLIMG_BGR || layout == CLIMG_BGRA || layout == CLIMG_BGRX ||
           layout == CLIMG_BGR_PLANAR;
}

/* Sample number index of an array of u8 or u16. */
static inline uint32_t io_level(const void *samples, climg_type type, size_t index)
{
    return type == CLIMG_U8 ? ((const uint8_t *)samples)[index]
                            : ((const uint16_t *)samples)[index];
}

static inline void io_set_level(void *samples, climg_type type, size_t index, uint32_t level)
{
    if (type == CLIMG_U8)
        ((uint8_t *)samples)[index] = (uint8_t)level;
    else
        ((uint16_t *)samples)[index] = (uint16_t)level;
}

/* Whether a caller's picture is a valid image, with the bytes for it. */
climg_status io_check_picture(const io_subject *subject, const climg_picture *picture);

/* Leaves the core's own message after a failure. */
climg_status io_upload(climg_context *context, const climg_picture *picture, climg_image **out);
climg_status io_download(const io_subject *subject, const climg_image *src, climg_picture *out);

#endif
