/* The arithmetic of a bilinear demosaic. Integer means are exact, and are rounded once. */
#pragma once
#include "lib/border.cl"

#if IS_FLOAT

/* Quartered first, so that no sum overflows. */
typedef float term_t;
#define to_term(v) (to_float(v) * 0.25f)
#define mean_of(count, sum) from_float((sum) * ((count) == 2 ? 2.0f : 1.0f))

#else

#if TYPE_IS(u8) && IS_NATIVE_CPU
typedef ushort term_t;
#else
typedef uint term_t;
#endif

#define BIAS (TYPE_IS(s16) ? 32768 : 0)
#define to_term(v) ((term_t)((v) + BIAS))

/* count is 2 or 4. */
INLINE sample_t mean_of(int count, term_t sum)
{
#if HAS_PTX
    /* The bits of a denormal are an integer, so scaling one is a rounding shift. */
    float mean;
    __asm__("mul.rn.f32 %0, %1, %2;" : "=f"(mean) : "f"(as_float(sum)), "f"(1.0f / count));
    return as_uint(mean) - BIAS;
#else
    const int shift = count / 2;
    return ((term_t)(sum + (shift - 1) + (sum >> shift & 1)) >> shift) - BIAS;
#endif
}

#endif

INLINE bool row_holds_first_channel(const frame *f, int y)
{
    return ((y ^ PARAMS->y) & 1) == 0;
}

INLINE bool is_green_at(const frame *f, int x, int y)
{
    return (x ^ PARAMS->x ^ y ^ PARAMS->y) & 1;
}

/* Each row points at the pixel's left neighbour. */
INLINE void demosaic_pixel(const sample_t *above, const sample_t *row, const sample_t *below,
                           bool is_green, bool holds_first_channel, sample_t *out)
{
    term_t columns[3];
    UNROLLED (i, 3)
        columns[i] = to_term(above[i]) + to_term(below[i]);
    const term_t sides = to_term(row[0]) + to_term(row[2]);
    const sample_t own = row[1], across = mean_of(2, sides), down = mean_of(2, columns[1]);
    const sample_t cross = mean_of(4, sides + columns[1]);
    const sample_t corners = mean_of(4, columns[0] + columns[2]);

    const sample_t of_this_row = is_green ? across : own, of_next_row = is_green ? down : corners;
    out[0] = holds_first_channel ? of_this_row : of_next_row;
    out[1] = is_green ? own : cross;
    out[2] = holds_first_channel ? of_next_row : of_this_row;
#if CHANNELS == 4
    out[3] = WHITE;
#endif
}
