#ifndef CLIMG_IO_PERMISSIONS_H
#define CLIMG_IO_PERMISSIONS_H

#include <stdbool.h>
#include <sys/stat.h>

/* Gives a new file the owner, mode, ACL and other extended attributes of the one at path, as far as
   the file system and this user can. False, with errno, if that would change who may use it. */
bool io_copy_permissions(const char *path, const struct stat *old, int file);

#endif
