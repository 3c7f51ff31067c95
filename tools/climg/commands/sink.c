#include "sink.h"

#include "files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

outcome sink_choose(sink *out, const char *path, bool is_stream, bool pipes_y4m)
{
    *out = (sink){ .path = path };
    if (strcmp(path, "-") == 0) {
        if (isatty(STDOUT_FILENO))
            return misuse("'-' writes frames, and standard output is a terminal; redirect it");
        out->kind = SINK_STDOUT;
        out->is_y4m = pipes_y4m;
        return SUCCEEDED;
    }
    if (strcmp(path, "/dev/null") == 0) {
        out->kind = SINK_NOWHERE;
        return SUCCEEDED;
    }
    out->is_y4m = is_y4m_file(path);
    if (out->is_y4m || (is_stream && is_raw_file(path)))
        out->kind = SINK_FRAME_FILE;
    return out->is_y4m ? SUCCEEDED : check_writable_format(path);
}

static outcome put(sink *s, const void *bytes, size_t size)
{
    if (s->kind == SINK_STDOUT) {
        fwrite(bytes, 1, size, stdout);
        return flushed(stdout); /* a live reader gets each frame as soon as it exists */
    }
    if (!s->file)
        TRY(checked(climg_file_create(s->path, &s->file)));
    return checked(climg_file_write(s->file, bytes, size));
}

static outcome begin_y4m(sink *s, const climg_image *first)
{
    const climg_desc given = climg_image_desc(first);
    s->header.desc = given;
    TRY(y4m_layout_for(given, &s->header.desc.layout));
    if (s->header.desc.layout != given.layout)
        TRY(checked(
            climg_image_create_desc(climg_image_context(first), s->header.desc, &s->planar)));
    char line[Y4M_LINE_BYTES];
    y4m_format(&s->header, line);
    s->has_begun = true;
    return put(s, line, strlen(line));
}

static outcome write_frame(sink *s, const climg_image *image)
{
    if (s->is_y4m && !s->has_begun)
        TRY(begin_y4m(s, image));
    if (s->planar) {
        TRY(checked(climg_convert_color(image, s->planar, NULL)));
        image = s->planar;
    }
    const size_t bytes = climg_desc_bytes(climg_image_desc(image));
    if (!s->frame)
        s->frame = malloc(bytes);
    if (!s->frame)
        return failure("out of memory for a frame of %zu bytes", bytes);
    TRY(checked(climg_download(image, s->frame, 0, bytes)));
    if (s->kind == SINK_NOWHERE)
        return SUCCEEDED;
    if (s->is_y4m)
        TRY(put(s, Y4M_FRAME "\n", strlen(Y4M_FRAME "\n")));
    return put(s, s->frame, bytes);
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
    climg_image_release(s->planar);
    free(s->frame);
    return work;
}
