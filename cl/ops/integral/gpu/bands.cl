/* A group walks along a band, a stretch at a time. Work-items sum their columns down from the
   band's top, which is the second input, and then learn from each other what lies to their left. */
#include "ops/integral/gpu/band.cl"

/* A line is a channel of a row. Its lanes are summed in squads, and then the squads are. */
#define LINES (ROWS * A(CHANNELS))
#define SQUAD (GROUP_WIDTH < 16 ? GROUP_WIDTH : 16)
#define SQUADS (GROUP_WIDTH / SQUAD)

/* The spare places keep squads and lines out of each other's memory banks. */
typedef struct {
    sum_t lanes[LINES * SQUADS][SQUAD + 1], squads[LINES][SQUADS + 1];
} stretch;
#define SHARED_T stretch

/* Replaces each number by the sum of `before` and the earlier ones, and returns the sum of all. */
INLINE sum_t scan(local sum_t *numbers, int count, sum_t before)
{
    UNROLLED_UP_TO (i, count, 16) {
        const sum_t own = numbers[i];
        numbers[i] = before;
        before += own;
    }
    return before;
}

/* A line's last place among the squads carries its sum to the next stretch. */
INLINE void scan_lines(local stretch *shared, bool is_first)
{
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int i = get_local_id(0); i < LINES * SQUADS; i += GROUP_WIDTH)
        shared->squads[i / SQUADS][i % SQUADS] = scan(shared->lanes[i], SQUAD, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    ROLLED_FOR (int i = get_local_id(0); i < LINES; i += GROUP_WIDTH)
        shared->squads[i][SQUADS] =
            scan(shared->squads[i], SQUADS, is_first ? 0 : shared->squads[i][SQUADS]);
    barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void walk(const frame *f, local stretch *shared, int unused_x, int top)
{
    DECLARE_DIGITS(digits, C);
    const int lane = get_local_id(0), squad = lane / SQUAD, place = lane % SQUAD;
    global const column_t *tops = (global const column_t *)B(row)(f, top / ROWS);
    ROLLED_FOR (int left = 0; left < SOURCE_WIDTH; left += GROUP_WIDTH * SPAN) {
        const int x = left + lane * SPAN;
        band_span span;
        load_band(f, x, top, &span);
        column_t columns[SPAN_SAMPLES], kept[ROWS][SPAN_SAMPLES];
        EACH_COLUMN (k)
            columns[k] = tops[(x < SOURCE_WIDTH ? x : 0) * A(CHANNELS) + k];
        UNROLLED (r, ROWS) {
            add_row(span.words[r], digits, columns);
            EACH_COLUMN (k)
                kept[r][k] = columns[k];
            EACH_SOURCE_CHANNEL (c) {
                sum_t sum = 0;
                UNROLLED (i, SPAN)
                    sum += columns[i * A(CHANNELS) + c];
                shared->lanes[(r * A(CHANNELS) + c) * SQUADS + squad][place] = sum;
            }
        }
        scan_lines(shared, left == 0);
        UNROLLED (r, ROWS) {
            uint words[SPAN_SAMPLES];
            EACH_SOURCE_CHANNEL (c) {
                const int line = r * A(CHANNELS) + c;
                sum_t sum =
                    shared->squads[line][squad] + shared->lanes[line * SQUADS + squad][place];
                UNROLLED (i, SPAN) {
                    sum += kept[r][i * A(CHANNELS) + c];
                    words[i * A(CHANNELS) + c] = result_bits(sum, digits[c]);
                }
            }
            if (top + r < SOURCE_HEIGHT && x < SOURCE_WIDTH)
                store_run(dst_row(f, 0, top + r), SOURCE_WIDTH * A(CHANNELS), x * A(CHANNELS),
                          SPAN_SAMPLES, words);
        }
    }
}
