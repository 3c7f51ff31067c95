/* A libtiff handle over a reader or a writer, whose complaints come here and not to stderr. */
#ifndef CLIMG_IO_TIFF_FILE_H
#define CLIMG_IO_TIFF_FILE_H

#include "color.h"

#include <tiffio.h>

typedef struct tiff_file {
    TIFF *tiff;
    io_reader *reader; /* one of these two */
    io_writer *writer;
    uint64_t position, written;
    bool ran_out;      /* libtiff asked for bytes past the end */
    bool decoding;     /* from now on a warning means damaged pixels, not an odd tag */
    char problem[256]; /* the first error, or empty */
} tiff_file;

typedef struct tiff_page {
    uint32_t width, height;
    uint32_t block_width, block_height; /* of a strip or tile */
    uint16_t bits, sample_format, samples, photometric, planar, orientation;
    uint16_t colors; /* samples that are not extra */
    uint16_t extra;  /* the sample that becomes the fourth channel, or 0 */
    bool has_alpha, premultiplied, holds_indexes;
} tiff_page;

/* Sets file->tiff, which TIFFClose releases. mode is TIFFOpen's. */
bool io_tiff_open(tiff_file *file, const char *mode);

/* Reports why reading failed. */
climg_status io_tiff_explain(tiff_file *file);

/* Allocates and fills the reader's picture, which has been accepted. */
climg_status io_tiff_read_samples(tiff_file *file, const tiff_page *page);

/* The first two call the second two. Writing comes straight after the file is opened. */
climg_status io_tiff_read_metadata(tiff_file *file, const tiff_page *page);
bool io_tiff_write_metadata(tiff_file *file);
void io_tiff_read_exif(tiff_file *file);
bool io_tiff_write_exif(tiff_file *file);

#endif
