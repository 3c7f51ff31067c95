/* The tables of tone mapping. Light is in units of the target display's white. The twin is in
   cl/ops/tonemap/curves.cl. */
#ifndef CLIMG_OPS_TONEMAP_CURVES_H
#define CLIMG_OPS_TONEMAP_CURVES_H

#include <stdint.h>

enum { TARGET_NITS = 100, PQ_NITS = 10000 };

/* Tables of light split each octave, from 2^LOWEST_OCTAVE up, into 2^BITS equal pieces. */
enum {
    SIGNAL_PIECES = 1024,
    LOWEST_OCTAVE = -25,
    GAIN_OCTAVES = 32,
    GAIN_BITS = 5,
    LEVEL_BITS = 9
};

typedef struct tone_curves {
    /* A parabola for each run of 64 signals. A line would not do: at the edge of the gamut a
       difference of two lights is near 0, where the display's gamma is steepest. */
    float light[SIGNAL_PIECES][4];
    /* A line for each piece, by the low bits of the float. */
    float scene_gain[GAIN_OCTAVES << GAIN_BITS][2]; /* HLG's, from scene to display, by luminance */
    float knee_gain[GAIN_OCTAVES << GAIN_BITS][2];  /* by the brightest channel */
    uint8_t levels[-LOWEST_OCTAVE * (1 << LEVEL_BITS)];
} tone_curves;

typedef struct tone_source {
    double peak; /* in nits */
    int64_t is_hlg;
} tone_source;

/* A table_spec's fill, from a tone_source to tone_curves. */
void tone_curves_fill(const void *source, void *curves);

#endif
