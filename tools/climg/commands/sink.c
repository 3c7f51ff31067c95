#include "sink.h"

#include "files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

outcome sink_choose(sink *out, const char *path, bool is_stream)
{
    *out = (sink){ .path = path };
    if (strcmp(path, "-") == 0) {
        if (isatty(STDOUT_FILENO))
            return misuse("'-' writes raw samples, and standard output is a terminal; redirect it");
        out->kind = SINK_STDOUT;
        return SUCCEEDED;
    }
    if (strcmp(path, "/dev/null") == 0) {
        out->kind = SINK_NOWHERE;
        return SUCCEEDED;
    }
    if (is_stream && is_raw_file(path))
        out->kind = SINK_FRAME_FILE;
    return check_writable_format(path);
}

static outcome write_frame(sink *s, const climg_image *image)
{
    const size_t bytes = climg_desc_bytes(climg_image_desc(image));
    if (!s->frame)
        s->frame = malloc(bytes);
    if (!s->frame)
        return failure("out of memory for a frame of %zu bytes", bytes);
    TRY(checked(climg_download(image, s->frame, 0, bytes)));
    if (s->kind == SINK_NOWHERE)
        return SUCCEEDED;
    if (s->kind == SINK_STDOUT) {
        fwrite(s->frame, 1, bytes, stdout);
        return flushed(stdout); /* a live reader gets each frame as soon as it exists */
    }
    if (!s->file)
        TRY(checked(climg_file_create(s->path, &s->file)));
    return checked(climg_file_write(s->file, s->frame, bytes));
}

outcome sink_write(sink *s, const climg_image *image, const climg_save_params *params)
{
    if (s->kind == SINK_PICTURE)
        return checked(climg_save(image, s->path, params));
    return write_frame(s, image);
}

outcome sink_close(sink *s, outcome work)
{
    if (s->file && work == SUCCEEDED)
        work = checked(climg_file_commit(s->file));
    climg_file_release(s->file);
    free(s->frame);
    return work;
}
