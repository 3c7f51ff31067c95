/* A TIFF has no EXIF block: the same tags lie among its own. They are gathered into a block when
   it is read, and the block is laid into a new file whole. */
#include "ifd.h"
#include "tiff_file.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BLOCK_BYTES = 1 << 24 };

static const uint16_t text_tags[] = {
    TIFFTAG_DOCUMENTNAME, TIFFTAG_IMAGEDESCRIPTION, TIFFTAG_MAKE,   TIFFTAG_MODEL,
    TIFFTAG_PAGENAME,     TIFFTAG_SOFTWARE,         TIFFTAG_ARTIST, TIFFTAG_DATETIME,
    TIFFTAG_HOSTCOMPUTER, TIFFTAG_COPYRIGHT,
};

static bool is_text_tag(uint32_t tag)
{
    for (size_t i = 0; i < sizeof text_tags / sizeof *text_tags; i++) {
        if (tag == text_tags[i])
            return true;
    }
    return false;
}

static bool is_link(uint32_t tag)
{
    return tag == IFD_EXIF || tag == IFD_GPS || tag == IFD_INTEROPERABILITY;
}

typedef struct block {
    uint8_t *data;
    size_t bytes;
    bool incomplete;
} block;

/* Adds zeros, and returns their offset, or 0 if there is no room. */
static size_t extend(block *out, size_t bytes)
{
    const size_t start = out->bytes, end = start + bytes + bytes % 2;
    uint8_t *grown = bytes < MAX_BLOCK_BYTES - start ? realloc(out->data, end) : NULL;
    if (!grown) {
        out->incomplete = true;
        return 0;
    }
    memset(grown + start, 0, end - start);
    out->data = grown;
    out->bytes = end;
    return start;
}

static size_t copy_directory(block *out, const ifd *from, int depth);

/* Copies what the entry points to, and returns its new offset, or 0. */
static size_t copy_target(block *out, const ifd *from, const ifd_entry *entry, int depth)
{
    enum { DEEPEST = 2 };
    ifd child;
    if (is_link(entry->tag))
        return depth < DEEPEST && io_ifd_at(from, io_ifd_number(from, entry->offset + 8, 4), &child)
                   ? copy_directory(out, &child, depth + 1)
                   : 0;
    const size_t offset = extend(out, entry->bytes);
    if (offset)
        io_source_read(from->source, entry->value_offset, out->data + offset, entry->bytes);
    return offset;
}

static size_t copy_directory(block *out, const ifd *from, int depth)
{
    const size_t start = extend(out, 2 + from->count * IFD_ENTRY_BYTES + 4);
    uint32_t count = 0;
    for (size_t i = 0; i < from->count && !out->incomplete; i++) {
        ifd_entry entry;
        if (!io_ifd_entry(from, i, &entry) || !(depth || is_text_tag(entry.tag) ||
                                                is_link(entry.tag) || entry.tag == IFD_ORIENTATION))
            continue;
        const bool points = is_link(entry.tag) || entry.bytes > 4;
        const size_t target = points ? copy_target(out, from, &entry, depth) : 0;
        if (points && !target)
            continue;
        uint8_t *copy = out->data + start + 2 + (size_t)count++ * IFD_ENTRY_BYTES;
        io_source_read(from->source, entry.offset, copy, IFD_ENTRY_BYTES);
        if (points)
            io_ifd_put(from, copy + 8, 4, (uint32_t)target);
    }
    if (start)
        io_ifd_put(from, out->data + start, 2, count);
    return start;
}

/* BigTIFF's directories have another form, which no EXIF block can hold. */
static bool has_exif(TIFF *tiff)
{
    uint64_t offset;
    const char *text;
    return TIFFGetField(tiff, TIFFTAG_EXIFIFD, &offset) ||
           TIFFGetField(tiff, TIFFTAG_GPSIFD, &offset) ||
           TIFFGetField(tiff, TIFFTAG_ARTIST, &text) ||
           TIFFGetField(tiff, TIFFTAG_COPYRIGHT, &text) ||
           TIFFGetField(tiff, TIFFTAG_DATETIME, &text);
}

void io_tiff_read_exif(tiff_file *file)
{
    io_reader *reader = file->reader;
    ifd first, page;
    if (!io_ifd_first(&reader->source, &first) ||
        !io_ifd_at(&first, (size_t)TIFFCurrentDirOffset(file->tiff), &page)) {
        if (has_exif(file->tiff))
            io_leave_unread(reader, "its EXIF");
        return;
    }
    block out = { .bytes = IFD_HEADER_BYTES };
    copy_directory(&out, &page, 0);
    if (out.incomplete)
        io_leave_unread(reader, "its EXIF");
    if (out.incomplete || io_le16(out.data + IFD_HEADER_BYTES) == 0) {
        free(out.data);
        return;
    }
    memcpy(out.data, reader->head, 4);
    io_ifd_put(&page, out.data + 4, 4, IFD_HEADER_BYTES);
    reader->metadata.exif = out.data;
    reader->metadata.exif_bytes = out.bytes;
}

static bool set_tag(TIFF *tiff, const ifd *first, const ifd_entry *entry)
{
    const char *text = (const char *)first->source->data + entry->value_offset;
    const uint32_t number = io_ifd_number(first, entry->value_offset, entry->bytes);
    if (entry->tag == IFD_EXIF || entry->tag == IFD_GPS)
        return TIFFSetField(tiff, entry->tag, (uint64_t)number);
    if (entry->tag == IFD_ORIENTATION && number >= 1 && number <= 8)
        return TIFFSetField(tiff, entry->tag, (int)number);
    if (!is_text_tag(entry->tag))
        return true;
    char *ended = strndup(text, entry->bytes);
    const bool set = ended && TIFFSetField(tiff, entry->tag, ended);
    free(ended);
    return set;
}

bool io_tiff_write_exif(tiff_file *file)
{
    const climg_metadata *metadata = &file->writer->metadata;
    io_source source = { .data = metadata->exif, .size = metadata->exif_bytes };
    ifd first;
    if (!metadata->exif || !io_ifd_first(&source, &first))
        return true;
    /* The block starts with a TIFF header, so straight after the file's own, its offsets hold. */
    const tmsize_t bytes = (tmsize_t)(source.size - IFD_HEADER_BYTES);
    bool written = TIFFGetWriteProc(file->tiff)(file, (void *)(source.data + IFD_HEADER_BYTES),
                                                bytes) == bytes;
    for (size_t i = 0; written && i < first.count; i++) {
        ifd_entry entry;
        written = !io_ifd_entry(&first, i, &entry) || set_tag(file->tiff, &first, &entry);
    }
    return written;
}
