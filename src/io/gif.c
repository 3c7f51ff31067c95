/* The first frame of a GIF, through giflib. */
#include "metadata.h"

#include <gif_lib.h>

#include <stdlib.h>
#include <string.h>

typedef struct gif {
    io_reader *reader;
    GifFileType *file;
    size_t position;
    bool ran_out;
    int transparent; /* an index, or NO_TRANSPARENT_COLOR */
} gif;

static int read_bytes(GifFileType *file, GifByteType *out, int bytes)
{
    gif *g = file->UserData;
    const size_t got = io_source_read(&g->reader->source, g->position, out, (size_t)bytes);
    g->position += got;
    g->ran_out |= got < (size_t)bytes;
    return (int)got;
}

static climg_status explain(gif *g, int error)
{
    if (g->ran_out)
        return io_cut_short(g->reader);
    if (error == D_GIF_ERR_NOT_ENOUGH_MEM)
        return IO_FAIL_NO_MEMORY(g->reader);
    if (error == D_GIF_ERR_EOF_TOO_SOON || error == D_GIF_ERR_IMAGE_DEFECT)
        return io_damaged(g->reader, "pixels are missing from its first frame");
    return io_damaged(g->reader, "giflib cannot decode it");
}

static climg_status check(gif *g, int result)
{
    return result == GIF_OK ? CLIMG_OK : explain(g, g->file->Error);
}

static climg_status read_extension(gif *g)
{
    int kind = 0;
    GifByteType *piece = NULL;
    GraphicsControlBlock control;
    IO_TRY(check(g, DGifGetExtension(g->file, &kind, &piece)));
    if (kind == GRAPHICS_EXT_FUNC_CODE && piece &&
        DGifExtensionToGCB(piece[0], piece + 1, &control) == GIF_OK)
        g->transparent = control.TransparentColor;
    while (piece)
        IO_TRY(check(g, DGifGetExtensionNext(g->file, &piece)));
    return CLIMG_OK;
}

static climg_status skip_frame(gif *g)
{
    GifByteType *piece = NULL;
    do
        IO_TRY(check(g, DGifGetCodeNext(g->file, &piece)));
    while (piece);
    return CLIMG_OK;
}

/* Colours that the palette lacks are black, and without one the indexes are grays. */
static void paint_row(const gif *g, const GifPixelType *indexes, uint8_t *rgba)
{
    const GifImageDesc *frame = &g->file->Image;
    const ColorMapObject *palette = frame->ColorMap ? frame->ColorMap : g->file->SColorMap;
    for (int x = 0; x < frame->Width; x++, rgba += 4) {
        GifColorType color = { indexes[x], indexes[x], indexes[x] };
        if (palette)
            color = indexes[x] < palette->ColorCount ? palette->Colors[indexes[x]]
                                                     : (GifColorType){ 0, 0, 0 };
        rgba[0] = color.Red;
        rgba[1] = color.Green;
        rgba[2] = color.Blue;
        rgba[3] = indexes[x] == g->transparent ? 0 : UINT8_MAX;
    }
}

static climg_status read_rows(gif *g, GifPixelType *indexes)
{
    static const int passes[][2] = { { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 } }; /* first row, step */
    const GifImageDesc *frame = &g->file->Image;
    const climg_picture *picture = &g->reader->picture;
    for (int pass = 0; pass < (frame->Interlace ? 4 : 1); pass++) {
        const int step = frame->Interlace ? passes[pass][1] : 1;
        for (int y = passes[pass][0]; y < frame->Height; y += step) {
            const size_t first =
                (size_t)(frame->Top + y) * (size_t)picture->desc.width + (size_t)frame->Left;
            IO_TRY(check(g, DGifGetLine(g->file, indexes, frame->Width)));
            if (g->reader->holds_indexes)
                memcpy((uint8_t *)picture->pixels + first, indexes, (size_t)frame->Width);
            else
                paint_row(g, indexes, (uint8_t *)picture->pixels + 4 * first);
        }
    }
    return CLIMG_OK;
}

static uint64_t larger(int a, int b)
{
    return (uint64_t)(a > b ? a : b);
}

/* As in a browser, the canvas grows to hold the frame, and around the frame it is transparent. */
static climg_status read_frame(gif *g)
{
    io_reader *reader = g->reader;
    const GifImageDesc *frame = &g->file->Image;
    if (frame->Width == 0 || frame->Height == 0)
        return io_damaged(reader, "its first frame is empty");
    const io_claim claim = { larger(g->file->SWidth, frame->Left + frame->Width),
                             larger(g->file->SHeight, frame->Top + frame->Height), 1 };
    reader->holds_indexes = reader->params.indexed;
    IO_TRY(io_accept(reader, claim, reader->holds_indexes ? CLIMG_GRAY : CLIMG_RGBA, CLIMG_U8));
    IO_TRY(io_allocate(reader));
    memset(reader->picture.pixels, reader->holds_indexes && g->transparent > 0 ? g->transparent : 0,
           reader->picture.bytes);

    GifPixelType *indexes = calloc((size_t)frame->Width, 1);
    const climg_status status = indexes ? read_rows(g, indexes) : IO_FAIL_NO_MEMORY(reader);
    free(indexes);
    if (status == CLIMG_OK)
        io_drop_uniform_alpha(&reader->picture, UINT8_MAX);
    return status;
}

static climg_status read_records(gif *g)
{
    int frames = 0;
    for (GifRecordType kind = UNDEFINED_RECORD_TYPE; kind != TERMINATE_RECORD_TYPE;) {
        if (DGifGetRecordType(g->file, &kind) != GIF_OK) {
            if (g->file->Error != D_GIF_ERR_WRONG_RECORD) /* which is a stray byte between them */
                return explain(g, g->file->Error);
        } else if (kind == EXTENSION_RECORD_TYPE) {
            IO_TRY(read_extension(g));
        } else if (kind == IMAGE_DESC_RECORD_TYPE) {
            IO_TRY(check(g, DGifGetImageHeader(g->file)));
            IO_TRY(frames++ == 0 ? read_frame(g) : skip_frame(g));
        }
    }
    g->reader->metadata.pages = frames;
    return frames ? CLIMG_OK : io_damaged(g->reader, "it has no frame");
}

climg_status io_read_gif(io_reader *reader)
{
    gif g = { .reader = reader, .transparent = NO_TRANSPARENT_COLOR };
    int error = 0;
    g.file = DGifOpen(&g, read_bytes, &error);
    if (!g.file)
        return explain(&g, error);
    /* A huge canvas is refused before any frame is looked for. */
    const io_claim canvas = { larger(g.file->SWidth, 1), larger(g.file->SHeight, 1), 1 };
    climg_status status = io_accept(reader, canvas, CLIMG_RGBA, CLIMG_U8);
    if (status == CLIMG_OK)
        status = read_records(&g);
    DGifCloseFile(g.file, &error);
    return status;
}
