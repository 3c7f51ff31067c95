#pragma once
#include "ops/resize/axis.cl"

/* A tap of weight 0 repeats the first, which keeps it inside the source. */
INLINE void sample_at(const frame *f, tap x, tap y, sample_t *out)
{
#if SELF(LINEAR)
    sample_t taps[2][2 * CHANNELS];
    UNROLLED (k, 4)
        A(at)(f, x.index + (k % 2 && x.weight != 0), y.index + (k / 2 && y.weight != 0),
              taps[k / 2] + k % 2 * CHANNELS);
    blend_pixels(taps[0], taps[1], x.weight, y.weight, out);
#else
    A(at)(f, x.index, y.index, out);
#endif
}

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    axis across, down;
    make_axes(f, &across, &down);
    sample_at(f, tap_of(&across, x), tap_of(&down, y), out);
}
