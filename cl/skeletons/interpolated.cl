/* A stored video frame as a source whose chroma is interpolated, a pixel at a time. Each axis has
   weights in quarters, so a sample is 16 times its level, and exact. */

#if SELF(STORED_BYTES) == 1
typedef uchar SELF(stored_t);
#else
typedef ushort SELF(stored_t);
#endif

#define REACH (f->params->SELF(reach))

INLINE ushort SELF(level)(SELF(stored_t) sample)
{
    return min(sample >> LOW_BITS_OF(SELF(FORM), SELF(STORED_BYTES)), 1023);
}

INLINE global const SELF(stored_t) *SELF(plane_row)(const frame *f, int index, int row)
{
    return (global const SELF(stored_t) *)plane_row(f, SELF(BUFFER) + index % SELF(BUFFERS),
                                                    &PARAMS->planes[index], row);
}

/* The row that holds U (0) or V (1) for row y, or the next nearest one. */
INLINE global const SELF(stored_t) *SELF(chroma_row)(const frame *f, int c, int y, bool is_further)
{
    const int plane = HAS_WOVEN_CHROMA(SELF(FORM)) ? 0 : HAS_CHROMA_PAIRS(SELF(FORM)) ? 1 : 1 + c;
    const int row = y + PARAMS->phase_y, own = row >> 1;
    const int further = min(max(own + 2 * (row & 1) - 1, 0), REACH.last_row);
    return SELF(plane_row)(f, plane, !SHARES_ROWS(SELF(FORM)) ? y : is_further ? further : own);
}

INLINE int SELF(place)(int block, int c)
{
    return block * CHROMA_STRIDE(SELF(FORM)) +
           (HAS_CHROMA_PLANES(SELF(FORM)) ? 0 : CHROMA_PLACE(SELF(FORM), c));
}

INLINE ushort SELF(down)(SELF(stored_t) own, SELF(stored_t) further)
{
    return 3 * SELF(level)(own) + SELF(level)(further);
}

INLINE ushort SELF(across)(ushort own, ushort beside, ushort quarters)
{
    return own * (4 - quarters) + beside * quarters;
}

/* A block's chroma at the height of row y. Past either end, that end's repeats. */
INLINE ushort SELF(block)(const frame *f, int block, int y, int c)
{
    const int place = SELF(place)(min(max(block, 0), REACH.last_block), c);
    return SELF(down)(SELF(chroma_row)(f, c, y, false)[place],
                      SELF(chroma_row)(f, c, y, true)[place]);
}

INLINE global const SELF(stored_t) *SELF(luma)(const frame *f, int x, int y)
{
    return SELF(plane_row)(f, 0, y) + ((x + PARAMS->phase_x) << HAS_WOVEN_CHROMA(SELF(FORM))) +
           LUMA_PLACE(SELF(FORM));
}

INLINE void SELF(at)(const frame *f, int x, int y, ushort *out)
{
    const int column = x + PARAMS->phase_x, block = column >> 1;
    const int before = REACH.before, after = REACH.after;
    out[0] = 16 * SELF(level)(*SELF(luma)(f, x, y));
    UNROLLED (c, 2)
        out[1 + c] = SELF(across)(SELF(block)(f, block, y, c),
                                  SELF(block)(f, block + 2 * (column & 1) - 1, y, c),
                                  column & 1 ? after : before);
}
