/* stb_image decodes BMP and TGA. It reads zeros past the end of a file and trusts much of a
   header, so each format's reader checks the file's structure first. */
#ifndef CLIMG_IO_STB_H
#define CLIMG_IO_STB_H

#include "metadata.h"

enum { IO_STB_MAX_PIXELS = 500000000 }; /* stb counts bytes in an int */

/* io_accept for 8-bit RGBA, within stb's own limit. */
climg_status io_stb_accept(io_reader *reader, uint64_t width, uint64_t height);

/* Decodes a file into reader->picture, which has been accepted, with this many channels. */
climg_status io_stb_decode(io_reader *reader, const uint8_t *file, size_t bytes, int channels);

#endif
