/* Colour management, on the host. */
#ifndef CLIMG_IO_COLOR_H
#define CLIMG_IO_COLOR_H

#include "metadata.h"

/* In the order of climg_metadata's. */
extern const double io_srgb_chromaticities[8];

/* Whether it has a profile, or a PNG's gamma or chromaticities. Without, colours are sRGB. */
bool io_states_colors(const climg_metadata *metadata);

/* Copies a caller's metadata, which may be NULL, older or newer, and checks its profile. */
climg_status io_read_metadata(const io_subject *subject, climg_metadata *own,
                              const climg_metadata *given);

/* Changes the samples in place, so that under to they show what they did under from. */
climg_status io_convert_profile(const io_subject *subject, const climg_picture *picture,
                                const climg_metadata *from, const climg_metadata *to);

/* A profile for gray or RGB samples that shows them as metadata does. Free *icc. */
climg_status io_make_profile(const io_subject *subject, const climg_metadata *metadata,
                             io_space space, void **icc, size_t *bytes);

/* Colour models that no layout holds. */
typedef enum io_model {
    IO_INKS,          /* CMYK, where 0 is no ink */
    IO_INVERTED_INKS, /* as Photoshop began it in JPEG */
    IO_SIGNED_LAB,    /* TIFF's CIELab */
    IO_OFFSET_LAB     /* TIFF's ICCLab */
} io_model;

/* The reader's picture is described as u8 or u16 RGB or RGBA, but its pixels are still in this
   model, with any alpha last. Replaces them by sRGB, and drops the profile. */
climg_status io_model_to_srgb(io_reader *reader, io_model model);

/* The parts of these that need Little CMS. io_lcms_from_model leaves alpha to its caller. */
climg_status io_lcms_convert(const io_subject *subject, const climg_picture *picture,
                             const climg_metadata *from, const climg_metadata *to);
climg_status io_lcms_from_model(io_reader *reader, io_model model, const void *stored);

#endif
