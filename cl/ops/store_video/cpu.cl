#pragma once
#include "ops/store_video/chroma.cl"
#include "skeletons/cpu/lib.cl"

/* Pixels at a time, so that loads and stores overlap. */
#define PIECE 256

/* A row of each channel, read back two pixels at a time. */
typedef struct {
    ushort pairs[3][PIECE / 2];
} channel_rows;

INLINE ushort pair_sum(ushort pair)
{
    return (pair & 0xff) + (pair >> 8);
}

/* Stores `bytes_each` for every chroma block of the piece. */
INLINE void store_blocks(const frame *f, int plane_index, int x, int y, int count, int bytes_each,
                         const void *from)
{
    store_bytes(dst_row(f, plane_index, y) + x / 2 * bytes_each, from, count / 2 * bytes_each,
                GEOMETRY.streams);
}

INLINE void store_piece(const frame *f, int x, int y, int count)
{
    channel_rows rows[BLOCK_ROWS] ALIGNED;
    ROLLED_FOR (int r = 0; r < BLOCK_ROWS; r++) {
        A(prefetch)(f, x + 2 * PIECE, y + r, count);
        A(split_line)(f, x, y + r, count, (uchar *)rows[r].pairs, PIECE);
        if (dst_FORM != FORM_YUYV)
            store_blocks(f, 0, x, y + r, count, 2, rows[r].pairs[0]);
    }

    const channel_rows *top = rows, *bottom = rows + BLOCK_ROWS - 1;
    uchar out[2 * PIECE] ALIGNED;
    VECTOR_FOR (long i = 0; i < count / 2; i++) {
        const uchar u = block_mean(pair_sum(top->pairs[1][i]) + pair_sum(bottom->pairs[1][i]));
        const uchar v = block_mean(pair_sum(top->pairs[2][i]) + pair_sum(bottom->pairs[2][i]));
#if dst_FORM == FORM_YUYV
        const uint luma = top->pairs[0][i];
        UNALIGNED(private, uint, out + 4 * i) =
            (luma & 0xff) | u << 8 | (luma & 0xff00) << 8 | (uint)v << 24;
#elif dst_FORM == FORM_NV12
        UNALIGNED(private, ushort, out + 2 * i) = u | v << 8;
#else
        out[i] = u;
        out[PIECE + i] = v;
#endif
    }
#if dst_FORM == FORM_I420
    UNROLLED_FOR (int c = 0; c < 2; c++)
        store_blocks(f, 1 + c, x, y / 2, count, 1, out + c * PIECE);
#else
    store_blocks(f, BLOCK_ROWS - 1, x, y / BLOCK_ROWS, count, dst_FORM == FORM_YUYV ? 4 : 2, out);
#endif
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    for (int row = y; row < y + height; row += BLOCK_ROWS)
        for (int done = 0; done < width; done += PIECE)
            store_piece(f, x + done, row, min(PIECE, width - done));
}
