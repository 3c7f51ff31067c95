/* Writes WebP through libwebp. */
#include "metadata.h"

#include <webp/encode.h>
#include <webp/mux.h>

#include <stdlib.h>

static bool configure(const io_writer *writer, WebPConfig *config)
{
    const int quality = writer->params.quality;
    if (!WebPConfigInit(config))
        return false;
    config->exact = 1; /* colours under transparent pixels are kept */
    if (quality == 100 || (quality == 0 && !writer->metadata.lossy))
        return WebPConfigLosslessPreset(config, 1); /* higher efforts take far longer */
    config->quality = (float)(quality ? quality : IO_DEFAULT_QUALITY);
    return true;
}

static bool import_pixels(const io_writer *writer, WebPPicture *picture)
{
    uint8_t *pixels = io_gather_rows(writer);
    picture->width = writer->picture.desc.width;
    picture->height = writer->picture.desc.height;
    picture->use_argb = 1;
    const bool imported =
        pixels && (writer->channels == 4 ? WebPPictureImportRGBA : WebPPictureImportRGB)(
                      picture, pixels, (int)writer->row_bytes);
    free(pixels);
    return imported;
}

static climg_status encode(io_writer *writer, WebPMemoryWriter *out)
{
    WebPConfig config;
    WebPPicture picture;
    if (!configure(writer, &config) || !WebPPictureInit(&picture))
        return IO_FAIL(writer, CLIMG_ERROR_UNSUPPORTED, "libwebp does not match its headers");
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = out;
    const bool encoded = import_pixels(writer, &picture) && WebPEncode(&config, &picture);
    const WebPEncodingError error = picture.error_code;
    WebPPictureFree(&picture);
    if (error == VP8_ENC_ERROR_PARTITION0_OVERFLOW || error == VP8_ENC_ERROR_PARTITION_OVERFLOW)
        return IO_FAIL(writer, CLIMG_ERROR_LIMIT,
                       "the picture is past lossy WebP's limit of detail; use quality 100");
    return encoded ? CLIMG_OK : IO_FAIL_NO_MEMORY(writer);
}

static bool add_chunk(WebPMux *mux, const char *name, const void *data, size_t bytes)
{
    return !data || WebPMuxSetChunk(mux, name, &(WebPData){ data, bytes }, 0) == WEBP_MUX_OK;
}

static bool add_metadata(WebPMux *mux, const climg_metadata *metadata)
{
    bool added = add_chunk(mux, "ICCP", metadata->icc, metadata->icc_bytes) &&
                 add_chunk(mux, "EXIF", metadata->exif, metadata->exif_bytes);
    for (io_note note = { 0 }; added && io_next_note(metadata, &note);) {
        if (note.kind == io_le32((const uint8_t *)"XMP "))
            added = add_chunk(mux, "XMP ", note.data, note.bytes);
    }
    return added;
}

static climg_status assemble(io_writer *writer, const WebPData *encoded)
{
    WebPMux *mux = WebPMuxCreate(encoded, 0);
    WebPData file = { 0 };
    const bool assembled =
        mux && add_metadata(mux, &writer->metadata) && WebPMuxAssemble(mux, &file) == WEBP_MUX_OK;
    if (assembled)
        (void)io_put(writer, file.bytes, file.size);
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    return assembled ? CLIMG_OK : IO_FAIL_NO_MEMORY(writer);
}

climg_status io_write_webp(io_writer *writer)
{
    WebPMemoryWriter encoded;
    WebPMemoryWriterInit(&encoded);
    climg_status status = encode(writer, &encoded);
    if (status == CLIMG_OK)
        status = assemble(writer, &(WebPData){ encoded.mem, encoded.size });
    WebPMemoryWriterClear(&encoded);
    return status;
}
