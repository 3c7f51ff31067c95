/* The header of a YUV4MPEG2 stream: a line of tags, each a letter and its value. */
#ifndef CLIMG_CLI_Y4M_H
#define CLIMG_CLI_Y4M_H

#include "catalog/steps/step.h"

#define Y4M_MAGIC "YUV4MPEG2 "
#define Y4M_FRAME "FRAME"

enum { Y4M_LINE_BYTES = 1024 };

typedef struct y4m_header {
    climg_desc desc;
    video_tags tags;
    int rate[2], aspect[2]; /* frames and seconds, and a pixel's width and height; 0 is unknown */
    char scan;              /* p, t or b: progressive, or which field is first; else unknown */
    bool is_pal_dv;         /* chroma lies at the top left, which climg takes as left */
} y4m_header;

/* tags is what follows the magic, without the newline. It is cut up. */
outcome y4m_parse(char *tags, y4m_header *out);

/* The layout in which a stream holds the same samples. Fails if there is none. */
outcome y4m_layout_for(climg_desc desc, climg_layout *out);

/* The whole line, for a header that has such a layout. */
void y4m_format(const y4m_header *header, char line[Y4M_LINE_BYTES]);

#endif
