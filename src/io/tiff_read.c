/* Reads TIFF. Gray, RGB, CMYK and Lab samples are taken as stored, which keeps 16 bits and floats.
   libtiff renders the rest, such as palettes and YCbCr, as 8-bit colour. */
#include "tiff_file.h"

#include <stdlib.h>
#include <string.h>

static void describe_alpha(TIFF *tiff, tiff_page *page)
{
    uint16_t extras = 0;
    const uint16_t *kinds = NULL;
    TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    page->colors = (uint16_t)(page->samples - extras);
    for (uint16_t i = 0; i < extras && !page->has_alpha; i++) {
        page->has_alpha = kinds[i] != EXTRASAMPLE_UNSPECIFIED;
        page->premultiplied = kinds[i] == EXTRASAMPLE_ASSOCALPHA;
        page->extra = page->has_alpha ? (uint16_t)(page->colors + i) : 0;
    }
    if (page->photometric == PHOTOMETRIC_RGB && extras == 1 && !page->has_alpha) {
        page->extra = page->colors;
        /* OpenCV writes RGBA without the tag, and libtiff then supplies "unspecified". */
        page->has_alpha = !TIFFGetField(tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
    }
}

static tiff_page describe(TIFF *tiff)
{
    tiff_page page = { .photometric = PHOTOMETRIC_MINISBLACK };
    TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page.width);
    TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page.height);
    TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &page.photometric);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_BITSPERSAMPLE, &page.bits);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLEFORMAT, &page.sample_format);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_SAMPLESPERPIXEL, &page.samples);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_PLANARCONFIG, &page.planar);
    TIFFGetFieldDefaulted(tiff, TIFFTAG_ORIENTATION, &page.orientation);
    describe_alpha(tiff, &page);
    if (TIFFIsTiled(tiff)) {
        TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &page.block_width);
        TIFFGetField(tiff, TIFFTAG_TILELENGTH, &page.block_height);
    } else {
        TIFFGetFieldDefaulted(tiff, TIFFTAG_ROWSPERSTRIP, &page.block_height);
        page.block_width = page.width;
        page.block_height = page.block_height < page.height ? page.block_height : page.height;
    }
    return page;
}

/* A camera's raw file is a TIFF whose first page is only a preview. */
static bool is_camera_raw(TIFF *tiff, const tiff_page *page)
{
    const uint8_t *version = NULL;
    const uint64_t *offsets = NULL;
    uint32_t kind = 0;
    uint16_t children = 0;
    TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
    TIFFGetField(tiff, TIFFTAG_SUBIFD, &children, &offsets);
    return TIFFGetField(tiff, TIFFTAG_DNGVERSION, &version) ||
           page->photometric == PHOTOMETRIC_CFA || ((kind & FILETYPE_REDUCEDIMAGE) && children);
}

static climg_status check_page(tiff_file *file, const tiff_page *page)
{
    io_reader *reader = file->reader;
    if (is_camera_raw(file->tiff, page))
        return io_unsupported(reader, "camera raw (DNG, NEF, ARW and the like)");
    uint16_t compression = COMPRESSION_NONE;
    TIFFGetField(file->tiff, TIFFTAG_COMPRESSION, &compression);
    if (!TIFFIsCODECConfigured(compression)) {
        char kind[48];
        (void)snprintf(kind, sizeof kind, "TIFF with compression %u", compression);
        return io_unsupported(reader, kind);
    }
    if (page->block_width == 0 || page->block_height == 0)
        return io_damaged(reader, "its strips or tiles are empty");
    return CLIMG_OK;
}

/* Refuses a cut file, and blocks out of all proportion, before anything is allocated. */
static climg_status accept_page(tiff_file *file, const tiff_page *page, climg_layout layout,
                                climg_type type)
{
    enum { ANY_PICTURES_BLOCK = 1 << 28 };
    io_reader *reader = file->reader;
    TIFF *tiff = file->tiff;
    IO_TRY(io_accept(reader, (io_claim){ page->width, page->height, 1 }, layout, type));
    const bool tiled = TIFFIsTiled(tiff);
    const uint64_t block_bytes = tiled ? TIFFTileSize64(tiff) : TIFFStripSize64(tiff);
    if (block_bytes == 0 ||
        (block_bytes > ANY_PICTURES_BLOCK && block_bytes / 4 > reader->picture.bytes))
        return io_damaged(reader, "its strips or tiles do not suit its size");
    const uint32_t blocks = tiled ? TIFFNumberOfTiles(tiff) : TIFFNumberOfStrips(tiff);
    for (uint32_t i = 0; i < blocks; i++) {
        const uint64_t bytes = TIFFGetStrileByteCount(tiff, i);
        if (bytes == 0)
            return io_damaged(reader, "a strip or tile is missing");
        IO_TRY(io_need(reader, TIFFGetStrileOffset(tiff, i), bytes));
    }
    file->decoding = true;
    return CLIMG_OK;
}

static bool is_lab(const tiff_page *page)
{
    return page->photometric == PHOTOMETRIC_CIELAB || page->photometric == PHOTOMETRIC_ICCLAB;
}

/* The type in which the page's CMYK or Lab is converted, if it has those. */
static climg_type model_type(TIFF *tiff, const tiff_page *page)
{
    uint16_t inks = INKSET_CMYK;
    TIFFGetField(tiff, TIFFTAG_INKSET, &inks);
    const bool cmyk = page->photometric == PHOTOMETRIC_SEPARATED && page->colors == 4 &&
                      inks == INKSET_CMYK && page->sample_format == SAMPLEFORMAT_UINT;
    const bool lab = is_lab(page) && page->colors == 3 && !page->premultiplied &&
                     page->sample_format <= SAMPLEFORMAT_INT;
    if ((!cmyk && !lab) || (page->bits != 8 && page->bits != 16))
        return CLIMG_TYPE_NONE;
    return page->bits == 8 ? CLIMG_U8 : CLIMG_U16;
}

/* The type that holds the page's samples as stored, if any. */
static climg_type stored_type(const tiff_page *page)
{
    const bool gray = (page->photometric <= PHOTOMETRIC_MINISBLACK || page->holds_indexes) &&
                      page->colors == 1 && page->samples == 1 + page->has_alpha;
    if (!gray && !(page->photometric == PHOTOMETRIC_RGB && page->colors == 3))
        return CLIMG_TYPE_NONE;
    const bool is_signed = page->sample_format == SAMPLEFORMAT_INT;
    if ((is_signed || page->sample_format == SAMPLEFORMAT_UINT) &&
        (page->bits == 32 || page->bits == 64 || (page->bits == 8 && is_signed)))
        return page->photometric == PHOTOMETRIC_MINISWHITE || page->premultiplied ? CLIMG_TYPE_NONE
                                                                                  : CLIMG_S32;
    if (page->sample_format == SAMPLEFORMAT_UINT || page->sample_format == SAMPLEFORMAT_VOID) {
        if (page->bits == 16)
            return CLIMG_U16;
        return page->bits != 0 && 8 % page->bits == 0 ? CLIMG_U8 : CLIMG_TYPE_NONE;
    }
    if (page->photometric == PHOTOMETRIC_MINISWHITE)
        return CLIMG_TYPE_NONE;
    if (page->sample_format == SAMPLEFORMAT_IEEEFP && (page->bits == 32 || page->bits == 64))
        return CLIMG_F32;
    if (page->bits != 16 || page->premultiplied)
        return CLIMG_TYPE_NONE;
    if (page->sample_format == SAMPLEFORMAT_IEEEFP)
        return CLIMG_F16;
    return is_signed ? CLIMG_S16 : CLIMG_TYPE_NONE;
}

static bool can_render(TIFF *tiff, const tiff_page *page)
{
    char reason[1024];
    return page->photometric > PHOTOMETRIC_RGB && page->photometric != PHOTOMETRIC_SEPARATED &&
           !is_lab(page) && page->samples == page->colors &&
           page->sample_format == SAMPLEFORMAT_UINT && TIFFRGBAImageOK(tiff, reason);
}

/* A palette has 16 bits a sample, but most are 8-bit colours, repeated or shifted. */
static bool loses_bits(TIFF *tiff, const tiff_page *page)
{
    const uint16_t *map[3];
    if (page->bits > 8)
        return true;
    if (page->photometric != PHOTOMETRIC_PALETTE ||
        !TIFFGetField(tiff, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]))
        return false;
    for (unsigned i = 0; i < 3U << page->bits; i++) {
        const unsigned level = map[i % 3][i / 3];
        if (level > UINT8_MAX && level % 256 != 0 && level % 257 != 0)
            return true;
    }
    return false;
}

static climg_status read_rendered(tiff_file *file, const tiff_page *page)
{
    IO_TRY(accept_page(file, page, CLIMG_RGB, CLIMG_U8));
    if (loses_bits(file->tiff, page))
        io_leave_unread(file->reader, "its precision beyond 8 bits");
    const size_t count = (size_t)page->width * page->height;
    uint32_t *rendered = calloc(count, sizeof *rendered);
    file->reader->picture.pixels = rendered;
    if (!rendered)
        return IO_FAIL_NO_MEMORY(file->reader);
    /* Asking for the page's own orientation leaves the rows as stored. */
    if (!TIFFReadRGBAImageOriented(file->tiff, page->width, page->height, rendered,
                                   page->orientation, 1) ||
        file->problem[0])
        return io_tiff_explain(file);
    for (size_t i = 0; i < count; i++) {
        const uint8_t rgb[] = { (uint8_t)TIFFGetR(rendered[i]), (uint8_t)TIFFGetG(rendered[i]),
                                (uint8_t)TIFFGetB(rendered[i]) };
        memcpy((uint8_t *)rendered + 3 * i, rgb, sizeof rgb);
    }
    return CLIMG_OK;
}

static climg_status refuse_samples(io_reader *reader, const tiff_page *page)
{
    const char *integer = page->sample_format == SAMPLEFORMAT_INT ? "signed" : "unsigned";
    char kind[96];
    (void)snprintf(kind, sizeof kind, "TIFF with %u %u-bit %s samples a pixel (photometric %u)",
                   page->samples, page->bits,
                   page->sample_format == SAMPLEFORMAT_IEEEFP ? "float" : integer,
                   page->photometric);
    return io_unsupported(reader, kind);
}

static climg_status read_model(tiff_file *file, const tiff_page *page, climg_type type)
{
    IO_TRY(accept_page(file, page, page->has_alpha ? CLIMG_RGBA : CLIMG_RGB, type));
    IO_TRY(io_tiff_read_samples(file, page));
    if (!is_lab(page))
        return io_model_to_srgb(file->reader, IO_INKS);
    return io_model_to_srgb(file->reader, page->photometric == PHOTOMETRIC_CIELAB ? IO_SIGNED_LAB
                                                                                  : IO_OFFSET_LAB);
}

static climg_status read_pixels(tiff_file *file, const tiff_page *page)
{
    const climg_type stored = stored_type(page), converted = model_type(file->tiff, page);
    if (stored != CLIMG_TYPE_NONE) {
        const bool has_band = page->extra && !page->has_alpha;
        IO_TRY(accept_page(file, page,
                           has_band ? CLIMG_RGBX : io_layout_for(page->colors + page->has_alpha),
                           stored));
        return io_tiff_read_samples(file, page);
    }
    if (converted != CLIMG_TYPE_NONE)
        return read_model(file, page, converted);
    return can_render(file->tiff, page) ? read_rendered(file, page)
                                        : refuse_samples(file->reader, page);
}

/* A page that is linked to counts even if the file is cut before it. */
static int count_pages(TIFF *tiff, int read)
{
    const int least = read + (TIFFLastDirectory(tiff) ? 1 : 2);
    const int counted = (int)TIFFNumberOfDirectories(tiff);
    return counted > least ? counted : least;
}

static climg_status read_page(tiff_file *file)
{
    io_reader *reader = file->reader;
    const int wanted = reader->params.page;
    if (wanted != 0 && !TIFFSetDirectory(file->tiff, (tdir_t)wanted)) {
        if (file->ran_out || file->problem[0])
            return io_tiff_explain(file);
        return IO_FAIL(reader, CLIMG_ERROR_ARGUMENT, "page is %d, but the pages are 0 to %u",
                       wanted, TIFFNumberOfDirectories(file->tiff) - 1);
    }
    if (file->ran_out) /* libtiff skips a tag that it cannot read, such as the palette */
        return io_tiff_explain(file);
    file->problem[0] = '\0';

    tiff_page page = describe(file->tiff);
    page.holds_indexes = reader->params.indexed && page.photometric == PHOTOMETRIC_PALETTE;
    reader->holds_indexes = page.holds_indexes;
    IO_TRY(check_page(file, &page));
    if (!reader->params.ignore_orientation)
        reader->orientation = page.orientation;
    IO_TRY(io_tiff_read_metadata(file, &page));
    IO_TRY(read_pixels(file, &page));
    reader->metadata.pages = count_pages(file->tiff, wanted);
    return CLIMG_OK;
}

climg_status io_read_tiff(io_reader *reader)
{
    tiff_file file = { .reader = reader };
    if (!io_tiff_open(&file, "rm"))
        return io_tiff_explain(&file);
    const climg_status status = read_page(&file);
    TIFFClose(file.tiff);
    return status;
}
