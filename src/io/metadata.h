/* What a file says besides its pixels, on its way in and out. */
#ifndef CLIMG_IO_METADATA_H
#define CLIMG_IO_METADATA_H

#include "reader.h"
#include "writer.h"

#define IO_METRES_AN_INCH 0.0254

typedef enum io_space { IO_NO_SPACE, IO_GRAY, IO_RGB, IO_CMYK } io_space;

/* What an ICC profile describes; none if it is no profile. */
io_space io_profile_space(const void *icc, size_t bytes);

/* Keeps a copy of the file's profile. One that is not for such samples is ignored, as by viewers.
 */
climg_status io_keep_profile(io_reader *reader, const void *icc, size_t bytes, io_space space);

/* The samples are sRGB from now on, or no colours at all. */
void io_forget_colors(io_reader *reader);

/* units_an_inch is 0 if the file gives only a ratio. */
void io_keep_resolution(io_reader *reader, double x, double y, double units_an_inch);

/* The same for EXIF and TIFF, which number their units. */
double io_tiff_units_an_inch(unsigned unit);

/* A resolution in a format's own units, or 0 if that is not from 1 to most. */
uint32_t io_density(double dpi, double units_an_inch, uint32_t most);

/* Names something that the file holds and the picture does not. The first call decides. */
void io_leave_unread(io_reader *reader, const char *what);

/* Takes an EXIF block, with or without its "Exif" prefix, and reads its orientation and, unless
   one is known, its resolution. */
climg_status io_read_exif(io_reader *reader, const uint8_t *exif, size_t bytes);

/* Makes the EXIF and XMP say that the picture is upright. */
void io_reset_orientation(climg_metadata *metadata);

/* Gives an EXIF block the picture's size, and erases its thumbnail, which shows the old picture. */
void io_update_exif(uint8_t *exif, size_t bytes, climg_desc desc);

/* A piece of text that travels unread. Its kind is the format's own marker, chunk name or tag, so
   each encoder knows its own. */
typedef struct io_note {
    uint32_t kind;
    const uint8_t *data;
    size_t bytes;
} io_note;

climg_status io_keep_note(io_reader *reader, io_note note);

/* Moves on to the next note. Start from a zeroed one. */
bool io_next_note(const climg_metadata *metadata, io_note *note);

/* Leaves in writer->metadata what this file is to say. If it can hold no profile, the picture is
   replaced by a copy in sRGB. Call io_release_adapted whatever the outcome. */
climg_status io_adapt_metadata(io_writer *writer, bool holds_profile, bool holds_gamma);
void io_release_adapted(io_writer *writer);

/* A copy in new memory, or NULL. */
void *io_duplicate(const void *data, size_t bytes);

#endif
