/* filter_inside: a piece of a stored source that is clear of its rows' ends, filtered down. The
   loads of several taps are in flight together. */
#pragma once
#include "ops/resample/gpu_piece.cl"

#define TAPS_AT_ONCE (SAMPLE_BYTES == 4 || !HAS_MANY_REGISTERS ? 2 : 4)
#define EACH_TAP(k, body) UNROLLED_UP_TO (k, TAPS_AT_ONCE, 4, body)
#define PIECE_WORDS (PIECE_BYTES / 4)

typedef struct {
    uint words[PIECE_WORDS + 1], skew;
    float weight;
} loaded_tap;

INLINE void load_tap(global const uchar *from, bool aligned, loaded_tap *out)
{
    out->skew = aligned || SAMPLE_BYTES == 4 ? 0 : (uint)(size_t)from & 3;
    if (aligned)
        load_aligned(from, PIECE_BYTES, out->words);
    else
        load_units(from - out->skew, PIECE_BYTES + (SAMPLE_BYTES < 4) * 4, 4, out->words);
}

INLINE uint tap_word(const loaded_tap *self, bool aligned, int i)
{
    if (aligned || SAMPLE_BYTES == 4)
        return self->words[i];
    return funnel(self->words[i], self->words[i + 1], 8 * self->skew);
}

#if TYPE_IS(u8)

/* These weights are multiples of 2^-14, so integers give the same sums. Floats from 512 to 1024 lie
   2^-14 apart, which converts both ways with an addition. */
typedef uint sum_t;
#define NO_SUM as_uint(640.0f)
#define value_of_sum(sum) (as_float(sum) - 640.0f)

INLINE uint weight_bits(const loaded_tap *self)
{
    return as_uint(self->weight + 768.0f);
}

INLINE void add_two_taps(const loaded_tap *taps, bool aligned, uint *sums)
{
#if HAS_PTX
    const uint pair = permuted(weight_bits(taps), weight_bits(taps + 1), 0x5410);
    UNROLLED (two, 4) {
        const int k = 2 * two;
        const uint bytes = permuted(tap_word(taps, aligned, k / 4),
                                    tap_word(taps + 1, aligned, k / 4), k % 4 ? 0x7362 : 0x5140);
        __asm__("dp2a.lo.s32.u32 %0, %1, %2, %0;" : "+r"(sums[k]) : "r"(pair), "r"(bytes));
        __asm__("dp2a.hi.s32.u32 %0, %1, %2, %0;" : "+r"(sums[k + 1]) : "r"(pair), "r"(bytes));
    }
#else
    UNROLLED (t, 2) {
        const int weight = (short)weight_bits(taps + t);
        UNROLLED (k, 8)
            sums[k] += weight * (int)(tap_word(taps + t, aligned, k / 4) >> k % 4 * 8 & 0xff);
    }
#endif
}

#else

typedef float sum_t;
#define NO_SUM 0.0f
#define value_of_sum(sum) (sum)

INLINE void add_two_taps(const loaded_tap *taps, bool aligned, float *sums)
{
    UNROLLED (t, 2) {
        uint words[PIECE_WORDS];
        UNROLLED_UP_TO (i, PIECE_WORDS, 4)
            words[i] = tap_word(taps + t, aligned, i);
        UNROLLED (k, 4)
            sums[k] += WEIGHED(to_float(from_bits(field(words, k, SAMPLE_BYTES))), taps[t].weight);
    }
}

#endif

/* `aligned` is a constant. A tap past the last has a weight of 0. */
INLINE void filter_inside(const frame *f, const axis *down, bool aligned, int start, int y,
                          float (*out)[PIECE])
{
    global const uchar *column = (global const uchar *)(A(row)(f, 0) + start);
    global const uchar *from[DEPTH];
    global const float *weight[DEPTH];
    sum_t sums[DEPTH][PIECE];
    EACH_ROW (r) {
        const int row = min((uint)(y + r), (uint)down->count - 1);
        from[r] = advanced(column, down->firsts[row], A(step)(f));
        weight[r] = advanced(down->weights, row, sizeof(float));
        EACH_PIECE_LANE (k)
            sums[r][k] = NO_SUM;
    }
    ROLLED_FOR (int left = down->taps; left > 0; left -= TAPS_AT_ONCE) {
        loaded_tap taps[DEPTH][TAPS_AT_ONCE] = { 0 };
        EACH_TAP (k)
            EACH_ROW (r) {
                if (k == 0 || k < left) {
                    load_tap(from[r], aligned, &taps[r][k]);
                    taps[r][k].weight = *weight[r];
                }
                from[r] += (uint)A(step)(f);
                weight[r] += (uint)down->count;
            }
        EACH_TAP (k)
            if (k % 2 == 0 && (k == 0 || k < left))
                EACH_ROW (r)
                    add_two_taps(&taps[r][k], aligned, sums[r]);
    }
    EACH_ROW (r)
        EACH_PIECE_LANE (k)
            out[r][k] = value_of_sum(sums[r][k]);
}
