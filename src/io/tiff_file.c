#include "tiff_file.h"

#include <errno.h>
#include <string.h>

static tmsize_t read_bytes(thandle_t handle, void *out, tmsize_t bytes)
{
    tiff_file *file = handle;
    size_t got = 0;
    if (file->reader && file->position < file->reader->source.size)
        got = io_source_read(&file->reader->source, (size_t)file->position, out, (size_t)bytes);
    file->position += got;
    file->ran_out |= got < (size_t)bytes;
    return (tmsize_t)got;
}

static tmsize_t write_bytes(thandle_t handle, void *data, tmsize_t bytes)
{
    tiff_file *file = handle;
    io_writer *writer = file->writer;
    if (fseeko(writer->file, (off_t)file->position, SEEK_SET) != 0 && !writer->error)
        writer->error = errno;
    if (!io_put(writer, data, (size_t)bytes))
        return 0;
    file->position += (uint64_t)bytes;
    if (file->position > file->written)
        file->written = file->position;
    return bytes;
}

static toff_t get_size(thandle_t handle)
{
    const tiff_file *file = handle;
    return file->reader ? file->reader->source.size : file->written;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
    tiff_file *file = handle;
    if (whence != SEEK_SET)
        offset += whence == SEEK_CUR ? file->position : get_size(handle);
    file->position = offset;
    return offset;
}

static int leave_open(thandle_t handle)
{
    (void)handle;
    return 0;
}

__attribute__((format(printf, 4, 0))) static int
on_error(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments)
{
    (void)tiff;
    (void)module;
    tiff_file *file = handle;
    if (!file->problem[0])
        (void)vsnprintf(file->problem, sizeof file->problem, format, arguments);
    return 1;
}

/* The fax, JPEG and PackBits codecs only warn about damage, and fill in the rest. */
__attribute__((format(printf, 4, 0))) static int
on_warning(TIFF *tiff, void *handle, const char *module, const char *format, va_list arguments)
{
    (void)tiff;
    (void)module;
    tiff_file *file = handle;
    char text[sizeof file->problem];
    (void)vsnprintf(text, sizeof text, format, arguments);
    const bool only_unusual =
        strstr(text, "ld-style") || strstr(text, "JPEG strip") || strstr(text, "extraneous bytes");
    if (file->decoding && !only_unusual && !file->problem[0])
        memcpy(file->problem, text, sizeof text);
    return 1;
}

bool io_tiff_open(tiff_file *file, const char *mode)
{
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options)
        return false;
    TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, file);
    TIFFOpenOptionsSetWarningHandlerExtR(options, on_warning, file);
    file->tiff = TIFFClientOpenExt("TIFF", mode, file, read_bytes, write_bytes, seek, leave_open,
                                   get_size, NULL, NULL, options);
    TIFFOpenOptionsFree(options);
    return file->tiff != NULL;
}

climg_status io_tiff_explain(tiff_file *file)
{
    if (file->ran_out)
        return io_cut_short(file->reader);
    return io_damaged(file->reader, file->problem[0] ? file->problem : "libtiff cannot decode it");
}
