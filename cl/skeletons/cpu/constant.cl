#include "skeletons/constant.cl"
#include "skeletons/cpu/lib.cl"

INLINE void SELF(prefetch)(const frame *f, int x, int y, int count)
{
}

#if SELF(PERIOD) == 1

typedef char SELF(room);
typedef struct {
    sample_t pixel[CHANNELS];
} SELF(cursor);

INLINE void SELF(prepare)(const frame *f, SELF(room) *room, int x)
{
}

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    SELF(cursor) cursor;
    SELF(at)(f, x, y, cursor.pixel);
    return cursor;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = cursor->pixel[c];
}

#else

/* The repeating value is written out, so that the chain's loop can load it like any other row.
   That loop's CHUNK follows dst's sample type, which may be narrower than this one. */
typedef struct {
    sample_t samples[CHUNK * SAMPLE_BYTES / sizeof(dst_t)];
} SELF(room);
typedef const sample_t *SELF(cursor);

INLINE void SELF(prepare)(const frame *f, SELF(room) *room, int x)
{
    VECTOR_FOR (int i = 0; i < (int)sizeof room->samples / SAMPLE_BYTES; i++)
        SELF(at)(f, x + i, 0, room->samples + i);
}

INLINE SELF(cursor) SELF(open)(const frame *f, SELF(room) *room, int x, int y, int count)
{
    return room->samples;
}

INLINE void SELF(get)(const SELF(cursor) *cursor, long i, sample_t *out)
{
    out[0] = (*cursor)[i];
}

#endif
