/* What a work-item remembers of the rows in a small window: take_row adds the next one, after
   which result_lanes gives the windows that end there. A row's windows start at pixel `first` of
   its words. */
#pragma once
#include "ops/filter/gpu/lanes.cl"

#define ROW_LANES ((LANE_SPAN + SIZE - 1) * LANES)

#define PACKS_HISTORY (SELF(RULE) == RULE_MEDIAN && SIZE > 3 && !HAS_MANY_REGISTERS)

#if PACKS_HISTORY
#include "ops/filter/gpu/history_packed.cl"
#elif SELF(RULE) == RULE_MEDIAN

typedef struct {
    lane_t rows[SIZE][ROW_LANES];
} history;

INLINE void take_row(const frame *f, const uint *words, int first, history *past)
{
    UNROLLED_UP_TO (j, SIZE - 1, 4)
        UNROLLED_UP_TO (k, ROW_LANES, 64)
            past->rows[j][k] = past->rows[j + 1][k];
    unpack_lanes(words, first, SIZE - 1, past->rows[SIZE - 1]);
}

INLINE lane_t median_at(const frame *f, const history *past, int k)
{
    lane_t taps[SIZE * SIZE];
    UNROLLED (j, SIZE)
        UNROLLED (i, SIZE)
            taps[j * SIZE + i] = past->rows[j][k + i * LANES];
    return whole(f, taps);
}

INLINE void result_lanes(const frame *f, history *past, lane_t *out)
{
    EACH_SPAN_LANE (k)
        out[k] = median_at(f, past, k);
}

#else

/* Keeps the compiler from putting a sum off, which would hold both its terms in registers. */
INLINE lane_t settled(lane_t lane)
{
#if HAS_PTX && SELF(RULE) == RULE_WEIGHTED
    __asm__ volatile("" : "+f"(lane));
#elif defined(__AMDGCN__)
    __asm__ volatile("" : "+v"(lane));
#endif
    return lane;
}

/* so_far[j] is the window that has just taken in its line j. */
typedef struct {
    lane_t so_far[SIZE][SPAN_LANES];
} history;

INLINE void take_lane(const frame *f, const lane_t *row, int k, history *past)
{
    lane_t taps[SIZE];
    UNROLLED (i, SIZE)
        taps[i] = row[k + i * LANES];
#if SEPARABLE
    taps[0] = across(f, taps);
#endif
    UNROLLED (from_last, SIZE) {
        const int j = SIZE - 1 - from_last;
        past->so_far[j][k] = settled(add_line(f, j > 0 ? past->so_far[j - 1][k] : 0, j, taps));
    }
}

INLINE void take_row(const frame *f, const uint *words, int first, history *past)
{
    lane_t row[ROW_LANES];
    unpack_lanes(words, first, SIZE - 1, row);
    EACH_SPAN_LANE (k)
        take_lane(f, row, k, past);
}

INLINE void result_lanes(const frame *f, history *past, lane_t *out)
{
    EACH_SPAN_LANE (k)
        out[k] = past->so_far[SIZE - 1][k];
}

#endif
