/* The metadata in a PNG's chunks. Failures inside libpng leave through its error handler. */
#ifndef CLIMG_IO_PNG_CHUNKS_H
#define CLIMG_IO_PNG_CHUNKS_H

#include "color.h"

#include <png.h>

/* Before png_read_info, and after png_read_end. */
void io_png_choose_chunks(io_reader *reader, png_structp png);
climg_status io_png_read_chunks(io_reader *reader, png_structp png, png_infop info, io_space space);

/* In place of png_write_info. */
climg_status io_png_write_info(io_writer *writer, png_structp png, png_infop info);

#endif
