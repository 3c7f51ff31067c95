/* A TIFF's profile, resolution and notes, and the parts of it that climg does not read. */
#include "tiff_file.h"

static const uint32_t note_tags[] = { TIFFTAG_XMLPACKET, TIFFTAG_RICHTIFFIPTC };

static io_space space_of(const tiff_page *page)
{
    if (page->photometric <= PHOTOMETRIC_MINISBLACK)
        return IO_GRAY;
    return page->photometric == PHOTOMETRIC_SEPARATED ? IO_CMYK : IO_RGB;
}

/* Also for tags that libtiff does not know, whose values have no fixed form. */
static bool has_tag(TIFF *tiff, uint32_t tag)
{
    for (int i = 0; i < TIFFGetTagListCount(tiff); i++) {
        if (TIFFGetTagListEntry(tiff, i) == tag)
            return true;
    }
    return false;
}

static void find_unread(tiff_file *file, const tiff_page *page)
{
    enum { GEO_TIE_POINTS = 33922, GEO_MATRIX = 34264, GEO_KEYS = 34735, LAYERS = 37724 };
    io_reader *reader = file->reader;
    TIFF *tiff = file->tiff;
    uint16_t children = 0;
    const uint64_t *offsets = NULL;
    uint32_t depth = 1;
    TIFFGetField(tiff, TIFFTAG_IMAGEDEPTH, &depth);
    reader->metadata.skipped_bands = page->samples - page->colors - (page->extra != 0);
    if (reader->metadata.skipped_bands)
        io_leave_unread(reader, "its other bands");
    if (TIFFGetField(tiff, TIFFTAG_SUBIFD, &children, &offsets) || has_tag(tiff, LAYERS) ||
        depth > 1)
        io_leave_unread(reader, "its layers or sub-images");
    if (has_tag(tiff, GEO_TIE_POINTS) || has_tag(tiff, GEO_MATRIX) || has_tag(tiff, GEO_KEYS))
        io_leave_unread(reader, "its map coordinates");
}

climg_status io_tiff_read_metadata(tiff_file *file, const tiff_page *page)
{
    io_reader *reader = file->reader;
    TIFF *tiff = file->tiff;
    float x = 0, y = 0;
    uint16_t unit = RESUNIT_INCH, compression = COMPRESSION_NONE;
    TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &x);
    TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &y);
    TIFFGetField(tiff, TIFFTAG_RESOLUTIONUNIT, &unit);
    TIFFGetField(tiff, TIFFTAG_COMPRESSION, &compression);
    io_keep_resolution(reader, x, y, io_tiff_units_an_inch(unit));
    reader->metadata.lossy = compression == COMPRESSION_JPEG;
    find_unread(file, page);
    if (reader->params.metadata)
        io_tiff_read_exif(file);

    uint32_t bytes = 0;
    const uint8_t *data = NULL;
    for (size_t i = 0; i < sizeof note_tags / sizeof *note_tags; i++) {
        if (TIFFGetField(tiff, note_tags[i], &bytes, &data))
            IO_TRY(io_keep_note(reader, (io_note){ note_tags[i], data, bytes }));
    }
    return TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &bytes, &data)
               ? io_keep_profile(reader, data, bytes, space_of(page))
               : CLIMG_OK;
}

bool io_tiff_write_metadata(tiff_file *file)
{
    TIFF *tiff = file->tiff;
    const climg_metadata *metadata = &file->writer->metadata;
    bool set = io_tiff_write_exif(file);
    if (set && metadata->icc)
        set = TIFFSetField(tiff, TIFFTAG_ICCPROFILE, (uint32_t)metadata->icc_bytes, metadata->icc);
    if (set && metadata->dpi_x > 0 && metadata->dpi_y > 0)
        set = TIFFSetField(tiff, TIFFTAG_XRESOLUTION, metadata->dpi_x) &&
              TIFFSetField(tiff, TIFFTAG_YRESOLUTION, metadata->dpi_y) &&
              TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
    for (io_note note = { 0 }; set && io_next_note(metadata, &note);) {
        if (note.bytes && (note.kind == note_tags[0] || note.kind == note_tags[1]))
            set = TIFFSetField(tiff, note.kind, (uint32_t)note.bytes, note.data);
    }
    return set;
}
