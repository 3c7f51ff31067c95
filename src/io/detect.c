/* Tells a file's format from its first bytes. */
#include "optional.h"
#include "reader.h"

#include <string.h>

typedef struct signature {
    size_t offset;
    const char *bytes;
    size_t length;
} signature;

/* clang-format off */
#define AT(offset, literal) { (offset), (literal), sizeof(literal) - 1 }
/* clang-format on */
#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct format {
    const char *name;
    signature signature;
    climg_status (*read)(io_reader *);
    const char *library; /* that read needs; with neither, the format is known only by name */
} format;

/* The first match decides. */
static const format formats[] = {
    { "PNG", AT(0, "\x89PNG"), WITH_PNG(io_read_png), "libpng" },
    { "JPEG", AT(0, "\xff\xd8\xff"), WITH_JPEG(io_read_jpeg), "libjpeg" },
    { ".npy", AT(0, "\x93NUMPY"), io_read_npy, NULL },
    { "Canon raw (CR2)", AT(0, "II*\0\x10\0\0\0CR"), NULL, NULL },
    { "TIFF", AT(0, "II*\0"), WITH_TIFF(io_read_tiff), "libtiff" },
    { "TIFF", AT(0, "MM\0*"), WITH_TIFF(io_read_tiff), "libtiff" },
    { "TIFF", AT(0, "II+\0"), WITH_TIFF(io_read_tiff), "libtiff" },
    { "TIFF", AT(0, "MM\0+"), WITH_TIFF(io_read_tiff), "libtiff" },
    { "WebP", AT(8, "WEBP"), WITH_WEBP(io_read_webp), "libwebp" },
    { "GIF", AT(0, "GIF8"), WITH_GIF(io_read_gif), "giflib" },
    { "BMP", AT(0, "BM"), WITH_STB(io_read_bmp), "stb" },
    { "PNM", AT(0, "P1"), io_read_pnm, NULL },
    { "PNM", AT(0, "P2"), io_read_pnm, NULL },
    { "PNM", AT(0, "P3"), io_read_pnm, NULL },
    { "PNM", AT(0, "P4"), io_read_pnm, NULL },
    { "PNM", AT(0, "P5"), io_read_pnm, NULL },
    { "PNM", AT(0, "P6"), io_read_pnm, NULL },
    { "PAM", AT(0, "P7\n"), NULL, NULL },
    { "PFM", AT(0, "PF\n"), NULL, NULL },
    { "PFM", AT(0, "Pf\n"), NULL, NULL },
    { "AVIF", AT(4, "ftypavi"), NULL, NULL },
    { "HEIC", AT(4, "ftyphe"), NULL, NULL },
    { "HEIF (HEIC or AVIF)", AT(4, "ftypmif"), NULL, NULL },
    { "HEIF (HEIC or AVIF)", AT(4, "ftypmsf"), NULL, NULL },
    { "Canon raw (CR3)", AT(4, "ftypcrx"), NULL, NULL },
    { "MP4 or QuickTime video", AT(4, "ftyp"), NULL, NULL },
    { "Matroska or WebM video", AT(0, "\x1a\x45\xdf\xa3"), NULL, NULL },
    { "AVI video", AT(8, "AVI "), NULL, NULL },
    { "Y4M video", AT(0, "YUV4MPEG2"), NULL, NULL },
    { "JPEG XL", AT(0, "\xff\x0a"), NULL, NULL },
    { "JPEG XL", AT(4, "JXL "), NULL, NULL },
    { "JPEG 2000", AT(4, "jP  "), NULL, NULL },
    { "JPEG 2000", AT(0, "\xff\x4f\xff\x51"), NULL, NULL },
    { "OpenEXR", AT(0, "v/1\x01"), NULL, NULL },
    { "Radiance HDR", AT(0, "#?R"), NULL, NULL },
    { "Photoshop (PSD)", AT(0, "8BPS"), NULL, NULL },
    { "QOI", AT(0, "qoif"), NULL, NULL },
    { "DDS", AT(0, "DDS "), NULL, NULL },
    { "FITS", AT(0, "SIMPLE  ="), NULL, NULL },
    { "Fujifilm raw (RAF)", AT(0, "FUJIFILM"), NULL, NULL },
    { "ICO", AT(0, "\0\0\1\0"), NULL, NULL },
    { "PDF", AT(0, "%PDF"), NULL, NULL },
    { "SVG", AT(0, "<svg"), NULL, NULL },
    { "SVG or other XML", AT(0, "<?xml"), NULL, NULL },
    { "HTML", AT(0, "<!DOCTYPE html"), NULL, NULL },
    { "ZIP or .npz", AT(0, "PK\3\4"), NULL, NULL },
    { "gzip", AT(0, "\x1f\x8b\x08"), NULL, NULL },
};

static const format tga = { "TGA", { 0 }, WITH_STB(io_read_tga), "stb" };

/* TGA has no signature, only a header in which few values are allowed. */
static bool looks_like_tga(const uint8_t *head)
{
    const unsigned has_palette = head[1], kind = head[2] & ~8U, bits = head[16];
    if (has_palette > 1 || io_le16(head + 12) == 0 || io_le16(head + 14) == 0 || head[17] >> 6)
        return false;
    if (kind == 2)
        return bits == 15 || bits == 16 || bits == 24 || bits == 32;
    return (kind == 3 || (kind == 1 && has_palette)) && (bits == 8 || bits == 16);
}

static const format *detect(const io_reader *reader)
{
    for (size_t i = 0; i < COUNT(formats); i++) {
        const signature *wanted = &formats[i].signature;
        if (wanted->offset + wanted->length <= reader->source.size &&
            memcmp(reader->head + wanted->offset, wanted->bytes, wanted->length) == 0)
            return &formats[i];
    }
    return looks_like_tga(reader->head) ? &tga : NULL;
}

climg_status io_decode(io_reader *reader)
{
    if (reader->source.size == 0)
        return IO_FAIL(reader, CLIMG_ERROR_FORMAT, "the file is empty");
    const format *found = detect(reader);
    if (!found)
        return IO_FAIL(reader, CLIMG_ERROR_FORMAT,
                       "not an image in any format that climg knows; bare samples need their size "
                       "and layout stated (--raw WxH:LAYOUT, or params->raw)");

    reader->format = found->name;
    if (!found->read)
        return found->library ? io_not_built(&reader->subject, found->name, found->library)
                              : io_unsupported(reader, found->name);
    IO_REQUIRE(reader, reader->params.page == 0 || strcmp(found->name, "TIFF") == 0,
               "page is %d, but only a TIFF has pages, and this is %s", reader->params.page,
               found->name);
    return found->read(reader);
}
