/* Suits the caller's metadata to the file being written. */
#include "color.h"

#include <stdlib.h>

/* The caller's pixels stay as they are. */
static climg_status convert_to_srgb(io_writer *writer)
{
    writer->adapted.pixels = io_duplicate(writer->picture.pixels, writer->picture.bytes);
    if (!writer->adapted.pixels)
        return IO_FAIL_NO_MEMORY(writer);
    climg_picture copy = writer->picture;
    copy.pixels = writer->adapted.pixels;
    const climg_metadata srgb = { 0 };
    IO_TRY(io_convert_profile(&writer->subject, &copy, &writer->metadata, &srgb));
    writer->picture = copy;
    return CLIMG_OK;
}

static climg_status adapt_colors(io_writer *writer, bool holds_profile, bool holds_gamma)
{
    climg_metadata *metadata = &writer->metadata;
    if (!metadata->icc && (holds_gamma || !holds_profile || !io_states_colors(metadata)))
        return CLIMG_OK;
    if (!holds_profile)
        return convert_to_srgb(writer);
    const io_space space = writer->channels == 1 ? IO_GRAY : IO_RGB;
    if (io_profile_space(metadata->icc, metadata->icc_bytes) == space)
        return CLIMG_OK;
    size_t bytes = 0;
    IO_TRY(io_make_profile(&writer->subject, metadata, space, &writer->adapted.icc, &bytes));
    metadata->icc = writer->adapted.icc;
    metadata->icc_bytes = bytes;
    return CLIMG_OK;
}

climg_status io_adapt_metadata(io_writer *writer, bool holds_profile, bool holds_gamma)
{
    climg_metadata *metadata = &writer->metadata;
    if (!writer->params.keep_exif)
        metadata->exif = metadata->notes = NULL;
    if (metadata->exif) {
        metadata->exif = writer->adapted.exif = io_duplicate(metadata->exif, metadata->exif_bytes);
        if (!metadata->exif)
            return IO_FAIL_NO_MEMORY(writer);
        io_update_exif(writer->adapted.exif, metadata->exif_bytes, writer->picture.desc);
    }
    return adapt_colors(writer, holds_profile, holds_gamma);
}

void io_release_adapted(io_writer *writer)
{
    free(writer->adapted.pixels);
    free(writer->adapted.icc);
    free(writer->adapted.exif);
}
