/* filter_down: one result row's weighted sum of a stretch of source rows, in loops that vectorise.
 */
#pragma once
#include "lib/lanes.cl"
#include "ops/resample/axis.cl"
#include "ops/resample/cpu_window.cl"
#include "skeletons/cpu/lib.cl"

/* A fused source keeps its last few lines, which the next result row mostly needs again. */
#define HELD_LINES (A(IS_PLAIN) ? 1 : 8)

typedef struct {
    sample_t lines[HELD_LINES][WINDOW * CHANNELS] ALIGNED;
    int rows[HELD_LINES];
    int left, length;
} stretch;

INLINE void stretch_open(stretch *s, int left, int length)
{
    s->left = left;
    s->length = length;
    UNROLLED_FOR (int i = 0; i < HELD_LINES; i++)
        s->rows[i] = -1;
}

INLINE A(line_t) stretch_line(const frame *f, stretch *s, int row)
{
#if A(IS_PLAIN)
    return A(line)(f, s->left, row, s->length, 0);
#else
    const int slot = row % HELD_LINES;
    if (s->rows[slot] != row)
        A(copy_line)(f, s->left, row, s->length, s->lines[slot]);
    s->rows[slot] = row;
    return s->lines[slot];
#endif
}

#if SELF(HAS_ALPHA)

INLINE float8 lanes_at(A(line_t) line, long i)
{
    line += 4 * i;
    const float4 v =
        (float4)(to_float(line[0]), to_float(line[1]), to_float(line[2]), to_float(line[3]));
    return (float8)(v, TIMES_ALPHA(v, v.w));
}

INLINE void filter_down(const frame *f, stretch *s, const axis *down, int y, float *out)
{
    float8 *sums = (float8 *)out, lost[WINDOW];
    for (long i = 0; i < s->length; i++)
        sums[i] = lost[i] = 0.0f;
    ROLLED_FOR (int k = 0; k < down->taps; k++) {
        const A(line_t) line = stretch_line(f, s, down->firsts[y] + k);
        const float weight = down->weights[k * down->count + y];
        if (down->taps <= MOST_PLAIN_TAPS)
            SCALAR_FOR (long i = 0; i < s->length; i++)
                sums[i] += WEIGHED(lanes_at(line, i), weight);
        else
            for (long i = 0; i < s->length; i++)
                ADD_WITHOUT_LOSS(float8, sums[i], lost[i], WEIGHED(lanes_at(line, i), weight));
    }
}

#else

INLINE void add_lines(const A(line_t) *lines, const float *weights, int count, bool is_first,
                      long length, float *sums)
{
    VECTOR_FOR (long i = 0; i < length; i++) {
        float sum = WEIGHED(to_float(lines[0][i]), weights[0]);
        sum = is_first ? sum : sums[i] + sum;
        UNROLLED_FOR (int k = 1; k < count; k++)
            sum += WEIGHED(to_float(lines[k][i]), weights[k]);
        sums[i] = sum;
    }
}

INLINE void filter_down(const frame *f, stretch *s, const axis *down, int y, float *sums)
{
    const long length = s->length * CHANNELS;
    const int at_once = down->taps <= MOST_PLAIN_TAPS ? 4 : 1;
    float lost[WINDOW * CHANNELS] ALIGNED;
    if (at_once == 1)
        for (long i = 0; i < length; i++)
            sums[i] = lost[i] = 0.0f;
    ROLLED_FOR (int done = 0; done < down->taps; done += at_once) {
        const int count = min(down->taps - done, at_once);
        A(line_t) lines[4];
        float weights[4];
        ROLLED_FOR (int k = 0; k < 4; k++) {
            lines[k] = k < count ? stretch_line(f, s, down->firsts[y] + done + k) : lines[0];
            weights[k] = k < count ? down->weights[(done + k) * down->count + y] : 0.0f;
        }
        if (at_once == 1)
            VECTOR_FOR (long i = 0; i < length; i++)
                ADD_WITHOUT_LOSS(float, sums[i], lost[i],
                                 WEIGHED(to_float(lines[0][i]), weights[0]));
        else if (count > 2)
            add_lines(lines, weights, 4, done == 0, length, sums);
        else
            add_lines(lines, weights, 2, done == 0, length, sums);
    }
}

#endif
