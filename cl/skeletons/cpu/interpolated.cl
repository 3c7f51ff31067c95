/* A video frame with interpolated chroma as a source of rows, as in stored.cl. */
#include "skeletons/cpu/lib.cl"
#include "skeletons/interpolated.cl"

typedef struct {
    ushort chroma[2][MAX_LINE + 64], blocks[MAX_LINE / 2 + 64];
} SELF(room);
typedef struct {
    global const SELF(stored_t) *luma;
    const ushort *chroma[2];
} SELF(cursor);

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    const int start = x + PARAMS->phase_x, first = start >> 1;
    const long length = ((start & 1) + count + 1) >> 1;
    const ushort before = REACH.before, after = REACH.after;
    ushort *blocks = room->blocks + 16;
    SELF(cursor) cursor;
    cursor.luma = SELF(luma)(f, x, y);
    UNROLLED_FOR (int c = 0; c < 2; c++) {
        global const SELF(stored_t) *own = SELF(chroma_row)(f, c, y, false) + SELF(place)(first, c);
        global const SELF(stored_t) *further =
            SELF(chroma_row)(f, c, y, true) + SELF(place)(first, c);
        PAIRS_FOR (long i = 0; i < length; i++)
            blocks[i] = SELF(down)(own[i * CHROMA_STRIDE(SELF(FORM))],
                                   further[i * CHROMA_STRIDE(SELF(FORM))]);
        blocks[-1] = SELF(block)(f, first - 1, y, c);
        blocks[length] = SELF(block)(f, first + length, y, c);
        PAIRS_FOR (long i = 0; i < length; i++)
            PAIR_AT(private, room->chroma[c] + 2 * i) =
                PAIR_OF(SELF(across)(blocks[i], blocks[i - 1], before),
                        SELF(across)(blocks[i], blocks[i + 1], after));
        cursor.chroma[c] = room->chroma[c] + (start & 1);
    }
    return cursor;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, ushort *out)
{
    out[0] = 16 * SELF(level)(cursor->luma[i << HAS_WOVEN_CHROMA(SELF(FORM))]);
    UNROLLED_FOR (int c = 0; c < 2; c++)
        out[1 + c] = cursor->chroma[c][i];
}

INLINE void SELF(prefetch)(const frame *f, int x, int y, int count)
{
    const int luma_bytes = SELF(STORED_BYTES) << HAS_WOVEN_CHROMA(SELF(FORM));
    prefetch_bytes(SELF(luma)(f, x, y), count * luma_bytes + LINE_BYTES - 1);
}

INLINE void SELF(prepare)(const frame *f, SELF(room) *room, int x)
{
}
