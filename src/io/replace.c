/* Writes beside the target and renames, so that a failure never costs the earlier file. */
#include "replace.h"

#include "permissions.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Files are made, renamed and removed under the lock, so the list is exactly what is on the disk.
 */
static pthread_mutex_t unfinished_lock = PTHREAD_MUTEX_INITIALIZER;
static io_replacement *unfinished;
static bool abandoned;

void climg_abandon_writes(void)
{
    pthread_mutex_lock(&unfinished_lock);
    abandoned = true;
    for (; unfinished; unfinished = unfinished->next)
        (void)remove(unfinished->temporary);
    pthread_mutex_unlock(&unfinished_lock);
}

/* Replaces the last part of path by name, or all of it if name is absolute. */
static bool replace_name(char path[PATH_MAX], const char *name)
{
    const char *slash = strrchr(path, '/');
    const size_t kept = slash && name[0] != '/' ? (size_t)(slash - path) + 1 : 0;
    const size_t bytes = strlen(name) + 1;
    if (kept + bytes > PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    memcpy(path + kept, name, bytes);
    return true;
}

/* A link stays, and the file that it leads to, which need not exist yet, is replaced. */
static bool follow_links(const char *path, char target[PATH_MAX])
{
    enum { MAX_LINKS = 40 };
    target[0] = '\0';
    if (!replace_name(target, path))
        return false;
    for (int i = 0; i < MAX_LINKS; i++) {
        char link[PATH_MAX];
        const ssize_t length = readlink(target, link, sizeof link - 1);
        if (length < 0)
            return true;
        link[length] = '\0';
        if (!replace_name(target, link))
            return false;
    }
    errno = ELOOP;
    return false;
}

/* Unlike mkstemp, this gives the file the permissions that the umask allows. */
static FILE *open_unused_name(io_replacement *r, bool visible)
{
    static unsigned serial;
    FILE *file;
    do {
        char name[64];
        (void)snprintf(name, sizeof name, "%sclimg-%ld-%u.part", visible ? "" : ".", (long)getpid(),
                       serial++);
        memcpy(r->temporary, r->target, strlen(r->target) + 1);
        file = replace_name(r->temporary, name) ? fopen(r->temporary, "wbxe") : NULL;
    } while (!file && errno == EEXIST);
    return file;
}

static climg_status create_beside(io_replacement *r, bool visible)
{
    climg_status status = CLIMG_OK;
    pthread_mutex_lock(&unfinished_lock);
    errno = ECANCELED;
    r->file = abandoned ? NULL : open_unused_name(r, visible);
    if (r->file) {
        r->next = unfinished;
        unfinished = r;
    } else {
        status = IO_FAIL_ERRNO(r, "cannot create a file in its directory");
    }
    pthread_mutex_unlock(&unfinished_lock);
    return status;
}

/* False if it was not listed. */
static bool unlist(const io_replacement *r)
{
    for (io_replacement **link = &unfinished; *link; link = &(*link)->next) {
        if (*link == r) {
            *link = r->next;
            return true;
        }
    }
    return false;
}

climg_status io_replacement_begin(io_replacement *r, bool visible)
{
    const char *path = r->subject.path;
    struct stat old;
    const bool exists = stat(path, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) { /* a pipe or device has no contents to protect */
        r->file = fopen(path, "wbe");
        return r->file ? CLIMG_OK : IO_FAIL_ERRNO(r, "cannot write");
    }

    r->replaces = exists;
    if (!follow_links(path, r->target) || (exists && access(r->target, W_OK) != 0))
        return IO_FAIL_ERRNO(r, "cannot write");
    IO_TRY(create_beside(r, visible));
    if (exists && !io_copy_permissions(r->target, &old, fileno(r->file)))
        return IO_FAIL_ERRNO(r, "cannot give the new file the same access list");
    return CLIMG_OK;
}

static climg_status close_file(io_replacement *r)
{
    climg_status status = CLIMG_OK;
    /* Only when an earlier file is at stake is it worth waiting for the disk. */
    if (fflush(r->file) != 0 || (r->replaces && fsync(fileno(r->file)) != 0))
        status = IO_FAIL_ERRNO(r, "cannot write");
    if (fclose(r->file) != 0 && status == CLIMG_OK)
        status = IO_FAIL_ERRNO(r, "cannot write");
    r->file = NULL;
    return status;
}

climg_status io_replacement_commit(io_replacement *r)
{
    climg_status status = close_file(r);
    if (status != CLIMG_OK || !r->temporary[0])
        return status;
    pthread_mutex_lock(&unfinished_lock);
    errno = ECANCELED;
    if (abandoned || rename(r->temporary, r->target) != 0)
        status = IO_FAIL_ERRNO(r, "cannot put the new file in place");
    else
        unlist(r);
    pthread_mutex_unlock(&unfinished_lock);
    return status;
}

void io_replacement_end(io_replacement *r)
{
    if (r->file)
        (void)fclose(r->file);
    r->file = NULL;
    pthread_mutex_lock(&unfinished_lock);
    if (unlist(r))
        (void)remove(r->temporary);
    pthread_mutex_unlock(&unfinished_lock);
}
