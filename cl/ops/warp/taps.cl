/* What the warp walkers share, whichever way they locate: telling where a point's taps lie, and
   sampling near and past the edge. */
#pragma once
#include "lib/bordered.cl"
#include "lib/linear.cl"
#include "ops/warp/cubic.cl"

#define TAPS SELF(TAPS)
#define TAPS_BEFORE (TAPS / 4)
#define FRACTION_BITS (TAPS == 1 ? 0 : TAPS == 2 ? WEIGHT_BITS : CUBIC_BITS)
#define IS_AFFINE (SELF(MAP) == MAP_AFFINE || SELF(MAP) == MAP_AFFINE_LIST)

#if IS_AFFINE
INLINE affine_map map_of_item(const frame *f)
{
#if SELF(MAP) == MAP_AFFINE_LIST
    return READ_AFFINE_MAP(TABLE, ITEM);
#else
    return PARAMS->map;
#endif
}
#endif

/* Whether every tap is in the source, with `margin` pixels to spare on the left and right. */
INLINE bool is_inside(const frame *f, point p, int margin)
{
    const int columns = SOURCE_WIDTH - (TAPS - 1) - 2 * margin, rows = SOURCE_HEIGHT - (TAPS - 1);
    return (uint)(p.x.index - TAPS_BEFORE - margin) < (uint)(columns > 0 ? columns : 0) &
           (uint)(p.y.index - TAPS_BEFORE) < (uint)(rows > 0 ? rows : 0);
}

/* A bit for each side of the source past which all taps lie. */
INLINE int sides_beyond(const frame *f, point p)
{
    return (p.x.index < -(TAPS / 2)) | (p.x.index >= SOURCE_WIDTH + TAPS_BEFORE) << 1 |
           (p.y.index < -(TAPS / 2)) << 2 | (p.y.index >= SOURCE_HEIGHT + TAPS_BEFORE) << 3;
}

/* Out there a constant border is its value exactly, and what the keep border samples is unused. */
INLINE bool is_flat_beyond(const frame *f)
{
    return PARAMS->border == BORDER_CONSTANT || PARAMS->border == BORDER_KEEP;
}

/* No border has a pixel for such a point, so it takes the constant's value. */
INLINE bool is_nowhere(point p)
{
    return !IS_AFFINE && (p.x.index < NOWHERE / 2 || p.y.index < NOWHERE / 2);
}

INLINE int tap_border(const frame *f)
{
    return PARAMS->border == BORDER_KEEP ? BORDER_REPLICATE : PARAMS->border;
}

INLINE void border_value(const frame *f, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = from_bits(PARAMS->value.channel[c]);
}

/* TAPS pixels of a row, where -1 for the row or a column stands for the border's value. */
INLINE void read_taps(const frame *f, const int *columns, int y, sample_t *out)
{
    UNROLLED (k, TAPS) {
        if ((columns[k] | y) >= 0)
            A(at)(f, columns[k], y, out + k * CHANNELS);
        else
            border_value(f, out + k * CHANNELS);
    }
}

INLINE void sample_anywhere(const frame *f, point p, sample_t *out)
{
    if ((is_flat_beyond(f) && sides_beyond(f, p)) || is_nowhere(p)) {
        border_value(f, out);
        return;
    }
    int columns[TAPS];
    UNROLLED (k, TAPS)
        columns[k] = border_index(p.x.index - TAPS_BEFORE + k, SOURCE_WIDTH, tap_border(f));
#if TAPS == 4
    cubic_t across[4], down[4], sums[LANES] = { 0 };
    cubic_weights(p.x.fraction, across);
    cubic_weights(p.y.fraction, down);
    ROLLED_FOR (int y = p.y.index - 1; y < p.y.index + 3; y++) {
        sample_t row[4 * CHANNELS];
        read_taps(f, columns, border_index(y, SOURCE_HEIGHT, tap_border(f)), row);
        cubic_add_row(row, across, down[0], sums);
        down[0] = down[1], down[1] = down[2], down[2] = down[3];
    }
    cubic_finish(sums, p, out);
#elif TAPS == 2
    sample_t rows[2][2 * CHANNELS];
    UNROLLED (r, 2)
        read_taps(f, columns, border_index(p.y.index + r, SOURCE_HEIGHT, tap_border(f)), rows[r]);
    blend_pixels(rows[0], rows[1], p.x.fraction, p.y.fraction, out);
#else
    read_taps(f, columns, border_index(p.y.index, SOURCE_HEIGHT, tap_border(f)), out);
#endif
}

/* taps[r] holds the TAPS pixels of row r. */
INLINE void blend_taps(const sample_t (*taps)[TAPS * CHANNELS], point p, sample_t *out)
{
#if TAPS == 4
    cubic_t across[4], down[4], sums[LANES];
    cubic_weights(p.x.fraction, across);
    cubic_weights(p.y.fraction, down);
    EACH_LANE (l)
        sums[l] = 0;
    UNROLLED (r, 4)
        cubic_add_row(taps[r], across, down[r], sums);
    cubic_finish(sums, p, out);
#elif TAPS == 2
    blend_pixels(taps[0], taps[1], p.x.fraction, p.y.fraction, out);
#else
    EACH_CHANNEL (c)
        out[c] = taps[0][c];
#endif
}
