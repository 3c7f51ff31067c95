/* A new file that takes the place of a path only once it is complete. */
#ifndef CLIMG_IO_REPLACE_H
#define CLIMG_IO_REPLACE_H

#include "report.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct io_replacement {
    io_subject subject;
    FILE *file;
    bool replaces;            /* an earlier file is at stake */
    char target[PATH_MAX];    /* the path, past any links */
    char temporary[PATH_MAX]; /* empty if the path is a pipe or a device, which is written itself */
    struct io_replacement *next;
} io_replacement;

/* Opens r->file for subject.path. A visible name suits a file that is long in the making. Call
   io_replacement_end whatever the outcome, and do not move *r until then. */
climg_status io_replacement_begin(io_replacement *r, bool visible);
climg_status io_replacement_commit(io_replacement *r);

/* Removes the new file, unless it was committed. */
void io_replacement_end(io_replacement *r);

#endif
