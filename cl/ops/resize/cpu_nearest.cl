#pragma once
#include "ops/resize/cpu_run.cl"
#include "skeletons/cpu/lib.cl"

INLINE void sample_piece(A(line_t) line, A(line_t) unused, uint down, run r, const int *columns,
                         const uint *weights, sample_t *out)
{
    long i = 0;
#if IS_NATIVE_CPU && TYPE_IS(u8) && CHANNELS > 1
    /* A whole word at a time, while that stays inside the line. */
    long whole_words = r.count;
    while (whole_words > 0 && columns[whole_words - 1] + 4 > r.length * CHANNELS)
        whole_words--;
    SCALAR_FOR (; i < whole_words; i++)
        UNALIGNED(private, uint, out + i * CHANNELS) = UNALIGNED(A(SPACE), uint, line + columns[i]);
#elif defined(__AVX2__) && TYPE_IS(u8)
    for (; r.is_dense && i + 16 <= r.count && r.length >= 32; i += 16) {
        const int start = min(columns[i], r.length - 32);
        const char16 index = CONVERT(char16, UNALIGNED(private, int16, columns + i) - start);
        const char16 low = as_char16(UNALIGNED(A(SPACE), uchar16, line + start));
        const char16 high = as_char16(UNALIGNED(A(SPACE), uchar16, line + start + 16));
        UNALIGNED(private, uchar16, out + i) =
            as_uchar16(index > (char16)15 ? __builtin_ia32_pshufb128(high, index)
                                          : __builtin_ia32_pshufb128(low, index));
    }
#endif
    SCALAR_FOR (; i < r.count; i++) {
        sample_t pixel[CHANNELS];
        load_pixel(line + columns[i], pixel);
        load_pixel(pixel, out + i * CHANNELS);
    }
}
