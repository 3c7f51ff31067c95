/* Still WebP pictures, through libwebp. */
#include "metadata.h"

#include <webp/decode.h>
#include <webp/demux.h>

enum { LOSSY = 1 };

static climg_status explain(io_reader *reader, VP8StatusCode code)
{
    if (code == VP8_STATUS_OK)
        return CLIMG_OK;
    if (code == VP8_STATUS_OUT_OF_MEMORY)
        return IO_FAIL_NO_MEMORY(reader);
    return io_damaged(reader, "libwebp cannot decode it");
}

/* Points into the file. Empty if there is no such chunk. */
static WebPData find_chunk(const WebPDemuxer *chunks, const char *name)
{
    WebPChunkIterator found;
    const WebPData data =
        WebPDemuxGetChunk(chunks, name, 1, &found) ? found.chunk : (WebPData){ 0 };
    WebPDemuxReleaseChunkIterator(&found);
    return data;
}

static climg_status read_metadata(io_reader *reader)
{
    const WebPData data = { reader->source.data, reader->source.size };
    WebPDemuxer *chunks = WebPDemux(&data);
    if (!chunks)
        return io_damaged(reader, "its chunks do not add up");
    const WebPData icc = find_chunk(chunks, "ICCP"), exif = find_chunk(chunks, "EXIF");
    const WebPData xmp = find_chunk(chunks, "XMP ");
    WebPDemuxDelete(chunks);
    if (xmp.size)
        IO_TRY(io_keep_note(reader,
                            (io_note){ io_le32((const uint8_t *)"XMP "), xmp.bytes, xmp.size }));
    IO_TRY(io_read_exif(reader, exif.bytes, exif.size));
    return io_keep_profile(reader, icc.bytes, icc.size, IO_RGB);
}

climg_status io_read_webp(io_reader *reader)
{
    io_source *source = &reader->source;
    IO_TRY(io_need(reader, 8, io_le32(reader->head + 4))); /* the length of the RIFF chunk */
    IO_TRY(io_source_load(source));
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config))
        return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED, "libwebp does not match its headers");
    IO_TRY(explain(reader, WebPGetFeatures(source->data, source->size, &config.input)));
    if (config.input.has_animation)
        return io_unsupported(reader, "animated WebP");

    const io_claim claim = { (uint64_t)config.input.width, (uint64_t)config.input.height, 1 };
    IO_TRY(io_accept(reader, claim, config.input.has_alpha ? CLIMG_RGBA : CLIMG_RGB, CLIMG_U8));
    IO_TRY(read_metadata(reader));
    reader->metadata.lossy = config.input.format == LOSSY;
    IO_TRY(io_allocate(reader));
    const climg_picture *picture = &reader->picture;
    config.output.colorspace = config.input.has_alpha ? MODE_RGBA : MODE_RGB;
    config.output.is_external_memory = 1;
    config.output.u.RGBA =
        (WebPRGBABuffer){ picture->pixels, (int)(picture->bytes / claim.height), picture->bytes };
    return explain(reader, WebPDecode(source->data, source->size, &config));
}
