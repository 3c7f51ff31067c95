/* Fourier transforms of a few lines at once, in place. The forward one leaves frequencies out of
   order, and the inverse takes them so, which is all that a product needs. Whatever the team and
   the number of lines, each point meets the same operations in the same order. */
#pragma once
#include "ops/match/team.cl"

/* .lo is the real part and .hi the imaginary: of eight lines in vectors, or else of one. */
#if SELF(IN_VECTORS)
typedef float16 complex_t;
#define VECTOR_BITS 3
#else
typedef float2 complex_t;
#define VECTOR_BITS 0
#endif

/* The table holds exp(-2 pi i k / 2^TURN_BITS). */
#define TURN_BITS 11

/* Point p of line l is number (p << lane_bits) + l. Gaps keep a GPU's strides off one bank. */
#define GAP_BITS (IS_GPU_SKELETON ? 4 : 30)
typedef struct {
    complex_t points[SELF(POINTS) + (SELF(POINTS) >> GAP_BITS)];
} team_memory;
#define POINT(index) (shared->points[(index) + (IS_GPU_SKELETON ? (index) >> GAP_BITS : 0)])

#define job_count(f) PARAMS->jobs

#define TIMES(a, re, im) ((complex_t)((a).lo * (re) - (a).hi * (im), (a).lo * (im) + (a).hi * (re)))

INLINE complex_t turned(const frame *f, complex_t a, int turn, bool backwards)
{
    const float2 w = ((global const float2 *)TABLE)[turn];
    return TIMES(a, w.x, backwards ? -w.y : w.y);
}

/* Splits each run of 2^bits points into four, or backwards joins them. */
INLINE void radix_4(const frame *f, TEAM_SPACE team_memory *shared, int count, int bits,
                    int lane_bits, bool backwards)
{
    const int stride = 1 << (bits - 2 + lane_bits);
    ROLLED_FOR (int n = MEMBER; n < count / 4; n += TEAM_SIZE) {
        const int within = n & (stride - 1), at = 4 * n - 3 * within;
        const int turn = within >> lane_bits << (TURN_BITS - bits);
        complex_t a = POINT(at), b = POINT(at + stride);
        complex_t c = POINT(at + 2 * stride), d = POINT(at + 3 * stride);
        if (backwards) {
            b = turned(f, b, turn, true);
            c = turned(f, c, 2 * turn, true);
            d = turned(f, d, 3 * turn, true);
        }
        const complex_t even = a + c, odd = b + d, across = a - c, down = backwards ? d - b : b - d;
        a = even + odd, c = even - odd;
        b = (complex_t)(across.lo + down.hi, across.hi - down.lo);
        d = (complex_t)(across.lo - down.hi, across.hi + down.lo);
        if (!backwards) {
            b = turned(f, b, turn, false);
            c = turned(f, c, 2 * turn, false);
            d = turned(f, d, 3 * turn, false);
        }
        POINT(at) = a, POINT(at + stride) = b;
        POINT(at + 2 * stride) = c, POINT(at + 3 * stride) = d;
    }
    meet();
}

/* The step that an odd power of two has left over. Others pass no points. */
INLINE void radix_2(TEAM_SPACE team_memory *shared, int count, int lane_bits)
{
    const int stride = 1 << lane_bits;
    ROLLED_FOR (int n = MEMBER; n < count / 2; n += TEAM_SIZE) {
        const int at = 2 * n - (n & (stride - 1));
        const complex_t a = POINT(at), b = POINT(at + stride);
        POINT(at) = a + b, POINT(at + stride) = a - b;
    }
    meet();
}

/* Each of 2^lane_bits lines has 2^bits points. The team meets before and after. */
INLINE void transform(const frame *f, TEAM_SPACE team_memory *shared, int bits, int lane_bits)
{
    const int count = 1 << (bits + lane_bits);
    meet();
    ROLLED_FOR (int run = bits; run >= 2; run -= 2)
        radix_4(f, shared, count, run, lane_bits, false);
    radix_2(shared, bits & 1 ? count : 0, lane_bits);
}

/* It multiplies by 2^bits. */
INLINE void transform_back(const frame *f, TEAM_SPACE team_memory *shared, int bits, int lane_bits)
{
    const int count = 1 << (bits + lane_bits);
    meet();
    radix_2(shared, bits & 1 ? count : 0, lane_bits);
    ROLLED_FOR (int run = 2 + (bits & 1); run <= bits; run += 2)
        radix_4(f, shared, count, run, lane_bits, true);
}
