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

#else

/* Video is first spread into a row for each channel: an index that is halved does not vectorise. */
typedef struct {
    ushort pairs[3][MAX_LINE / 2 + 32];
} SELF(room);
typedef struct {
    const uchar *channels[3];
} SELF(cursor);

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    x += PARAMS->phase_x;
    const long first = x >> 1, blocks = ((x & 1) + count + 1) >> 1;
    PAIRS_FOR (long i = 0; i < blocks; i++) {
#if SELF(FORM) == FORM_YUYV
        const uint yuyv = UNALIGNED(global, uint, SELF(row)(f, y) + 4 * (first + i));
        const ushort luma = (yuyv & 0xff) | (yuyv >> 8 & 0xff00);
        const ushort u = yuyv >> 8 & 0xff, v = yuyv >> 24;
#else
        const ushort luma = UNALIGNED(global, ushort, SELF(row)(f, y) + 2 * (first + i));
#if SELF(FORM) == FORM_NV12
        const ushort uv = UNALIGNED(global, ushort, SELF(plane_row)(f, 1, y) + 2 * (first + i));
        const ushort u = uv & 0xff, v = uv >> 8;
#else
        const ushort u = SELF(plane_row)(f, 1, y)[first + i];
        const ushort v = SELF(plane_row)(f, 2, y)[first + i];
#endif
#endif
        room->pairs[0][i] = luma;
        room->pairs[1][i] = u * 0x101;
        room->pairs[2][i] = v * 0x101;
    }
    SELF(cursor) cursor;
    EACH_CHANNEL (c)
        cursor.channels[c] = (const uchar *)room->pairs[c] + (x & 1);
    return cursor;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = cursor->channels[c][i];
}

#endif

/* Asks for pixels that will be needed soon. */
INLINE void SELF(prefetch)(const frame *f, int x, int y, int count)
{
    UNROLLED_FOR (int p = 0; p < (int)(sizeof PARAMS->planes / sizeof(plane)); p++) {
        const int pair_bytes = SELF(FORM) == FORM_PLAIN           ? 2 * PIXEL_BYTES
                               : SELF(FORM) == FORM_YUYV          ? 4
                               : SELF(FORM) == FORM_I420 && p > 0 ? 1
                                                                  : 2 * SAMPLE_BYTES;
        prefetch_bytes(SELF(plane_row)(f, p, y) + x * pair_bytes / 2,
                       count * pair_bytes / 2 + LINE_BYTES - 1);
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
