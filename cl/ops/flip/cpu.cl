#pragma once
#include "skeletons/cpu/lib.cl"

/* Pixels at a time, so that loads and stores overlap. */
#define PIECE (SPAN < CHUNK ? SPAN : CHUNK)

#if SELF(NUDGES)
#include "ops/flip/cpu_nudged.cl"
#define LINE_SPACE private
#else
#define LINE_SPACE A(SPACE)
#endif

INLINE void reverse_line(LINE_SPACE const sample_t *line, long count, sample_t *out)
{
    long i = 0;
#if IS_NATIVE_CPU && PIXEL_BYTES == 3
    /* Five pixels in each shuffle. */
    for (; i + 6 <= count; i += 5)
        UNALIGNED(private, uchar16, out + 3 * i) =
            UNALIGNED(LINE_SPACE, uchar16, line + 3 * (count - i) - 16).sdefabc7894561230;
#elif IS_NATIVE_CPU && PIXEL_BYTES == 4
    VECTOR_FOR (; i < count; i++)
        UNALIGNED(private, uint, out + i * CHANNELS) =
            UNALIGNED(LINE_SPACE, uint, line + (count - 1 - i) * CHANNELS);
#elif IS_NATIVE_CPU && PIXEL_BYTES == 2
    VECTOR_FOR (; i < count; i++)
        UNALIGNED(private, ushort, out + i * CHANNELS) =
            UNALIGNED(LINE_SPACE, ushort, line + (count - 1 - i) * CHANNELS);
#elif CHANNELS == 1
    VECTOR_FOR (; i < count; i++)
        out[i] = line[count - 1 - i];
#endif
    SCALAR_FOR (; i < count; i++) {
        sample_t pixel[CHANNELS];
        load_pixel(line + (count - 1 - i) * CHANNELS, pixel);
        load_pixel(pixel, out + i * CHANNELS);
    }
}

INLINE void flip_piece(const frame *f, int x, int y, int count)
{
    sample_t buffer[PIECE * CHANNELS] ALIGNED, out[PIECE * CHANNELS] ALIGNED;
    const int left = PARAMS->across ? SOURCE_WIDTH - count - x : x;
    const int row = PARAMS->down ? SOURCE_HEIGHT - 1 - y : y;
    A(prefetch)(f, left, row + (PARAMS->down ? -1 : 1), count);
#if SELF(NUDGES)
    const sample_t *line = buffer;
    nudged_line(f, left, row, count, buffer);
#else
    const A(line_t) line = A(line)(f, left, row, count, buffer);
#endif
    if (PARAMS->across)
        reverse_line(line, count, out);
    else
        VECTOR_FOR (long k = 0; k < count * CHANNELS; k++)
            out[k] = line[k];
    emit(f, x, y, count, out);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    for (int row = y; row < y + height; row++)
        for (int done = 0; done < width; done += PIECE)
            flip_piece(f, x + done, row, min(PIECE, width - done));
}
