/* What a work-item remembers of the rows in a small window: take_row adds the next one, after
   which result_lane gives the window that ends there. */

#define ROW_LANES ((LANE_SPAN + SIZE - 1) * LANES)

#if SELF(RULE) == RULE_MEDIAN

typedef struct {
    lane_t rows[SIZE][ROW_LANES];
} history;

INLINE void take_row(const frame *f, const lane_t *row, history *past)
{
    UNROLLED (j, SIZE)
        UNROLLED_FOR (int k = 0; k < ROW_LANES; k++)
            past->rows[j][k] = j < SIZE - 1 ? past->rows[j + 1][k] : row[k];
}

INLINE lane_t result_lane(const frame *f, const history *past, int k)
{
    lane_t taps[SIZE * SIZE];
    UNROLLED_FOR (int t = 0; t < SIZE * SIZE; t++)
        taps[t] = past->rows[t / SIZE][k + t % SIZE * LANES];
    return whole(f, taps);
}

#else

/* Keeps the compiler from putting a sum off, which would hold both its terms in registers. */
INLINE lane_t settled(lane_t lane)
{
#if HAS_PTX && SELF(RULE) == RULE_WEIGHTED
    __asm__ volatile("" : "+f"(lane));
#endif
    return lane;
}

/* so_far[j] is the window that has just taken in its line j. */
typedef struct {
    lane_t so_far[SIZE][SPAN_LANES];
} history;

INLINE void take_row(const frame *f, const lane_t *row, history *past)
{
    EACH_SPAN_LANE (k) {
        lane_t taps[SIZE];
        UNROLLED (i, SIZE)
            taps[i] = row[k + i * LANES];
#if SEPARABLE
        taps[0] = across(f, taps);
#endif
        UNROLLED_FOR (int j = SIZE - 1; j >= 0; j--)
            past->so_far[j][k] = settled(add_line(f, j > 0 ? past->so_far[j - 1][k] : 0, j, taps));
    }
}

#define result_lane(f, past, k) (past)->so_far[SIZE - 1][k]

#endif
