/* A band of result rows is gathered in private memory, a source row at a time, and then emitted. */
#pragma once
#include "skeletons/cpu/lib.cl"

#define BAND (PIXEL_BYTES <= 4 ? 16 : 4)
#define STRETCH (SPAN < 256 ? SPAN : 256)

typedef sample_t band_row[STRETCH * CHANNELS + 16];

typedef struct {
    sample_t samples[CHANNELS];
} whole_pixel;

/* The pixels of source row x that a band takes. No hardware foresees a walk down a column, so this
   asks for those of a later band. */
INLINE global const sample_t *band_source(const frame *f, int x, int y)
{
    global const sample_t *from = A(row)(f, x) + y * CHANNELS;
    const int bands_ahead = BAND * PIXEL_BYTES < LINE_BYTES ? 2 : 1;
    if (PIXEL_BYTES > 1)
        prefetch_bytes(from + bands_ahead * BAND * CHANNELS, BAND * PIXEL_BYTES);
    return from;
}

#define TURNS_SQUARES (IS_NATIVE_CPU && PIXEL_BYTES <= 4 && PIXEL_BYTES != 3)

#if TURNS_SQUARES

#if PIXEL_BYTES == 1
typedef uchar16 square_row;
#elif PIXEL_BYTES == 2
typedef ushort16 square_row;
#else
typedef int16 square_row;
#endif
DECLARE_UNALIGNED(square_row);

/* Four perfect shuffles turn 16 x 16 pixels over. */
INLINE void turn_square(const frame *f, int x, int y, band_row *band, int column)
{
    square_row v[16];
    UNROLLED_FOR (int i = 0; i < 16; i++)
        v[i] = UNALIGNED(global, square_row, band_source(f, x + i, y));
    UNROLLED_FOR (int round = 0; round < 4; round++) {
        square_row mixed[16];
        UNROLLED_FOR (int i = 0; i < 8; i++) {
            mixed[2 * i].even = v[i].lo, mixed[2 * i].odd = v[i + 8].lo;
            mixed[2 * i + 1].even = v[i].hi, mixed[2 * i + 1].odd = v[i + 8].hi;
        }
        UNROLLED_FOR (int i = 0; i < 16; i++)
            v[i] = mixed[i];
    }
    UNROLLED_FOR (int r = 0; r < 16; r++)
        UNALIGNED(private, square_row, band[r] + column * CHANNELS) = v[r];
}

#endif

#define MOVES_WORDS (IS_NATIVE_CPU && PIXEL_BYTES == 3)

/* `has_next` says that another pixel follows in the source's row. */
INLINE void move_pixel(global const sample_t *from, bool has_next, sample_t *to)
{
    if (MOVES_WORDS && has_next)
        UNALIGNED(private, uint, to) = UNALIGNED(global, uint, from);
    else
        *(whole_pixel *)to = *(global const whole_pixel *)from;
}

INLINE void gather_band(const frame *f, int x, int y, int width, int height, band_row *band)
{
    int i = 0;
#if TURNS_SQUARES
    for (; i + 16 <= width && height == BAND; i += 16)
        turn_square(f, x + i, y, band, i);
#endif
    ROLLED_FOR (; i < width && height == BAND; i++) {
        global const sample_t *from = band_source(f, x + i, y);
        UNROLLED_FOR (int r = 0; r < BAND; r++)
            move_pixel(from + r * CHANNELS, r + 1 < BAND, band[r] + i * CHANNELS);
    }
    ROLLED_FOR (; i < width; i++)
        ROLLED_FOR (int r = 0; r < height; r++)
            move_pixel(A(row)(f, x + i) + (y + r) * CHANNELS, false, band[r] + i * CHANNELS);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    band_row band[BAND] ALIGNED;
    for (int left = x; left < x + width; left += STRETCH)
        for (int top = y; top < y + height; top += BAND) {
            const int count = min(STRETCH, x + width - left), rows = min(BAND, y + height - top);
            gather_band(f, left, top, count, rows, band);
            ROLLED_FOR (int r = 0; r < rows; r++)
                emit(f, left, top + r, count, band[r]);
        }
}
