/* The job of annotating a frame, as climg's row and the peers' must agree on it. */
#ifndef BENCH_ANNOTATE_H
#define BENCH_ANNOTATE_H

#include "rows/settings.h"

CLIMG_BEGIN_DECLS

/* The operands. The first five are those of frame-to-tensor. */
enum { FRAME, TENSOR, RGB, RESIZED, PADDED, LOGO, BLURRED, FACE_MASK, SMALL, PREVIEW };

enum { FACE_COUNT = 8, BLUR_SIGMA = 4, BLUR_RADIUS = 3 * BLUR_SIGMA };
enum { BOX_COUNT = 20, BOX_THICKNESS = 4 };
enum { LOGO_X = 1600, LOGO_Y = 40, LOGO_WIDTH = 256, LOGO_HEIGHT = 128 };
enum { PREVIEW_WIDTH = 640, PREVIEW_HEIGHT = 360 };

/* These move and change size on every frame. They split no chroma sample. Faces keep clear of each
   other and of the edges, while boxes overlap, so their order matters. */
climg_rect face_rect(int frame, int index);
climg_drawn_box found_box(const bench_job *job, int frame, int index);

/* The taps of a plane's blur, whose chroma has half the sigma. Returns the radius. */
int blur_taps(int plane, float taps[2 * BLUR_RADIUS + 1]);

/* A logo's effect on a sample: it becomes old * kept + added. */
typedef struct logo_effect {
    double kept, added;
} logo_effect;

/* (x, y) is in the logo, and for chroma the first pixel of a block. */
logo_effect logo_at(const bench_operand *logo, climg_type frame_type, int x, int y, int channel);

/* The sides of an outline. */
static inline climg_rect box_side(const climg_drawn_box *box, int side)
{
    climg_rect rect = box->rect;
    if (side < 2) {
        rect.y += side * (rect.height - box->thickness);
        rect.height = box->thickness;
    } else {
        rect.x += (side - 2) * (rect.width - box->thickness);
        rect.width = box->thickness;
    }
    return rect;
}

/* The chain of frame-to-tensor, from a frame of the job's size that is already its first operand.
 */
void plan_letterbox(bench_job *job);

CLIMG_END_DECLS

#endif
