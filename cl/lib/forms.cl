/* How a stored image's samples are arranged, whatever their type: P010 has NV12's form. The twin is
   pixel_form in src/fuse/recipe.h. */
#pragma once

#define FORM_PLAIN 0
#define FORM_PLANAR 1
#define FORM_I422 2
#define FORM_I420 3
#define FORM_NV12 4
#define FORM_NV21 5
#define FORM_YUYV 6
#define FORM_UYVY 7
#define FORM_RAW10 8
#define FORM_RAW12 9

/* Shared chroma lies in two planes, in one plane of pairs, or woven into the luma. */
#define HAS_CHROMA_PLANES(form) (((form) == FORM_I422) | ((form) == FORM_I420))
#define HAS_CHROMA_PAIRS(form) (((form) == FORM_NV12) | ((form) == FORM_NV21))
#define HAS_WOVEN_CHROMA(form) (((form) == FORM_YUYV) | ((form) == FORM_UYVY))
#define SHARES_ROWS(form) (((form) == FORM_I420) | HAS_CHROMA_PAIRS(form))

/* Places in a block: of its first luma sample where chroma is woven, and of U (0) or V (1). */
#define LUMA_PLACE(form) ((form) == FORM_UYVY)
#define CHROMA_PLACE(form, c)                                                                      \
    (HAS_WOVEN_CHROMA(form) ? 2 * (c) + 1 - LUMA_PLACE(form) : (form) == FORM_NV21 ? 1 - (c) : (c))

/* Samples from one block's U to the next one's. */
#define CHROMA_STRIDE(form) (HAS_WOVEN_CHROMA(form) ? 4 : HAS_CHROMA_PAIRS(form) ? 2 : 1)

/* P010 has its level above these. */
#define LOW_BITS_OF(form, sample_bytes) (6 * HAS_CHROMA_PAIRS(form) * ((sample_bytes) == 2))

/* A MIPI group has the high byte of each pixel, and then a byte of all their low bits. */
#define IS_MIPI(form) ((form) >= FORM_RAW10)
#define MIPI_PIXELS(form) ((form) == FORM_RAW10 ? 4 : 2)
#define MIPI_BYTES(form) (MIPI_PIXELS(form) + 1)
#define MIPI_LOW_BITS(form) (8 / MIPI_PIXELS(form))
#define MIPI_LEVEL(form, high, lows, k)                                                            \
    ((high) << MIPI_LOW_BITS(form) |                                                               \
     ((lows) >> (k)*MIPI_LOW_BITS(form) & ((1 << MIPI_LOW_BITS(form)) - 1)))
