/* The metadata in a JPEG's markers. Failures inside libjpeg leave through its error handler. */
#ifndef CLIMG_IO_JPEG_MARKERS_H
#define CLIMG_IO_JPEG_MARKERS_H

#include "metadata.h"

#include <jpeglib.h>

/* Before and after jpeg_read_header, and after jpeg_finish_decompress. */
void io_jpeg_save_markers(j_decompress_ptr jpeg);
climg_status io_jpeg_read_markers(io_reader *reader, j_decompress_ptr jpeg);
void io_jpeg_read_trailer(io_reader *reader, j_decompress_ptr jpeg);

/* Before and after jpeg_start_compress. */
void io_jpeg_set_density(const climg_metadata *metadata, j_compress_ptr jpeg);
climg_status io_jpeg_write_markers(io_writer *writer, j_compress_ptr jpeg);

#endif
