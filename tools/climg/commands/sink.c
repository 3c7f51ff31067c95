#include "sink.h"

#include "files.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

outcome sink_choose(sink *out, const char *path, bool is_stream)
{
    *out = (sink){ .path = path };
    if (strcmp(path, "-") == 0) {
        if (isatty(STDOUT_FILENO))
            return misuse("'-' writes raw samples, and standard output is a terminal; redirect it");
        *out = (sink){ .path = "standard output", .kind = SINK_STDOUT, .stream = stdout };
        return SUCCEEDED;
    }
    if (strcmp(path, "/dev/null") == 0) {
        out->kind = SINK_NOWHERE;
        return SUCCEEDED;
    }
    const char *extension = extension_of(path);
    if (is_stream && (strcasecmp(extension, ".raw") == 0 || strcasecmp(extension, ".yuv") == 0))
        out->kind = SINK_FRAME_FILE;
    return check_writable_format(path);
}

static outcome write_failure(const sink *s)
{
    return failure("cannot write to %s: %s", s->path, strerror(errno));
}

/* Best effort: some file systems have no modes, and only root may give a file away. */
static bool copy_permissions(FILE *file, const struct stat *old)
{
    const bool owner_kept = fchown(fileno(file), old->st_uid, old->st_gid) == 0;
    return fchmod(fileno(file), old->st_mode & 0777) == 0 && owner_kept;
}

static const char *volatile unfinished_path;

/* An interrupted stream leaves the earlier file, and nothing beside it. */
static void abandon(int number)
{
    if (unfinished_path)
        unlink(unfinished_path);
    signal(number, SIG_DFL);
    raise(number);
}

static void abandon_on(int number)
{
    if (signal(number, abandon) == SIG_IGN)
        signal(number, SIG_IGN);
}

/* As with climg_save, a link stays, and the file that it leads to keeps its permissions. */
static outcome open_frame_file(sink *s)
{
    struct stat old;
    const bool exists = stat(s->path, &old) == 0;
    if (exists ? !S_ISREG(old.st_mode) : lstat(s->path, &old) == 0) {
        /* A named pipe, or a link to nothing yet, has no contents to protect. */
        s->stream = fopen(s->path, "wb");
        return s->stream ? SUCCEEDED : write_failure(s);
    }
    if (exists && access(s->path, W_OK) != 0)
        return write_failure(s);
    s->replaced = exists ? realpath(s->path, NULL) : NULL;
    if (exists && !s->replaced)
        return write_failure(s);

    snprintf(s->unfinished, sizeof s->unfinished, "%s.%ld.part", exists ? s->replaced : s->path,
             (long)getpid());
    s->stream = fopen(s->unfinished, "wbx");
    if (!s->stream)
        return write_failure(s);
    unfinished_path = s->unfinished;
    abandon_on(SIGINT);
    abandon_on(SIGTERM);
    if (exists)
        (void)copy_permissions(s->stream, &old);
    return SUCCEEDED;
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

    if (!s->stream)
        TRY(open_frame_file(s));
    /* A live reader gets each frame as soon as it exists. */
    if (fwrite(s->frame, 1, bytes, s->stream) != bytes || fflush(s->stream) != 0)
        return write_failure(s);
    return SUCCEEDED;
}

outcome sink_write(sink *s, const climg_image *image, const climg_save_params *params)
{
    if (s->kind == SINK_PICTURE)
        return checked(climg_save(image, s->path, params));
    return write_frame(s, image);
}

static outcome close_frame_file(sink *s, outcome work)
{
    /* Only when an earlier file is at stake is it worth waiting for the disk. */
    if (work == SUCCEEDED && s->replaced && fsync(fileno(s->stream)) != 0)
        work = write_failure(s);
    if (fclose(s->stream) != 0 && work == SUCCEEDED)
        work = write_failure(s);
    if (!*s->unfinished)
        return work;
    if (work == SUCCEEDED && rename(s->unfinished, s->replaced ? s->replaced : s->path) != 0)
        work = write_failure(s);
    if (work != SUCCEEDED)
        remove(s->unfinished);
    unfinished_path = NULL;
    return work;
}

outcome sink_close(sink *s, outcome work)
{
    if (s->kind == SINK_FRAME_FILE && s->stream)
        work = close_frame_file(s, work);
    free(s->frame);
    free(s->replaced);
    return work;
}
