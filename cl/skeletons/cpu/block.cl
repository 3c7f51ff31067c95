#include "skeletons/block.cl"
#include "skeletons/cpu/lib.cl"

/* Computes `count` pixels of row y, all inside the image, into buffer. */
INLINE void SELF(copy_line)(const frame *f, int x, int y, int count, sample_t *buffer)
{
    EACH_INPUT(PREPARE)
    EACH_INPUT(OPEN_ROW)
    PIXELS_FOR (long i = 0; i < count; i++) {
        EACH_INPUT(READ_PIXEL)
        SELF(pixel)(f, x + i, y, EACH_INPUT(PASS_PIXEL) buffer + i * CHANNELS);
    }
}

/* The same pixels, wherever they are: a stored source does not use the buffer. */
typedef const sample_t *SELF(line_t);

INLINE SELF(line_t) SELF(line)(const frame *f, int x, int y, int count, sample_t *buffer)
{
    SELF(copy_line)(f, x, y, count, buffer);
    return buffer;
}

/* The same pixels as a row for each channel, `stride` samples apart. Only blocks offer this. */
INLINE void SELF(split_line)(const frame *f, int x, int y, int count, sample_t *buffer, int stride)
{
    EACH_INPUT(PREPARE)
    EACH_INPUT(OPEN_ROW)
    PIXELS_FOR (long i = 0; i < count; i++) {
        EACH_INPUT(READ_PIXEL)
        sample_t pixel[CHANNELS];
        SELF(pixel)(f, x + i, y, EACH_INPUT(PASS_PIXEL) pixel);
        EACH_CHANNEL (c)
            buffer[c * stride + i] = pixel[c];
    }
}

INLINE void SELF(prefetch)(const frame *f, int x, int y, int count)
{
    EACH_INPUT(PREFETCH)
}
