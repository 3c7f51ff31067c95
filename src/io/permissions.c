#include "permissions.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

static const char acl_name[] = "system.posix_acl_access";

static bool copy_attribute(const char *path, const char *name, int file, char *value)
{
    const ssize_t bytes = getxattr(path, name, value, XATTR_SIZE_MAX);
    return bytes >= 0 && fsetxattr(file, name, value, (size_t)bytes, 0) == 0;
}

static bool copy_attributes(const char *path, int file)
{
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
    if (!names)
        return false;
    (void)fremovexattr(file, acl_name); /* one that it inherited from its folder */
    const ssize_t length = listxattr(path, names, XATTR_LIST_MAX);
    bool kept = true;
    for (ssize_t at = 0; kept && at < length; at += (ssize_t)strlen(names + at) + 1) {
        /* With an ACL, the mode's group bits are its mask, and alone they would grant too much. */
        kept = copy_attribute(path, names + at, file, names + XATTR_LIST_MAX) ||
               strcmp(names + at, acl_name) != 0;
    }
    const int error = errno;
    free(names);
    errno = error;
    return kept;
}
#else
static bool copy_attributes(const char *path, int file)
{
    (void)path, (void)file;
    return true;
}
#endif

bool io_copy_permissions(const char *path, const struct stat *old, int file)
{
    /* Only root may give a file away, but any member of its group may keep that. */
    const bool group_kept =
        fchown(file, old->st_uid, old->st_gid) == 0 || fchown(file, (uid_t)-1, old->st_gid) == 0;
    if (!copy_attributes(path, file))
        return false;
    /* Another group gets no more than everyone had. */
    const mode_t mode = old->st_mode & 0777, others = mode & 07;
    (void)fchmod(file, group_kept ? mode : mode & (0707 | others << 3)); /* FAT has no modes */
    return true;
}
