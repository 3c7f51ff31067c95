/* Gathers the samples of a TIFF from its strips or tiles, and its planes. */
#include "tiff_file.h"

#include <stdlib.h>
#include <string.h>

/* One row of a decoded strip or tile, and its place in the picture. */
typedef struct tiff_row {
    const uint8_t *in;
    uint8_t *out;
    size_t pixels;
    uint16_t plane;
} tiff_row;

/* Gray with alpha is widened to RGBA. */
static size_t count_channels(const tiff_page *page)
{
    if (!page->extra)
        return page->colors;
    return page->colors == 1 ? 4 : page->colors + 1U;
}

static size_t pixel_bytes(const tiff_page *page)
{
    return count_channels(page) * ((page->bits + 7U) / 8);
}

/* Copies every sample that the row holds for one of the picture's channels. */
static void copy_channel(const tiff_page *page, tiff_row row, size_t channel, size_t channels)
{
    const size_t sample =
        page->extra && channel == channels - 1 ? page->extra : channel % page->colors;
    const bool separate = page->planar == PLANARCONFIG_SEPARATE;
    if (separate && sample != row.plane)
        return;
    const size_t first = separate ? 0 : sample, step = separate ? 1 : page->samples;
    const size_t size = (page->bits + 7U) / 8;
    const unsigned flip = page->photometric == PHOTOMETRIC_MINISWHITE && channel < 3 ? 0xff : 0;
    if (page->bits < 8) {
        const unsigned scale = page->holds_indexes ? 1 : UINT8_MAX / ((1U << page->bits) - 1);
        for (size_t x = 0; x < row.pixels; x++)
            row.out[x * channels + channel] =
                (uint8_t)(io_packed_sample(row.in, first + x * step, page->bits) * scale ^ flip);
        return;
    }
    for (size_t byte = 0; byte < size; byte++) {
        for (size_t x = 0; x < row.pixels; x++)
            row.out[(x * channels + channel) * size + byte] =
                (uint8_t)(row.in[(first + x * step) * size + byte] ^ flip);
    }
}

static void copy_row(const tiff_page *page, tiff_row row, size_t channels)
{
    if (page->planar == PLANARCONFIG_CONTIG && page->samples == channels && page->bits >= 8 &&
        page->photometric != PHOTOMETRIC_MINISWHITE) {
        memcpy(row.out, row.in, row.pixels * channels * (page->bits / 8U));
        return;
    }
    for (size_t channel = 0; channel < channels; channel++)
        copy_channel(page, row, channel, channels);
}

static climg_status read_block(tiff_file *file, const tiff_page *page, uint8_t *block,
                               uint32_t left, uint32_t top, uint16_t plane)
{
    TIFF *tiff = file->tiff;
    const bool tiled = TIFFIsTiled(tiff);
    const tmsize_t got =
        tiled ? TIFFReadTile(tiff, block, left, top, 0, plane)
              : TIFFReadEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), block, -1);
    if (got < 0 || file->problem[0])
        return io_tiff_explain(file);

    const climg_picture *picture = &file->reader->picture;
    const size_t channels = count_channels(page), pixel = pixel_bytes(page);
    const size_t in_step = (size_t)(tiled ? TIFFTileRowSize(tiff) : TIFFScanlineSize(tiff));
    const size_t pixels =
        page->width - left < page->block_width ? page->width - left : page->block_width;
    for (size_t y = 0; y < page->block_height && top + y < page->height; y++) {
        uint8_t *out = (uint8_t *)picture->pixels + ((top + y) * page->width + left) * pixel;
        copy_row(page, (tiff_row){ block + y * in_step, out, pixels, plane }, channels);
    }
    return CLIMG_OK;
}

static climg_status read_blocks(tiff_file *file, const tiff_page *page, uint8_t *block)
{
    const uint16_t planes = page->planar == PLANARCONFIG_SEPARATE ? page->samples : 1;
    for (uint16_t plane = 0; plane < planes; plane++) {
        for (uint64_t top = 0; top < page->height; top += page->block_height) {
            for (uint64_t left = 0; left < page->width; left += page->block_width)
                IO_TRY(read_block(file, page, block, (uint32_t)left, (uint32_t)top, plane));
        }
    }
    return CLIMG_OK;
}

climg_status io_tiff_read_samples(tiff_file *file, const tiff_page *page)
{
    IO_TRY(io_allocate_stored(file->reader, pixel_bytes(page)));
    TIFF *tiff = file->tiff;
    uint8_t *block =
        calloc((size_t)(TIFFIsTiled(tiff) ? TIFFTileSize(tiff) : TIFFStripSize(tiff)), 1);
    if (!block)
        return IO_FAIL_NO_MEMORY(file->reader);
    const climg_status status = read_blocks(file, page, block);
    free(block);
    IO_TRY(status);
    if (file->reader->picture.desc.type == CLIMG_S32)
        IO_TRY(io_fit_integers(file->reader, page->bits / 8U,
                               page->sample_format == SAMPLEFORMAT_INT));
    else if (page->bits == 64)
        IO_TRY(io_narrow_doubles(file->reader));
    if (page->premultiplied)
        io_unpremultiply(&file->reader->picture, count_channels(page));
    return CLIMG_OK;
}
