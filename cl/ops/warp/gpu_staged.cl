/* An affine map takes the group's tile to a box of the source. Copied to local memory, borders and
   all, that box is read without tests and without a rotation's scattered trips to the cache. */
#include "ops/warp/gpu_direct.cl"
#include "skeletons/gpu/source.cl"
#include "skeletons/gpu/tile.cl"

/* Room for the tile at any angle. A map that also shrinks may need more, and then goes directly. */
#define BOX_SIDE ((TILE_WIDTH + SPAN + TILE_HEIGHT) * 181 / 256 + TAPS + 3)
#define BOX_WANTED (BOX_SIDE * (BOX_SIDE * PIXEL_BYTES + 64) / 16 + 2)
#define BOX_CHUNKS (BOX_WANTED < 1984 ? BOX_WANTED : 1984)

/* Every pixel in the box starts at a multiple of this. */
#define PIXEL_ALIGNMENT (PIXEL_BYTES % 4 == 0 ? 4 : SAMPLE_BYTES)

typedef struct {
    uint4 chunks[BOX_CHUNKS];
} box_memory;
#define SHARED_T box_memory

typedef struct {
    int2 corner, size; /* in the source */
    int start, pitch;  /* in local memory, in bytes */
} box;

/* From the tile's first position to its lowest and highest whole ones, with room for rounding. */
INLINE int2 tile_reach(const affine_map *map, int axis, int width)
{
    const float across = (float)map->along_x[axis] * ((width - 1) * 0x1p-32f);
    const float down = (float)map->along_y[axis] * ((TILE_HEIGHT - 1) * 0x1p-32f);
    const float low = fmax(fmin(across, 0.0f) + fmin(down, 0.0f), -4096.0f);
    const float high = fmin(fmax(across, 0.0f) + fmax(down, 0.0f), 4096.0f);
    return (int2)((int)(low - 1.01f), (int)(high + 1.01f));
}

INLINE box box_of_tile(const frame *f)
{
    const affine_map map = map_of_item(f);
    const int head = GEOMETRY.ragged ? SPAN - 1 : 0;
    const point first =
        affine_point(&map, (int)get_group_id(0) * TILE_WIDTH + GEOMETRY.gather_x - head,
                     (int)get_group_id(1) * TILE_HEIGHT + GEOMETRY.gather_y, FRACTION_BITS);
    const int2 x = tile_reach(&map, 0, TILE_WIDTH + head),
               y = tile_reach(&map, 1, TILE_WIDTH + head);
    const int2 size = (int2)(x.hi - x.lo, y.hi - y.lo) + TAPS;
    /* An odd number of chunks spreads the rows over the banks. */
    const int pitch = ((size.x * PIXEL_BYTES + 30) & -16) | 16;
    return (box){ (int2)(first.x.index + x.lo, first.y.index + y.lo) - TAPS_BEFORE, size, 0,
                  pitch };
}

/* Where chunk i of a box lies in local memory. Each row has `across` of them. */
INLINE int chunk_offset(const box *b, int i, int row, int across)
{
    return ((b->start + row * (b->pitch - 16 * across)) & -16) + 16 * i;
}

/* For a box that is inside the source by a chunk. Each row's local address is given the alignment
   of its global one, so that whole chunks move whatever the pixel size and the step. */
INLINE void copy_box(const frame *f, local uchar *bytes, box *b)
{
    global const uchar *corner =
        (global const uchar *)(A(row)(f, b->corner.y) + b->corner.x * CHANNELS);
    const int across = b->pitch / 16, count = across * b->size.y, inverse = inverse_of(across);
    b->start = (uint)(size_t)corner & 15;
    b->pitch += A(step)(f) & 15;
    global const uchar *from = corner - b->start;
    const int skipped = A(step)(f) - b->pitch;
#if HAS_PTX && NVIDIA_SM >= 80
    UNROLLED_UP_TO (k, (BOX_CHUNKS + GROUP_SIZE - 1) / GROUP_SIZE, 16) {
        const int i = k * GROUP_SIZE + LOCAL_INDEX, row = quotient(i, inverse);
        const int at = chunk_offset(b, i, row, across);
        if (i < count)
            __asm__ volatile(
                "cp.async.cg.shared.global [%0], [%1], 16;" ::"r"((uint)(size_t)(bytes + at)),
                "l"(from + (uint)(at + row * skipped))
                : "memory");
    }
    __asm__ volatile("cp.async.wait_all;" ::: "memory");
#else
    /* Four loads are in flight together. */
    ROLLED_FOR (int first = LOCAL_INDEX; first < count; first += 4 * GROUP_SIZE) {
        four_words held[4];
        int at[4];
        UNROLLED (k, 4) {
            const int i = min(first + k * GROUP_SIZE, count - 1), row = quotient(i, inverse);
            at[k] = chunk_offset(b, i, row, across);
            held[k] = *(global const four_words *)(from + (uint)(at[k] + row * skipped));
        }
        UNROLLED (k, 4)
            if (first + k * GROUP_SIZE < count)
                *(local uint4 *)(bytes + at[k]) = as_uint4(held[k]);
    }
#endif
}

INLINE bool can_copy_box(const frame *f, const box *b)
{
    const int left = b->corner.x * PIXEL_BYTES;
    return A(step)(f) % PIXEL_ALIGNMENT == 0 && A(step)(f) < 1 << 23 &&
           is_aligned(A(row)(f, 0), PIXEL_ALIGNMENT) && (uint)b->corner.x < (uint)SOURCE_WIDTH &&
           left >= 15 && left + b->pitch <= SOURCE_WIDTH * PIXEL_BYTES && b->corner.y >= 0 &&
           b->corner.y <= SOURCE_HEIGHT - b->size.y;
}

/* For any other box. */
#define PIECE (WIDEST_PIXEL == 1 ? 8 : PIXEL_BYTES <= 4 ? 4 : PIXEL_BYTES <= 8 ? 2 : 1)

INLINE void gather_box(const frame *f, local uint *words, const box *b)
{
    const int across = (b->size.x + PIECE - 1) / PIECE, inverse = inverse_of(across);
    ROLLED_FOR (int i = LOCAL_INDEX; i < 2 * b->size.y; i += GROUP_SIZE)
        fetch_ahead(f, clamp(b->corner.x + i % 2 * b->size.x, 0, SOURCE_WIDTH - 1),
                    b->corner.y + i / 2);
    ROLLED_FOR (int i = LOCAL_INDEX; i < across * b->size.y; i += GROUP_SIZE) {
        const int row = quotient(i, inverse), column = (i - row * across) * PIECE;
        uint packed[PIECE * PIXEL_BYTES / 4];
        bordered_words(f, b->corner.x + column, b->corner.y + row, PIECE, tap_border(f),
                       &PARAMS->value, packed);
        EACH_WORD (k, PIECE * PIXEL_BYTES / 4)
            words[(row * b->pitch + column * PIXEL_BYTES) / 4 + k] = packed[k];
    }
}

/* Whether taps are cut from words, rather than being whole words or read one by one. */
#define SHIFTS_ROWS (PIXEL_ALIGNMENT < 4 && (CHANNELS > 1 || (BLENDS_INTEGERS && TAPS == 4)))

/* TAPS pixels from byte `at` on. */
INLINE void read_row(local const uchar *bytes, int at, uint *words)
{
    const uint skew = PIXEL_ALIGNMENT < 4 ? at & 3 : 0;
    local const uint *from = (local const uint *)(bytes + (at - skew));
    UNROLLED_UP_TO (k, ROW_WORDS, 16) {
        const bool spills = k + 1 < ROW_WORDS || skew + TAPS * PIXEL_BYTES > 4 * ROW_WORDS;
        words[k] =
            PIXEL_ALIGNMENT < 4 ? funnel(from[k], spills ? from[k + 1] : 0, 8 * skew) : from[k];
    }
}

/* The point is relative to the box. Rows that are `aligned_alike` share their shifts. */
INLINE void sample_box(local const uchar *bytes, const box *b, bool aligned_alike, point p,
                       sample_t *out)
{
    const int at = p.y.index * b->pitch + p.x.index * PIXEL_BYTES + b->start;
    uint words[TAPS][ROW_WORDS];
    UNROLLED (r, TAPS)
        if (aligned_alike)
            read_row(bytes + r * b->pitch, at, words[r]);
        else
            read_row(bytes, at + r * b->pitch, words[r]);
#if BLENDS_INTEGERS && TAPS == 4
    cubic_of_words(words, p, out);
#elif PAIR_MARGIN && TAPS == 2
    blend_pairs(words[0], words[1], p.x.fraction, p.y.fraction, out);
#else
    sample_t taps[TAPS][TAPS * CHANNELS];
    UNROLLED (r, TAPS) {
        if (CHANNELS > 1) {
            UNPACK(words[r], TAPS * CHANNELS, taps[r]);
        } else {
            UNROLLED (k, TAPS)
                taps[r][k] = ((local const sample_t *)(bytes + r * b->pitch + at))[k];
        }
    }
    blend_taps(taps, p, out);
#endif
}

INLINE void sample_box_span(local const uchar *bytes, const box *b, const affine_map *map,
                            long across, long down, sample_t *out)
{
    point points[SPAN];
    step_span(map, across, down, points);
    if (TAPS == 4 && !HAS_MANY_REGISTERS)
        ROLLED_FOR (int i = 0; i < UNSEEN(SPAN); i++) {
            sample_t pixel[CHANNELS];
            sample_box(bytes, b, false, points[0], pixel);
            move_along(points, pixel, out);
        }
    else if (!SHIFTS_ROWS || b->pitch % 4 == 0)
        UNROLLED (i, SPAN)
            sample_box(bytes, b, true, points[i], out + i * CHANNELS);
    else
        UNROLLED (i, SPAN)
            sample_box(bytes, b, false, points[i], out + i * CHANNELS);
}

INLINE void sample_rows(const frame *f, local const uchar *bytes, const box *b, bool meets_border,
                        int x, int y)
{
    const affine_map map = map_of_item(f);
    const int2 origin = b->corner + TAPS_BEFORE;
    long across = affine_position(&map, 0, x, y, FRACTION_BITS) - upsample(origin.x, 0u);
    long down = affine_position(&map, 1, x, y, FRACTION_BITS) - upsample(origin.y, 0u);
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        sample_t out[SPAN * CHANNELS];
        sample_box_span(bytes, b, &map, across, down, out);
        /* In floats, a blend of equal values may round to another. */
        if (IS_FLOAT && meets_border) {
            point points[SPAN];
            step_span(&map, across + upsample(origin.x, 0u), down + upsample(origin.y, 0u), points);
            UNROLLED (i, SPAN)
                if (sides_beyond(f, points[i]))
                    border_value(f, out + i * CHANNELS);
        }
        emit(f, x, row, out);
        across += map.along_y[0];
        down += map.along_y[1];
    }
}

INLINE void emit_border(const frame *f, int x, int y)
{
    sample_t out[SPAN * CHANNELS];
    UNROLLED (i, SPAN)
        border_value(f, out + i * CHANNELS);
    ROLLED_FOR (int row = y; row < y + ROWS; row++)
        emit(f, x, row, out);
}

INLINE void walk(const frame *f, local box_memory *shared, int x, int y)
{
    box b = box_of_tile(f);
    const bool is_beyond =
        is_flat_beyond(f) && (b.corner.x <= -b.size.x || b.corner.x >= SOURCE_WIDTH ||
                              b.corner.y <= -b.size.y || b.corner.y >= SOURCE_HEIGHT);
    const bool fits = b.size.x < 192 && (b.pitch / 16 + 1) * b.size.y < BOX_CHUNKS;
    const bool is_copied = can_copy_box(f, &b);
    if (fits && is_copied)
        copy_box(f, (local uchar *)shared->chunks, &b);
    else if (fits && !is_beyond)
        gather_box(f, (local uint *)shared->chunks, &b);
    barrier(CLK_LOCAL_MEM_FENCE);

    x -= head_pixels(f, y - GEOMETRY.gather_y);
    if (!fits)
        walk_directly(f, x, y);
    else if (is_beyond)
        emit_border(f, x, y);
    else
        sample_rows(f, (local const uchar *)shared->chunks, &b, !is_copied && is_flat_beyond(f), x,
                    y);
}
