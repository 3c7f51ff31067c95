/* A stored image as a source of rows: open one, then get its pixels in a loop that vectorises. */
#include "skeletons/cpu/lib.cl"
#include "skeletons/stored.cl"

#if SELF(FORM) == FORM_PLAIN || SELF(FORM) == FORM_PLANAR

typedef char SELF(room);
typedef struct {
    global const sample_t *channels[CHANNELS];
} SELF(cursor);

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    SELF(cursor) cursor;
    EACH_CHANNEL (c)
        cursor.channels[c] = SELF(FORM) == FORM_PLAIN
                                 ? SELF(row)(f, y) + x * CHANNELS + c
                                 : (global const sample_t *)SELF(plane_row)(f, c, y) + x;
    return cursor;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = cursor->channels[c][SELF(FORM) == FORM_PLAIN ? i * CHANNELS : i];
}

#elif IS_MIPI(SELF(FORM))

typedef struct {
    ushort levels[MAX_LINE + 64];
} SELF(room);
typedef const ushort *SELF(cursor);

/* A group is unpacked in one 64-bit number, which has 16 bits for each pixel. */
INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    enum { PIXELS = MIPI_PIXELS(SELF(FORM)) };
    const uint start = x + PARAMS->phase_x, skipped = start % PIXELS;
    global const uchar *from = SELF(plane_row)(f, 0, y) + start / PIXELS * (PIXELS + 1);
    PAIRS_FOR (long i = 0; i < (skipped + count + PIXELS - 1) / PIXELS; i++) {
        global const uchar *group = from + i * (PIXELS + 1);
        ulong levels = 0;
        UNROLLED_FOR (int k = 0; k < PIXELS; k++)
            levels |= (ulong)MIPI_LEVEL(SELF(FORM), group[k], group[PIXELS], k) << 16 * k;
        if (PIXELS == 4)
            UNALIGNED(private, ulong, room->levels + i * PIXELS) = levels;
        else
            UNALIGNED(private, uint, room->levels + i * PIXELS) = levels;
    }
    return room->levels + skipped;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    out[0] = (*cursor)[i];
}

#else

/* Shared chroma is first spread into a row for each channel: an index that is halved does not
   vectorise. Woven luma gets a row too. */
typedef struct {
    sample_t rows[2 + HAS_WOVEN_CHROMA(SELF(FORM))][MAX_LINE + 64];
} SELF(room);
typedef struct {
#if HAS_WOVEN_CHROMA(SELF(FORM))
    const sample_t *luma;
#else
    global const sample_t *luma;
#endif
    const sample_t *chroma[2];
} SELF(cursor);

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    x += PARAMS->phase_x;
    const long first = x >> 1, blocks = ((x & 1) + count + 1) >> 1;
    PAIRS_FOR (long i = 0; i < blocks; i++) {
#if HAS_WOVEN_CHROMA(SELF(FORM))
        const uint block = UNALIGNED(global, uint, SELF(row)(f, y) + 4 * (first + i));
        const uint luma = block >> 8 * LUMA_PLACE(SELF(FORM));
        PAIR_AT(private, room->rows[2] + 2 * i) = (luma & 0xff) | (luma >> 8 & 0xff00);
#elif HAS_CHROMA_PAIRS(SELF(FORM))
        const sample_pair block =
            PAIR_AT(global, SELF(plane_row)(f, 1, y) + 2 * SAMPLE_BYTES * (first + i));
#endif
        UNROLLED_FOR (int c = 0; c < 2; c++) {
#if HAS_CHROMA_PLANES(SELF(FORM))
            const sample_t chroma = SELF(group)(f, 1 + c, y, first, SAMPLE_BYTES)[i];
#else
            const sample_t chroma = HALF_OF(block, CHROMA_PLACE(SELF(FORM), c));
#endif
            PAIR_AT(private, room->rows[c] + 2 * i) = PAIR_OF(chroma, chroma);
        }
    }
    SELF(cursor) cursor;
#if HAS_WOVEN_CHROMA(SELF(FORM))
    cursor.luma = room->rows[2] + (x & 1);
#else
    cursor.luma = SELF(row)(f, y) + x;
#endif
    UNROLLED_FOR (int c = 0; c < 2; c++)
        cursor.chroma[c] = room->rows[c] + (x & 1);
    return cursor;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    out[0] = cursor->luma[i];
    UNROLLED_FOR (int c = 0; c < 2; c++)
        out[1 + c] = cursor->chroma[c][i];
}

#endif

/* Asks for pixels that will be needed soon. */
INLINE void SELF(prefetch)(const frame *f, int x, int y, int count)
{
    UNROLLED_FOR (int p = 0; p < (int)(sizeof PARAMS->planes / sizeof(plane)); p++) {
        const int bytes_of_four = SELF(FORM) == FORM_PLAIN       ? 4 * PIXEL_BYTES
                                  : IS_MIPI(SELF(FORM))          ? 4 + MIPI_LOW_BITS(SELF(FORM)) / 2
                                  : HAS_WOVEN_CHROMA(SELF(FORM)) ? 8
                                  : (HAS_CHROMA_PLANES(SELF(FORM)) & (p > 0)) ? 2 * SAMPLE_BYTES
                                                                              : 4 * SAMPLE_BYTES;
        prefetch_bytes(SELF(plane_row)(f, p, y) + x * bytes_of_four / 4,
                       count * bytes_of_four / 4 + LINE_BYTES - 1);
    }
}

INLINE void SELF(prepare)(const frame *f, SELF(room) *room, int x)
{
}

#if SELF(FORM) == FORM_PLAIN

/* For walkers, as in block.cl. These pixels are already in memory, so a line needs no buffer. */
typedef global const sample_t *SELF(line_t);

INLINE SELF(line_t) SELF(line)(const frame *f, int x, int y, int count, sample_t *buffer)
{
    return SELF(row)(f, y) + x * CHANNELS;
}

INLINE void SELF(copy_line)(const frame *f, int x, int y, int count, sample_t *buffer)
{
    global const sample_t *from = SELF(row)(f, y) + x * CHANNELS;
    VECTOR_FOR (long k = 0; k < count * CHANNELS; k++)
        buffer[k] = from[k];
}

#endif
