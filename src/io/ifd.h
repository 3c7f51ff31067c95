/* The directories of tags that TIFF, EXIF and multi-picture JPEGs share. libexif and libtiff can
   only write one out anew, which loses the tags that they do not know, so copying and editing in
   place are done with these. Every offset is checked against the source. */
#ifndef CLIMG_IO_IFD_H
#define CLIMG_IO_IFD_H

#include "source.h"

#include <stdbool.h>

enum { IFD_HEADER_BYTES = 8, IFD_ENTRY_BYTES = 12 };
enum { IFD_ORIENTATION = 274, IFD_EXIF = 34665, IFD_GPS = 34853, IFD_INTEROPERABILITY = 40965 };
enum { IFD_ASCII = 2, IFD_SHORT = 3, IFD_LONG = 4 };

typedef struct ifd {
    io_source *source;
    bool big_endian;
    size_t offset, count;
} ifd;

typedef struct ifd_entry {
    uint32_t tag, type;
    size_t offset;              /* of the entry */
    size_t value_offset, bytes; /* a value of up to four bytes lies within the entry */
} ifd_entry;

/* Each is false if there is no such thing. */
bool io_ifd_first(io_source *source, ifd *out);
bool io_ifd_at(const ifd *sibling, size_t offset, ifd *out);
bool io_ifd_child(const ifd *parent, uint32_t tag, ifd *out);
bool io_ifd_entry(const ifd *directory, size_t index, ifd_entry *out);
bool io_ifd_find(const ifd *directory, uint32_t tag, ifd_entry *out);

/* A tag's one short or long, or 0. */
uint32_t io_ifd_value(const ifd *directory, uint32_t tag);

/* Numbers of up to four bytes, in the directory's byte order. Past the end, they read as 0. */
uint32_t io_ifd_number(const ifd *directory, size_t offset, size_t bytes);
void io_ifd_put(const ifd *directory, uint8_t *out, size_t bytes, uint32_t value);

#endif
