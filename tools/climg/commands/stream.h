/* Frames that come one after another: bare samples on standard input, or y4m there or in a file. */
#ifndef CLIMG_CLI_STREAM_H
#define CLIMG_CLI_STREAM_H

#include "y4m.h"

#include <climg/io.h>

#include <stdio.h>

typedef struct stream {
    FILE *file; /* NULL if the input is no stream */
    const char *name;
    bool is_y4m;
    y4m_header header; /* for bare samples, only its desc */
    long long frames;  /* begun so far */
    void *frame;
} stream;

/* Reads no further than the header, and needs no device. Close *out whatever the outcome. */
outcome stream_open(stream *out, const char *path, const climg_load_params *load);

/* Also true after an error, which stream_read then reports. */
bool stream_has_more(stream *self);

/* dst has the header's description. */
outcome stream_read(stream *self, climg_image *dst);

void stream_close(stream *self);

#endif
