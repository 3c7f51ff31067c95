/* A line of chroma that lies some quarters of a sample off the source's, as the linear filter gives
   it. The edge repeats. */
#pragma once
#include "skeletons/cpu/lib.cl"

#if TYPE_IS(u8)
typedef ushort sixteenths;
#else
typedef uint sixteenths;
#endif

INLINE int sign_of(int v)
{
    return (v > 0) - (v < 0);
}

INLINE void nudged_line(const frame *f, int x, int y, int count, sample_t *out)
{
    sample_t buffers[2][(PIECE + 2) * CHANNELS] ALIGNED;
    sixteenths sums[(PIECE + 2) * CHANNELS] ALIGNED;
    const int first = max(x - 1, 0), length = min(x + count + 1, SOURCE_WIDTH) - first;
    const int other_row = min(max(y + sign_of(PARAMS->quarters_y), 0), SOURCE_HEIGHT - 1);
    const A(line_t) near = A(line)(f, first, y, length, buffers[0]);
    const A(line_t) far = A(line)(f, first, other_row, length, buffers[1]);
    const sixteenths down = abs(PARAMS->quarters_y), across = abs(PARAMS->quarters_x);

    sixteenths *own = sums + CHANNELS, *from_first = own + (first - x) * CHANNELS;
    VECTOR_FOR (long k = 0; k < length * CHANNELS; k++)
        from_first[k] = near[k] * (4 - down) + far[k] * down;
    EACH_CHANNEL (c) {
        sums[c] = from_first[c];
        own[count * CHANNELS + c] = from_first[(length - 1) * CHANNELS + c];
    }
    const sixteenths *beside = own + sign_of(PARAMS->quarters_x) * CHANNELS;
    VECTOR_FOR (long k = 0; k < count * CHANNELS; k++) {
        const sixteenths sum = own[k] * (4 - across) + beside[k] * across;
        out[k] = (sixteenths)(sum + 7 + (sum >> 4 & 1)) >> 4;
    }
}
