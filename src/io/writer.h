/* One file being encoded, and what the encoders of all formats share. */
#ifndef CLIMG_IO_WRITER_H
#define CLIMG_IO_WRITER_H

#include "bytes.h"
#include "picture.h"

#include <stdio.h>

enum { IO_DEFAULT_QUALITY = 90 };

typedef struct io_writer {
    io_subject subject;
    climg_save_params params;
    climg_picture picture;
    climg_metadata metadata;
    struct {
        void *pixels, *icc, *exif;
    } adapted; /* what picture and metadata point to in place of the caller's */
    FILE *file;
    int error; /* errno of the first write that failed */
    /* For picture formats: the file has 1, 3 or 4 channels, and row has room for one row. */
    int channels;
    size_t row_bytes;
    uint8_t *row;
} io_writer;

typedef climg_status io_encoder(io_writer *writer);

/* Runs encode on a new file, which takes the place of subject.path only if all went well. */
climg_status io_replace_file(io_writer *writer, io_encoder *encode);

/* Appends to the file. A failure is remembered, and reported by io_replace_file. */
bool io_put(io_writer *writer, const void *data, size_t bytes);

/* Copies row y to out, with the file's channels in the file's order. */
void io_gather_row(const io_writer *writer, int y, uint8_t *out);

/* The same for every row, in new memory, or NULL. */
uint8_t *io_gather_rows(const io_writer *writer);

/* Whether the picture's description suits params.axes. */
climg_status io_check_npy(io_writer *writer);

io_encoder io_write_bmp, io_write_jpeg, io_write_npy, io_write_png, io_write_pnm, io_write_raw,
    io_write_tiff, io_write_webp;

#endif
