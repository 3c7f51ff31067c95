/* Colour conversions: when one is needed, and those that take no profile. */
#include "color.h"

#include <stdlib.h>
#include <string.h>

const double io_srgb_chromaticities[8] = { 0.3127, 0.329, 0.64, 0.33, 0.3, 0.6, 0.15, 0.06 };

#ifndef CLIMG_HAVE_LCMS
climg_status io_lcms_convert(const io_subject *subject, const climg_picture *picture,
                             const climg_metadata *from, const climg_metadata *to)
{
    (void)picture, (void)from, (void)to;
    return io_not_built(subject, "applying a colour profile", "Little CMS");
}

climg_status io_lcms_from_model(io_reader *reader, io_model model, const void *stored)
{
    (void)model, (void)stored;
    return io_not_built(&reader->subject, "Lab, or CMYK with a profile,", "Little CMS");
}

climg_status io_make_profile(const io_subject *subject, const climg_metadata *metadata,
                             io_space space, void **icc, size_t *bytes)
{
    (void)metadata, (void)space;
    *icc = NULL;
    *bytes = 0;
    return io_not_built(subject, "suiting the colour profile to this file", "Little CMS");
}
#endif

bool io_states_colors(const climg_metadata *metadata)
{
    return metadata->icc || metadata->gamma > 0 || metadata->chromaticities[0] > 0;
}

climg_status io_read_metadata(const io_subject *subject, climg_metadata *own,
                              const climg_metadata *given)
{
    *own = (climg_metadata){ 0 };
    IO_TRY(io_read_params(subject, own, sizeof *own, given));
    const io_space space = io_profile_space(own->icc, own->icc_bytes);
    if (!own->icc || space == IO_GRAY || space == IO_RGB)
        return CLIMG_OK;
    io_record(subject, "the %zu bytes of metadata->icc are no gray or RGB profile", own->icc_bytes);
    return CLIMG_ERROR_ARGUMENT;
}

static bool same_colors(const climg_metadata *a, const climg_metadata *b)
{
    if (a->icc && b->icc)
        return a->icc_bytes == b->icc_bytes && memcmp(a->icc, b->icc, a->icc_bytes) == 0;
    bool same = !a->icc && !b->icc && a->gamma == b->gamma;
    for (int i = 0; i < 8; i++)
        same = same && a->chromaticities[i] == b->chromaticities[i];
    return same;
}

climg_status io_convert_profile(const io_subject *subject, const climg_picture *picture,
                                const climg_metadata *from, const climg_metadata *to)
{
    if (same_colors(from, to))
        return CLIMG_OK;
    if (!climg_layout_type(picture->desc.layout) && picture->desc.layout != CLIMG_RG &&
        picture->desc.type != CLIMG_S16 && picture->desc.type != CLIMG_S32)
        return io_lcms_convert(subject, picture, from, to);
    io_record(subject,
              "a colour profile does not apply to %s, nor to any video layout or signed type",
              io_describe(picture->desc).text);
    return CLIMG_ERROR_UNSUPPORTED;
}

climg_status climg_picture_convert_profile(climg_picture *picture, const climg_metadata *from,
                                           const climg_metadata *to)
{
    const io_call job = { { __func__, NULL } };
    IO_REQUIRE_NOT_NULL(&job, picture);
    IO_TRY(io_check_picture(&job.subject, picture));
    climg_metadata source, target;
    IO_TRY(io_read_metadata(&job.subject, &source, from));
    IO_TRY(io_read_metadata(&job.subject, &target, to));
    return io_convert_profile(&job.subject, picture, &source, &target);
}

/* With no profile there is no press to imitate: each ink takes away its share of the light. */
static void multiply_inks(const climg_picture *picture, const void *inks, bool inverted)
{
    const climg_type type = picture->desc.type;
    const size_t channels = (size_t)climg_layout_channels(picture->desc.layout);
    const uint32_t white = (uint32_t)climg_type_white(type), flip = inverted ? 0 : white;
    const size_t pixels = (size_t)picture->desc.width * (size_t)picture->desc.height;
    for (size_t i = 0; i < pixels; i++) {
        const size_t cyan = i * (channels + 1);
        const uint32_t light = io_level(inks, type, cyan + 3) ^ flip;
        for (size_t channel = 0; channel < 3; channel++)
            io_set_level(picture->pixels, type, i * channels + channel,
                         ((io_level(inks, type, cyan + channel) ^ flip) * light + white / 2) /
                             white);
    }
}

static void copy_alpha(const climg_picture *picture, const void *stored, size_t stored_channels)
{
    const climg_type type = picture->desc.type;
    const size_t pixels = (size_t)picture->desc.width * (size_t)picture->desc.height;
    for (size_t i = 0; i < pixels; i++)
        io_set_level(picture->pixels, type, 4 * i + 3,
                     io_level(stored, type, (i + 1) * stored_channels - 1));
}

climg_status io_model_to_srgb(io_reader *reader, io_model model)
{
    const bool is_inks = model == IO_INKS || model == IO_INVERTED_INKS;
    void *stored = reader->picture.pixels;
    climg_status status = io_allocate(reader);
    if (status == CLIMG_OK && is_inks && !reader->metadata.icc)
        multiply_inks(&reader->picture, stored, model == IO_INVERTED_INKS);
    else if (status == CLIMG_OK)
        status = io_lcms_from_model(reader, model, stored);
    if (status == CLIMG_OK && reader->picture.desc.layout == CLIMG_RGBA)
        copy_alpha(&reader->picture, stored, is_inks ? 5 : 4);
    free(stored);
    io_forget_colors(reader);
    io_leave_unread(reader, is_inks ? "its CMYK inks" : "its Lab colours");
    return status;
}
