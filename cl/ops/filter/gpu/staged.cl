/* A group's tile in local memory, with the pixels around it. Each of a pixel's first CELLS channels
   becomes a word, by the walker's cell_of(sample). With PAIRED, a word also holds the sample half a
   tile further down.

   While they work, neighbouring work-items take neighbouring cells, whose banks differ. Results
   then change hands, so that each work-item has whole spans to emit. SPAN is 4. */
#pragma once
#include "skeletons/gpu/source.cl"
#include "skeletons/gpu/tile.cl"

#ifndef PAIRED
#define PAIRED 0
#endif

/* The twin is in src/ops/window.h. */
#define STAGED_CELLS 7936

typedef union {
    uint cells[STAGED_CELLS];
    uint4 quads[STAGED_CELLS / 4];
} staged_tile;
#define SHARED_T staged_tile

#define CELL_ROWS (TILE_HEIGHT >> PAIRED)

/* A work-item's places lie CREW_WIDTH apart along a row, and CREW_HEIGHT apart down the tile. */
#define CREW_WIDTH (GROUP_SIZE < 32 ? GROUP_SIZE : 32)
#define CREW_HEIGHT (GROUP_SIZE / CREW_WIDTH)
#define CREW_X ((int)(LOCAL_INDEX % CREW_WIDTH))
#define CREW_Y ((int)(LOCAL_INDEX / CREW_WIDTH))

/* Where the group's tile starts, from where one of its work-items would. */
INLINE int2 tile_corner(const frame *f, int x, int y)
{
    const int top = y - (int)get_local_id(1) * ROWS;
    return (int2)(x - (int)get_local_id(0) * SPAN - head_pixels(f, top - GEOMETRY.gather_y), top);
}

/* The cells from one row to the next, for a window of this width. */
INLINE int staged_stride(int window_width)
{
    return (TILE_WIDTH + window_width + SPAN - 2) / SPAN * SPAN * CELLS;
}

/* Stages all that the tile's windows reach. The first of them starts at `corner`. */
INLINE void stage_tile(const frame *f, local staged_tile *tile, int2 corner, int2 window)
{
    const uint spans = staged_stride(window.x) / (SPAN * CELLS), inverse = inverse_of(spans);
    ROLLED_FOR (uint i = LOCAL_INDEX; i < spans * (CELL_ROWS + window.y - 1); i += GROUP_SIZE) {
        const int row = quotient(i, inverse), x = corner.x + (i - row * spans) * SPAN;
        uint cells[SPAN * CELLS] = { 0 };
        ROLLED_FOR (int lower = 0; lower <= PAIRED; lower++) {
            uint words[SOURCE_WORDS(SPAN)];
            const int y = corner.y + row + lower * CELL_ROWS;
            bordered_words(f, for_row(x, y), y, SPAN, PARAMS->border, &PARAMS->value, words);
            UNROLLED_UP_TO (k, SPAN * CELLS, 16)
                cells[k] |= cell_of(source_sample(words, k / CELLS * CHANNELS + k % CELLS))
                            << 16 * lower;
        }
        UNROLLED_UP_TO (q, CELLS, 4)
            tile->quads[i * CELLS + q] =
                (uint4)(cells[4 * q], cells[4 * q + 1], cells[4 * q + 2], cells[4 * q + 3]);
    }
}

/* Emits results that lie in rows of TILE_WIDTH whole pixels, by the walker's sample_of(f, cell). */
INLINE void emit_staged(const frame *f, local const staged_tile *tile, int2 corner)
{
    ROLLED_FOR (int r = 0; r < ROWS; r++) {
        const int row = r * GROUP_HEIGHT + get_local_id(1), lower = row / CELL_ROWS;
        const int span = row % CELL_ROWS * GROUP_WIDTH + get_local_id(0);
        sample_t out[SPAN * CHANNELS];
        EACH_CHANNEL (q) {
            const uint4 quad = tile->quads[span * CHANNELS + q] >> 16 * lower;
            out[4 * q] = sample_of(f, quad.x), out[4 * q + 1] = sample_of(f, quad.y);
            out[4 * q + 2] = sample_of(f, quad.z), out[4 * q + 3] = sample_of(f, quad.w);
        }
        emit(f, for_row(corner.x + get_local_id(0) * SPAN, row), corner.y + row, out);
    }
}
