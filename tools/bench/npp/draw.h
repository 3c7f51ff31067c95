/* Drawing on a frame of two planes, 8-bit or 16-bit, or on packed RGB. */
#ifndef BENCH_NPP_DRAW_H
#define BENCH_NPP_DRAW_H

#include "npp/peer.h"

/* The part of a plane under a rectangle of pixels, as one channel: chroma has U and V in turn. */
npp_image npp_plane_part(npp_image frame, int plane, climg_rect rect);

NppStatus npp_draw_box(const npp_call *call, npp_image dst, const climg_drawn_box *box);

/* Lays the job's operand `logo` over the frame. It uses four slots from MAX_OPERANDS on. */
NppStatus npp_overlay(const npp_call *call, int logo, npp_image frame, int x, int y);

#endif
