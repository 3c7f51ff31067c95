/* A work-item takes a band, a strip at a time. It sums the columns down from the band's top, which
   is the second input, and each row of those sums from the left. */
#include "ops/integral/cpu/columns.cl"

#define SCANS_VECTORS (IS_NATIVE_CPU && A(CHANNELS) == 1 && sizeof(column_t) == 4)

/* Eight at a time, for as long as that fits. Returns how many pixels it has done. */
INLINE int scan_vectors(const column_t *columns, int width, sum_t *before, uint *out)
{
    const uint8 none = 0;
    uint8 carry = (uint)*before;
    int i = 0;
    for (; i + 8 <= width; i += 8) {
        uint8 sums = *(const uint8 *)(columns + i);
        sums += as_uint8(as_ulong4(sums) << 32);
        sums += (uint8)(none.s01, sums.s11, none.s01, sums.s55);
        sums += (uint8)(none.s0123, sums.s3333);
        const uint8 all = sums + carry;
        *(uint8 *)(out + i) = SELF(IS_WIDE) ? as_uint8(CONVERT(float8, as_int8(all))) : all;
        carry += sums.s77777777;
    }
    *before = carry.s0;
    return i;
}

/* `before` has each channel's sum to the left, and moves on. */
INLINE void scan_line(const column_t *columns, int width, bool fits_a_word, const int *digits,
                      sum_t *before, uint *out)
{
    sum_t sums[A(CHANNELS)];
    EACH_SOURCE_CHANNEL (c)
        sums[c] = before[c];
    const int done = SCANS_VECTORS && fits_a_word ? scan_vectors(columns, width, sums, out) : 0;
    SCALAR_FOR (long i = done; i < width; i++)
        EACH_SOURCE_CHANNEL (c) {
            sums[c] += columns[i * A(CHANNELS) + c];
            out[i * A(CHANNELS) + c] = result_bits(sums[c], digits[c]);
        }
    EACH_SOURCE_CHANNEL (c)
        before[c] = sums[c];
}

INLINE void walk(const frame *f, int unused_x, int top, int unused_width, int height)
{
    DECLARE_DIGITS(digits, C);
    sum_t before[ROWS * A(CHANNELS)] = { 0 };
    column_t columns[SPAN * A(CHANNELS)] ALIGNED;
    uint out[SPAN * A(CHANNELS)] ALIGNED;
    for (int x = 0; x < SOURCE_WIDTH; x += SPAN) {
        const int width = min(SPAN, SOURCE_WIDTH - x);
        global const column_t *tops =
            (global const column_t *)B(row)(f, top / ROWS) + x * A(CHANNELS);
        VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++)
            columns[k] = tops[k];
        for (int y = top; y < top + height; y++) {
            /* Wide columns that are words hold bytes. */
            const bool fits_a_word = !SELF(IS_WIDE) || (y + 1) * (x + width) <= INT_MAX / 255;
            A(prefetch)(f, x, min(y + 1, SOURCE_HEIGHT - 1), width);
            add_line(f, x, y, width, digits, columns);
            scan_line(columns, width, fits_a_word, digits, before + (y - top) * A(CHANNELS), out);
            store_bytes(dst_row(f, 0, y) + x * PIXEL_BYTES, out, width * PIXEL_BYTES,
                        GEOMETRY.streams);
        }
    }
}
