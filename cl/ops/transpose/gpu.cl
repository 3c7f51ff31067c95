/* A work-item turns a block of SPAN source rows over in its registers. Blocks change hands in local
   memory, so that neighbouring work-items both load and store along a row. */
#include "skeletons/gpu/source.cl"
#include "skeletons/gpu/tile.cl"

#define ROW_WORDS WORDS(ROWS *PIXEL_BYTES)
#define EACH_BLOCK_WORD(k, body) UNROLLED_UP_TO (k, SPAN * ROW_WORDS, 32, body)

/* Odd lengths spread both ways through the blocks over the banks. */
typedef struct {
    uint blocks[GROUP_WIDTH][GROUP_HEIGHT | 1][SPAN * ROW_WORDS | 1];
} tile_memory;
#define SHARED_T tile_memory

INLINE void load_block(const frame *f, local tile_memory *shared, int left, int top)
{
    const int across = LOCAL_INDEX / GROUP_HEIGHT, down = LOCAL_INDEX % GROUP_HEIGHT;
    const int x = top + down * ROWS;
    uint words[SPAN][SOURCE_REQUEST(ROWS)];
    int rows[SPAN];
    UNROLLED (i, SPAN)
        rows[i] = clamp(left + across * SPAN + i, 0, SOURCE_HEIGHT - 1);
    if (are_whole(f, top, ROWS, GROUP_HEIGHT)) {
        UNROLLED (i, SPAN)
            load_whole(f, x, rows[i], ROWS, words[i]);
    } else if (are_clear(f, top, ROWS * GROUP_HEIGHT)) {
        UNROLLED (i, SPAN)
            load_clear(f, x, rows[i], ROWS, words[i]);
    } else {
        UNROLLED (i, SPAN)
            request_source(f, x, rows[i], ROWS, words[i]);
        UNROLLED (i, SPAN)
            settle_source(f, x, rows[i], ROWS, words[i], words[i]);
    }
    EACH_BLOCK_WORD (k)
        shared->blocks[across][down][k] = words[k / ROW_WORDS][k % ROW_WORDS];
}

INLINE void walk(const frame *f, local tile_memory *shared, int x, int y)
{
    const int top = y - (int)get_local_id(1) * ROWS;
    x -= head_pixels(f, top - GEOMETRY.gather_y);
    load_block(f, shared, x - (int)get_local_id(0) * SPAN, top);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint words[SPAN][ROW_WORDS];
    EACH_BLOCK_WORD (k)
        words[k / ROW_WORDS][k % ROW_WORDS] = shared->blocks[get_local_id(0)][get_local_id(1)][k];
    UNROLLED (r, ROWS) {
        sample_t out[SPAN * CHANNELS];
        UNROLLED (i, SPAN)
            EACH_CHANNEL (c)
                out[i * CHANNELS + c] = from_bits(field(words[i], r * CHANNELS + c, SAMPLE_BYTES));
        emit(f, x, y + r, out);
    }
}
