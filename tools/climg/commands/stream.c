#include "stream.h"

#include "files.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static outcome require_readable(const stream *self)
{
    return ferror(self->file) ? failure("cannot read %s: %s", self->name, strerror(errno))
                              : SUCCEEDED;
}

static bool takes_magic(FILE *file)
{
    char start[sizeof Y4M_MAGIC] = "";
    return fread(start, 1, sizeof start - 1, file) > 0 && strcmp(start, Y4M_MAGIC) == 0;
}

/* False if there is no newline before the stream or the room ends. */
static bool take_line(FILE *file, char line[Y4M_LINE_BYTES])
{
    line[0] = '\0';
    char *end = fgets(line, Y4M_LINE_BYTES, file) ? strchr(line, '\n') : NULL;
    if (end)
        *end = '\0';
    return end != NULL;
}

static outcome read_header(stream *self, size_t max_pixels)
{
    char line[Y4M_LINE_BYTES];
    self->is_y4m = true;
    if (!take_line(self->file, line)) {
        TRY(require_readable(self));
        return failure(feof(self->file) ? "%s is cut short in its y4m header"
                                        : "%s is damaged: its y4m header is no line of text",
                       self->name);
    }
    TRY(problem_about(self->name, y4m_parse(line, &self->header)));
    const climg_desc desc = self->header.desc;
    if ((uint64_t)desc.width * (uint64_t)desc.height > max_pixels)
        return failure("%s claims frames of %dx%d, past the limit of %zu pixels; see --max-pixels",
                       self->name, desc.width, desc.height, max_pixels);
    return SUCCEEDED;
}

/* What is read from a pipe cannot be put back for another reader, so there the name must say it. */
static outcome open_named(stream *self, const char *path, const climg_load_params *load)
{
    struct stat info;
    if (load->raw.width || stat(path, &info) != 0 || !(S_ISREG(info.st_mode) || is_y4m_file(path)))
        return SUCCEEDED;
    self->file = fopen(path, "rb");
    if (self->file && takes_magic(self->file))
        return read_header(self, load->max_pixels);
    stream_close(self);
    return S_ISFIFO(info.st_mode) ? failure("%s does not start as a y4m stream does", path)
                                  : SUCCEEDED;
}

outcome stream_open(stream *out, const char *path, const climg_load_params *load)
{
    *out = (stream){ .name = path, .header.desc = load->raw };
    if (strcmp(path, "-") != 0)
        return open_named(out, path, load);
    out->name = "standard input";
    out->file = stdin;
    if (load->raw.width)
        return SUCCEEDED;
    if (isatty(STDIN_FILENO) || !takes_magic(stdin))
        return misuse("standard input is no y4m stream (ffmpeg's -f yuv4mpegpipe); for raw frames, "
                      "'-' needs --raw WxH:LAYOUT");
    return read_header(out, load->max_pixels);
}

bool stream_has_more(stream *self)
{
    return ungetc(getc(self->file), self->file) != EOF || ferror(self->file);
}

/* The tags that may follow the word are ignored. */
static outcome read_marker(stream *self)
{
    char line[Y4M_LINE_BYTES];
    const bool is_whole = take_line(self->file, line);
    TRY(require_readable(self));
    if (!is_whole && feof(self->file))
        return failure("%s is cut short: it ends before the samples of frame %lld", self->name,
                       self->frames);
    line[strcspn(line, " ")] = '\0';
    if (!is_whole || strcmp(line, Y4M_FRAME) != 0)
        return failure("%s is damaged: frame %lld does not start with " Y4M_FRAME
                       ", so the frames may not have the size that the header gives, %dx%d",
                       self->name, self->frames, self->header.desc.width, self->header.desc.height);
    return SUCCEEDED;
}

outcome stream_read(stream *self, climg_image *dst)
{
    const climg_desc desc = self->header.desc;
    const size_t bytes = climg_desc_bytes(desc);
    if (!self->frame)
        self->frame = malloc(bytes);
    if (!self->frame)
        return failure("out of memory for a frame of %zu bytes", bytes);
    self->frames++;
    if (self->is_y4m)
        TRY(read_marker(self));
    const size_t got = fread(self->frame, 1, bytes, self->file);
    TRY(require_readable(self));
    if (got < bytes)
        return failure("%s is cut short: frame %lld has %zu bytes, and %dx%d %s %s takes %zu",
                       self->name, self->frames, got, desc.width, desc.height,
                       climg_layout_name(desc.layout), climg_type_name(desc.type), bytes);
    return checked(climg_upload(dst, self->frame, 0, bytes));
}

void stream_close(stream *self)
{
    if (self->file && self->file != stdin)
        fclose(self->file);
    free(self->frame);
    self->file = self->frame = NULL;
}
