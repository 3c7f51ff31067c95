/* The public calls that write a file piece by piece. */
#include "replace.h"

#include <stdlib.h>
#include <string.h>

struct climg_file {
    io_replacement replacement;
    char path[];
};

climg_status climg_file_create(const char *path, climg_file **out)
{
    const io_call job = { { __func__, path } };
    IO_REQUIRE_NOT_NULL(&job, out);
    *out = NULL;
    IO_REQUIRE_NOT_NULL(&job, path);
    const size_t bytes = strlen(path) + 1;
    climg_file *file = calloc(1, sizeof *file + bytes);
    if (!file)
        return IO_FAIL_NO_MEMORY(&job);
    file->replacement.subject = (io_subject){ __func__, memcpy(file->path, path, bytes) };
    const climg_status status = io_replacement_begin(&file->replacement, true);
    if (status == CLIMG_OK)
        *out = file;
    else
        climg_file_release(file);
    return status;
}

static climg_status resume(climg_file *file, const char *name)
{
    const io_call job = { { name, file ? file->path : NULL } };
    IO_REQUIRE_NOT_NULL(&job, file);
    IO_REQUIRE(&job, file->replacement.file, "the file was committed, or a write to it failed");
    file->replacement.subject = job.subject;
    return CLIMG_OK;
}

climg_status climg_file_write(climg_file *file, const void *data, size_t bytes)
{
    IO_TRY(resume(file, __func__));
    io_replacement *r = &file->replacement;
    IO_REQUIRE_NOT_NULL(r, data);
    /* The reader of a pipe gets each piece as soon as it exists. */
    if (fwrite(data, 1, bytes, r->file) == bytes && fflush(r->file) == 0)
        return CLIMG_OK;
    const climg_status status = IO_FAIL_ERRNO(r, "cannot write");
    io_replacement_end(r);
    return status;
}

climg_status climg_file_commit(climg_file *file)
{
    IO_TRY(resume(file, __func__));
    return io_replacement_commit(&file->replacement);
}

void climg_file_release(climg_file *file)
{
    if (file)
        io_replacement_end(&file->replacement);
    free(file);
}
