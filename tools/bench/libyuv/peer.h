/* What the libyuv functions of each family share. */
#ifndef BENCH_LIBYUV_PEER_H
#define BENCH_LIBYUV_PEER_H

#include "host_frame.h"

#include <libyuv.h>

/* One stripe of a job's first operand, and the same stripe of its output. */
typedef struct libyuv_call {
    const bench_job *job;
    host_frame src, dst;
    uint8_t
        *spare; /* room for SPARE_ROWS rows of dst's width in four bytes, for a way of two steps */
} libyuv_call;

enum { SPARE_ROWS = 8 };

/* One way to do a job, which returns libyuv's status. A name may appear several times. */
typedef struct libyuv_way {
    const char *name;
    int (*run)(const libyuv_call *call);
} libyuv_way;

/* Each table ends with a way whose name is NULL. */
extern const libyuv_way video_libyuv[], frames_libyuv[];

/* Pieces of argument lists. */
#define PLANE(frame, p) (frame).planes[p], (frame).steps[p]
#define WIDE_PLANE(frame, p) (uint16_t *)(frame).planes[p], (frame).steps[p] / 2
#define TWO_PLANES(frame) PLANE(frame, 0), PLANE(frame, 1)
#define THREE_PLANES(frame) TWO_PLANES(frame), PLANE(frame, 2)
#define SIZE_OF(frame) (frame).desc.width, (frame).desc.height

#endif
