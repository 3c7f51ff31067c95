/* The group filters a window of source columns down into local memory, then across into a tile of
   results, and emits that. Work-items take neighbouring lanes throughout, whatever the ratio. */
#include "ops/resample/axis.cl"
#include "ops/resample/gpu_down.cl"
#include "skeletons/gpu/tile.cl"

#if SELF(HAS_ALPHA)
typedef float result_t;
#define RESULT_BYTES 4
#define result_of(sum) (sum)
#else
typedef sample_t result_t;
#define RESULT_BYTES SAMPLE_BYTES
#define result_of sample_of_sum
#endif

#define TILE_LANES (TILE_WIDTH * LANES)
#define EACH_TILE_ROW(row, body) UNROLLED_UP_TO (row, TILE_HEIGHT, 16, body)

/* In lanes: enough for a tile that shrinks by a third, or else what memory allows. */
#define WINDOW_WANTED ((TILE_WIDTH * 3 / 2 + 6) * LANES + 2 * PIECE)
#define WINDOW_ALLOWED (7680 / TILE_HEIGHT - TILE_LANES * RESULT_BYTES / 4)
#define WINDOW ((WINDOW_WANTED < WINDOW_ALLOWED ? WINDOW_WANTED : WINDOW_ALLOWED) / PIECE * PIECE)
#define WINDOW_COLUMNS ((WINDOW - PIECE) / LANES)

typedef struct {
    float4 window[TILE_HEIGHT][WINDOW / 4];
    uint results[TILE_HEIGHT][TILE_LANES * RESULT_BYTES / 4];
} tile_memory;
#define SHARED_T tile_memory

/* A work-item takes its pieces one after another, and would wait for memory at each. */
INLINE void prefetch_window(const frame *f, const axis *down, int left, int length, int top)
{
#if HAS_PTX && A(IS_PLAIN)
    enum { LINE = 128, LINES = TILE_WIDTH * PIXEL_BYTES > 256 ? 8 : 4 };
    const int y = clamp(top, 0, down->count - 1);
    const int rows = source_length(down, y, min(TILE_HEIGHT, down->count - y));
    global const uchar *from =
        (global const uchar *)(A(row)(f, down->firsts[y]) + left * CHANNELS) +
        min((int)(LOCAL_INDEX % LINES * LINE), length * PIXEL_BYTES - 1);
    ROLLED_FOR (int row = LOCAL_INDEX / LINES; row < rows; row += GROUP_SIZE / LINES)
        __asm__ volatile("prefetch.global.L1 [%0];" ::"l"(advanced(from, row, A(step)(f))));
#endif
}

/* `length` source columns from `left` on. Gives the lane of the window at which they start. */
INLINE int fill_window(const frame *f, local tile_memory *shared, const axis *down, int left,
                       int length, int top)
{
    prefetch_window(f, down, left, length, top);
    const int skew = (uint)(left * LANES + skew_of_pieces(f)) % PIECE;
    const uint pieces = (uint)(skew + length * LANES + PIECE - 1) / PIECE;
    const uint inverse = inverse_of(pieces);
    ROLLED_FOR (uint i = LOCAL_INDEX; i < pieces * (TILE_HEIGHT / DEPTH); i += GROUP_SIZE) {
        const int band = quotient(i, inverse), piece = i - band * pieces;
        filter_piece(f, down, left * LANES - skew + piece * PIECE, top + band * DEPTH,
                     shared->window[band * DEPTH] + piece * (PIECE / 4), WINDOW / 4);
    }
    return skew;
}

/* Result columns that share a window. */
typedef struct {
    int x, count;
    int place;  /* of the first in the tile, in lanes */
    int origin; /* the window's lane for source column 0 */
} run;

/* `taps` is a constant for the usual filters. */
INLINE void filter_across(local tile_memory *shared, const axis *across, int taps, run r)
{
    ROLLED_FOR (uint lane = LOCAL_INDEX; lane < (uint)r.count * LANES; lane += GROUP_SIZE) {
        const int x = r.x + lane / LANES;
        local const float *from = (local const float *)shared->window +
                                  (r.origin + across->firsts[x] * LANES + (int)(lane % LANES));
        float sums[TILE_HEIGHT];
        EACH_TILE_ROW (row)
            sums[row] = WEIGHED(from[row * WINDOW], weight_of(across, 0, x));
        ORDERED_FOR (int tap = 1; tap < taps; tap++) {
            const float weight = weight_of(across, tap, x);
            EACH_TILE_ROW (row)
                sums[row] += WEIGHED(from[row * WINDOW + tap * LANES], weight);
        }
        EACH_TILE_ROW (row)
            ((local result_t *)shared->results[row])[r.place + lane] = result_of(sums[row]);
    }
}

/* For long sums. One that outlasts the window, which then starts `done` taps into it, is in a run
   of one pixel, so that each work-item has only that one to carry. */
INLINE void filter_far_across(local tile_memory *shared, const axis *across, run r, int done,
                              float2 *carried)
{
    ROLLED_FOR (uint i = LOCAL_INDEX; i < (uint)r.count * LANES * TILE_HEIGHT; i += GROUP_SIZE) {
        const int row = i % TILE_HEIGHT, lane = i / TILE_HEIGHT, x = r.x + lane / LANES;
        const int first = r.origin + across->firsts[x] * LANES + lane % LANES;
        float2 sum = done > 0 ? *carried : (float2)0.0f;
        ROLLED_FOR (int tap = done; tap < min(across->taps, done + WINDOW_COLUMNS); tap++) {
            const float v = ((local const float *)shared->window[row])[first + tap * LANES];
            ADD_WITHOUT_LOSS(float, sum.x, sum.y, WEIGHED(v, weight_of(across, tap, x)));
        }
        ((local result_t *)shared->results[row])[r.place + lane] = result_of(sum.x);
        *carried = sum;
    }
}

INLINE void emit_results(const frame *f, local const uint *results, int x, int y)
{
    enum { COUNT = SPAN * LANES * RESULT_BYTES / 4 };
    uint words[COUNT];
    UNROLLED_UP_TO (k, COUNT, 32)
        words[k] = results[get_local_id(0) * COUNT + k];
#if SELF(HAS_ALPHA)
    sample_t out[SPAN * CHANNELS];
    UNROLLED (i, SPAN) {
        float lanes[LANES];
        EACH_LANE (l)
            lanes[l] = as_float(words[i * LANES + l]);
        pixel_of_sums(lanes, F32_HEADROOM, out + i * CHANNELS);
    }
    emit(f, x, y, out);
#else
    emit_words(f, x, y, words);
#endif
}

INLINE void halve(const frame *f, int x, int y)
{
    x -= head_pixels(f, y - GEOMETRY.gather_y);
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        sample_t in[2][2 * SPAN * CHANNELS], out[SPAN * CHANNELS];
        UNROLLED (r, 2)
            A(span)(f, 2 * x, clamp(2 * row + r, 0, SOURCE_HEIGHT - 1), 2 * SPAN, in[r]);
        EACH_SPAN_SAMPLE (k) {
            const int left = 2 * k - k % CHANNELS, right = left + CHANNELS;
            out[k] = mean_of_four(in[0][left] + in[0][right] + in[1][left] + in[1][right]);
        }
        emit(f, x, row, out);
    }
}

INLINE void walk(const frame *f, local tile_memory *shared, int x, int y)
{
#if CAN_HALVE
    if (PARAMS->halves) {
        halve(f, x, y);
        return;
    }
#endif
    const axis across = axis_of(f, 0), down = axis_of(f, 1);
    const int top = get_group_id(1) * TILE_HEIGHT, head = head_pixels(f, top);
    const int tile_x = (int)get_group_id(0) * TILE_WIDTH + GEOMETRY.gather_x - head;
    const int end = min(tile_x + TILE_WIDTH, across.count);
    float2 carried = 0.0f;
    ROLLED_FOR (run r = { max(tile_x, 0), TILE_WIDTH, 0, 0 }; r.x < end; r.x += r.count) {
        r.count = min(r.count, end - r.x);
        while (r.count > 1 && source_length(&across, r.x, r.count) > WINDOW_COLUMNS)
            r.count = (r.count + 1) / 2;
        r.place = (r.x - tile_x) * LANES;
        const int first = across.firsts[r.x], length = source_length(&across, r.x, r.count);
        ROLLED_FOR (int done = 0; done < length; done += WINDOW_COLUMNS) {
            r.origin = fill_window(f, shared, &down, first + done,
                                   min(length - done, WINDOW_COLUMNS), top + GEOMETRY.gather_y) -
                       (first + done) * LANES;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (across.taps == 2)
                filter_across(shared, &across, 2, r);
            else if (across.taps == 3)
                filter_across(shared, &across, 3, r);
            else if (across.taps == 4)
                filter_across(shared, &across, 4, r);
            else if (across.taps == 6 && (HAS_MANY_REGISTERS || TILE_HEIGHT <= 8))
                filter_across(shared, &across, 6, r);
            else if (across.taps <= MOST_PLAIN_TAPS)
                filter_across(shared, &across, across.taps, r);
            else
                filter_far_across(shared, &across, r, done, &carried);
            barrier(CLK_LOCAL_MEM_FENCE);
        }
    }
    UNROLLED (r, ROWS)
        emit_results(f, shared->results[get_local_id(1) * ROWS + r], x - head, y + r);
}
