/* Runs of 32 pixels of a stored frame, as vectors of its even and its odd columns. */
#pragma once
#include "skeletons/cpu/lib.cl"

#define RUN 32
#define INTERPOLATES (SELF(FINE_BITS) >= 4)
#define STORED_BYTES (SELF(FINE_BITS) % 4 ? 2 : 1)

typedef struct {
    short16 even, odd;
} columns;

INLINE short16 levels_of(ushort16 samples)
{
    enum { LOW_BITS = LOW_BITS_OF(A(FORM), STORED_BYTES) };
    const ushort16 highest = 1023;
    return as_short16(STORED_BYTES == 1 || LOW_BITS > 0 ? samples >> LOW_BITS
                      : samples < highest               ? samples
                                                        : highest);
}

INLINE ushort16 shorts_at(global const uchar *from)
{
    return as_ushort16(UNALIGNED(global, short16, from));
}

INLINE columns parted_bytes(ushort16 pairs)
{
    return (columns){ as_short16(pairs & (ushort)0xff), as_short16(pairs >> 8) };
}

/* 32 samples. */
INLINE columns parted(global const uchar *from)
{
    if (STORED_BYTES == 1)
        return parted_bytes(shorts_at(from));
    const ushort16 low = shorts_at(from), high = shorts_at(from + 32);
    return (columns){ levels_of((ushort16)(low.even, high.even)),
                      levels_of((ushort16)(low.odd, high.odd)) };
}

/* One of the four bytes of each of 16 woven blocks. */
INLINE short16 woven(global const uchar *from, int place)
{
    const ushort16 low = shorts_at(from), high = shorts_at(from + 32);
    const columns bytes =
        parted_bytes(place < 2 ? (ushort16)(low.even, high.even) : (ushort16)(low.odd, high.odd));
    return place % 2 ? bytes.odd : bytes.even;
}

INLINE columns luma_at(global const uchar *row, long block)
{
    if (!HAS_WOVEN_CHROMA(A(FORM)))
        return parted(row + 2 * STORED_BYTES * block);
    return (columns){ woven(row + 4 * block, LUMA_PLACE(A(FORM))),
                      woven(row + 4 * block, LUMA_PLACE(A(FORM)) + 2) };
}

/* U (0) or V (1) of 16 blocks. */
INLINE short16 blocks_at(global const uchar *row, long block, int c)
{
    global const uchar *from = row + block * CHROMA_STRIDE(A(FORM)) * STORED_BYTES;
    if (HAS_WOVEN_CHROMA(A(FORM)))
        return woven(from, CHROMA_PLACE(A(FORM), c));
    if (HAS_CHROMA_PAIRS(A(FORM)))
        return CHROMA_PLACE(A(FORM), c) ? parted(from).odd : parted(from).even;
    return levels_of(STORED_BYTES == 1 ? CONVERT(ushort16, UNALIGNED(global, uchar16, from))
                                       : shorts_at(from));
}

/* Where one row's U or V comes from. */
typedef struct {
    global const uchar *own, *further;
} chroma_rows;

#if INTERPOLATES

INLINE chroma_rows chroma_rows_of(const frame *f, int y, int c)
{
    return (chroma_rows){ (global const uchar *)A(chroma_row)(f, c, y, false),
                          (global const uchar *)A(chroma_row)(f, c, y, true) };
}

INLINE short16 blended_down(const chroma_rows *rows, long block, int c)
{
    return blocks_at(rows->own, block, c) * (short)3 + blocks_at(rows->further, block, c);
}

INLINE short16 blended_across(short16 own, short16 beside, short quarters)
{
    enum { DROPPED = SELF(FINE_BITS) - 3 };
    const short16 sum = own * (short)4 + (beside - own) * quarters;
    const short16 rest = sum & (short)((1 << DROPPED) - 1);
    return sum >> DROPPED | (rest + (short)((1 << DROPPED) - 1)) >> DROPPED;
}

/* In eighths of a byte's level. */
INLINE columns chroma_at(const frame *f, const chroma_rows *rows, long block, int c)
{
    const chroma_reach *reach = &f->params->A(reach);
    const short16 own = blended_down(rows, block, c);
    const short16 before = block > 0 ? blended_down(rows, block - 1, c) : own.s00123456789abcde;
    const short16 after = block + RUN / 2 <= reach->last_block ? blended_down(rows, block + 1, c)
                                                               : own.s123456789abcdeff;
    return (columns){ blended_across(own, before, reach->before),
                      blended_across(own, after, reach->after) };
}

#else

INLINE chroma_rows chroma_rows_of(const frame *f, int y, int c)
{
    const int plane = HAS_WOVEN_CHROMA(A(FORM)) ? 0 : HAS_CHROMA_PAIRS(A(FORM)) ? 1 : 1 + c;
    return (chroma_rows){ A(plane_row)(f, plane, y), 0 };
}

INLINE columns chroma_at(const frame *f, const chroma_rows *rows, long block, int c)
{
    enum { RAISED = 3 - SELF(FINE_BITS) };
    if (A(FORM) == FORM_PLANAR) {
        const columns own = parted(rows->own + 2 * block);
        return (columns){ own.even << RAISED, own.odd << RAISED };
    }
    const short16 shared = blocks_at(rows->own, block, c) << RAISED;
    return (columns){ shared, shared };
}

#endif
