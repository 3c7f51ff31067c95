/* The numbers that climg's rows and the peers' must agree on. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

#include "pixels.h"

#include <math.h>

enum { HISTOGRAM_BINS = 256 };

/* From source to destination, about the centre of both. */
static inline void turning_matrix(int width, int height, double degrees, double matrix[6])
{
    const double cosine = cos(degrees * atan(1.0) / 45), sine = sin(degrees * atan(1.0) / 45);
    const double x = (width - 1) / 2.0, y = (height - 1) / 2.0;
    const double rows[6] = { cosine, sine,   x - cosine * x - sine * y,
                             -sine,  cosine, y + sine * x - cosine * y };
    for (int i = 0; i < 6; i++)
        matrix[i] = rows[i];
}

/* The job's rotation about the centre, from the source to the destination. */
static inline void rotation_matrix(const bench_job *job, double matrix[6])
{
    turning_matrix(job->width, job->height, job->args.degrees, matrix);
}

static inline climg_scalar imagenet_mean(void)
{
    const climg_scalar mean = { { IMAGENET_MEAN, 0 } };
    return mean;
}

static inline climg_scalar imagenet_std(void)
{
    const climg_scalar deviation = { { IMAGENET_STD, 0 } };
    return deviation;
}

/* The letterbox of frame-to-tensor. */
enum { TENSOR_SIDE = 640, PICTURE_HEIGHT = 360, PICTURE_TOP = 140, LETTERBOX_GRAY = 114 };

enum { CROP_COUNT = 50, CROP_WIDTH = 64, CROP_HEIGHT = 128 };

/* A box of about a pedestrian's size in the job's frame, different for each frame. */
static inline climg_rect crop_rect(const bench_job *job, int frame, int index)
{
    const uint64_t bits = random_bits((uint64_t)frame * CROP_COUNT + (uint64_t)index);
    climg_rect rect;
    rect.width = 48 + (int)(bits & 127);
    rect.height = 96 + (int)(bits >> 8 & 255);
    rect.x = (int)(bits >> 16 & 0xffff) * (job->width - rect.width) >> 16;
    rect.y = (int)(bits >> 32 & 0xffff) * (job->height - rect.height) >> 16;
    return rect;
}

#endif
