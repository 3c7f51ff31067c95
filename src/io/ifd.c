#include "ifd.h"

uint32_t io_ifd_number(const ifd *directory, size_t offset, size_t bytes)
{
    uint8_t stored[4];
    if (bytes > sizeof stored || io_source_read(directory->source, offset, stored, bytes) != bytes)
        return 0;
    uint32_t value = 0;
    for (size_t i = 0; i < bytes; i++)
        value = value << 8 | stored[directory->big_endian ? i : bytes - 1 - i];
    return value;
}

void io_ifd_put(const ifd *directory, uint8_t *out, size_t bytes, uint32_t value)
{
    for (size_t i = 0; i < bytes; i++, value >>= 8)
        out[directory->big_endian ? bytes - 1 - i : i] = (uint8_t)value;
}

bool io_ifd_at(const ifd *sibling, size_t offset, ifd *out)
{
    *out = (ifd){ sibling->source, sibling->big_endian, offset, io_ifd_number(sibling, offset, 2) };
    return offset >= IFD_HEADER_BYTES &&
           (uint64_t)offset + 2 + out->count * IFD_ENTRY_BYTES <= out->source->size;
}

bool io_ifd_first(io_source *source, ifd *out)
{
    enum { CLASSIC_TIFF = 42 };
    ifd header = { .source = source };
    header.big_endian = io_ifd_number(&header, 0, 1) == 'M';
    return io_ifd_number(&header, 2, 2) == CLASSIC_TIFF &&
           io_ifd_at(&header, io_ifd_number(&header, 4, 4), out);
}

bool io_ifd_entry(const ifd *directory, size_t index, ifd_entry *out)
{
    static const uint8_t type_bytes[] = { 0, 1, 1, 2, 4, 8, 1, 1, 2, 4, 8, 4, 8, 4 };
    const size_t offset = directory->offset + 2 + index * IFD_ENTRY_BYTES;
    const uint32_t type = io_ifd_number(directory, offset + 2, 2);
    /* EXIF 3's UTF-8 is the only later type. */
    const uint64_t bytes = (uint64_t)io_ifd_number(directory, offset + 4, 4) *
                           (type < sizeof type_bytes ? type_bytes[type] : 1);
    *out = (ifd_entry){ io_ifd_number(directory, offset, 2), type, offset,
                        bytes <= 4 ? offset + 8 : io_ifd_number(directory, offset + 8, 4),
                        (size_t)bytes };
    return bytes != 0 && out->value_offset + bytes <= directory->source->size;
}

bool io_ifd_find(const ifd *directory, uint32_t tag, ifd_entry *out)
{
    for (size_t i = 0; i < directory->count; i++) {
        if (io_ifd_entry(directory, i, out) && out->tag == tag)
            return true;
    }
    return false;
}

uint32_t io_ifd_value(const ifd *directory, uint32_t tag)
{
    ifd_entry entry;
    return io_ifd_find(directory, tag, &entry)
               ? io_ifd_number(directory, entry.value_offset, entry.bytes)
               : 0;
}

bool io_ifd_child(const ifd *parent, uint32_t tag, ifd *out)
{
    return io_ifd_at(parent, io_ifd_value(parent, tag), out);
}
