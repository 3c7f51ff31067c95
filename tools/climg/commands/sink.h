/* Where the results of run and new go. Standard output ("-") and .y4m, .raw and .yuv files take any
   number of frames, /dev/null drops them, and every other file takes one. */
#ifndef CLIMG_CLI_SINK_H
#define CLIMG_CLI_SINK_H

#include "y4m.h"

#include <climg/io.h>

#include <stdbool.h>

typedef enum sink_kind { SINK_PICTURE, SINK_STDOUT, SINK_FRAME_FILE, SINK_NOWHERE } sink_kind;

typedef struct sink {
    const char *path;
    sink_kind kind;
    climg_file *file; /* of frames */
    void *frame;

    bool is_y4m, has_begun;
    y4m_header header;   /* set all but its desc before the first frame */
    climg_image *planar; /* a frame in the layout that y4m takes, if that is another */
} sink;

/* Checks the path, and touches no file. is_stream says that several frames may come, all of one
   description, and pipes_y4m that standard output takes y4m. */
outcome sink_choose(sink *out, const char *path, bool is_stream, bool pipes_y4m);

outcome sink_write(sink *s, const climg_image *image, const climg_save_params *params);

/* Puts a frame file in place if the work succeeded, and otherwise removes it. Returns work, or its
   own failure. */
outcome sink_close(sink *s, outcome work);

#endif
