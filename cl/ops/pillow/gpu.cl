/* The group filters a band of source rows across into local memory, a pixel in each word. Each
   work-item then adds what that band gives to the sums of its own results. */
#include "ops/pillow/axis.cl"
#include "skeletons/gpu/tile.cl"

#define BAND (2048 / TILE_WIDTH)

typedef struct {
    uint pixels[BAND][TILE_WIDTH];
} band_memory;
#define SHARED_T band_memory

INLINE uint filter_across(const frame *f, const axis *across, bool weighs_alpha, int x, int y)
{
    const int2 range = across->ranges[x];
    global const int *weights = advanced(across->weights, x, across->stride * sizeof(int));
    int sums[CHANNELS] = { 0 };
    ROLLED_FOR (int tap = range.x; tap < range.y; tap += TAPS_AT_ONCE) {
        const int4 four = *(global const int4 *)(weights + (tap - range.x));
        uchar in[TAPS_AT_ONCE * CHANNELS];
        A(span)(f, tap, y, TAPS_AT_ONCE, in);
        UNROLLED (k, TAPS_AT_ONCE) {
            const int weight = k == 0 ? four.x : k == 1 ? four.y : k == 2 ? four.z : four.w;
            EACH_CHANNEL (c)
                sums[c] += weight * sample_to_sum(in[k * CHANNELS + c], in[(k + 1) * CHANNELS - 1],
                                                  weighs_alpha && c < 3);
        }
    }
    uint pixel = 0;
    EACH_CHANNEL (c)
        pixel |= (uint)level_of(sums[c]) << 8 * c;
    return pixel;
}

/* The band holds the source rows from `top` on. */
INLINE void add_band(local const band_memory *band, const axis *down, int top, int y, int *sums)
{
    const int2 range = down->ranges[y];
    global const int *weights = advanced(down->weights, y, down->stride * sizeof(int));
    ROLLED_FOR (int tap = max(range.x, top); tap < min(range.y, top + BAND); tap++) {
        const int weight = weights[tap - range.x];
        UNROLLED (i, SPAN) {
            const uint pixel = band->pixels[tap - top][get_local_id(0) * SPAN + i];
            EACH_CHANNEL (c)
                sums[i * CHANNELS + c] += weight * (int)(pixel >> 8 * c & 0xff);
        }
    }
}

/* ROWS is 1. */
INLINE void walk(const frame *f, local band_memory *band, int x, int y)
{
    const axis across = axis_of(f, 0), down = axis_of(f, 1);
    const bool weighs_alpha = SELF(HAS_ALPHA) &&(across.blends | down.blends);
    const int last_x = GEOMETRY.gather_width - 1, last_y = GEOMETRY.gather_height - 1;
    const int head = head_pixels(f, get_group_id(1) * TILE_HEIGHT);
    const int tile_x = (int)get_group_id(0) * TILE_WIDTH + GEOMETRY.gather_x - head;
    const int tile_y = (int)get_group_id(1) * TILE_HEIGHT + GEOMETRY.gather_y;
    const int end = down.ranges[clamp(tile_y + TILE_HEIGHT - 1, 0, last_y)].y;

    int sums[SPAN * CHANNELS] = { 0 };
    ROLLED_FOR (int top = down.ranges[clamp(tile_y, 0, last_y)].x; top < end; top += BAND) {
        const uint pixels = min(end - top, BAND) * TILE_WIDTH;
        ROLLED_FOR (uint i = LOCAL_INDEX; i < pixels; i += GROUP_SIZE) {
            const int row = i / TILE_WIDTH, column = i % TILE_WIDTH;
            band->pixels[row][column] = filter_across(f, &across, weighs_alpha,
                                                      clamp(tile_x + column, 0, last_x), top + row);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
        add_band(band, &down, top, clamp(y, 0, last_y), sums);
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    uchar out[SPAN * CHANNELS];
    UNROLLED (i, SPAN)
        pixel_of_sums(sums + i * CHANNELS, weighs_alpha, out + i * CHANNELS);
    emit(f, x - head, y, out);
}
