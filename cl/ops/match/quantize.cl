/* Puts a sample on a grid of 2^bits levels about 0, given what range.cl found. The grid's step is a
   power of two, and the range fills at least half of it. What is not finite counts as the least. */
#include "ops/match/keys.cl"

typedef struct {
    int bits;
} params_t;

INLINE sample_t STAGE(const params_t *params, a_t v, int low, int high, int channel)
{
    const uint key = KEY_OF(v), least = ~(uint)low;
#if TYPE_OF(A, IS_FLOAT)
    /* Halves cannot overflow. */
    const float start = 0.5f * float_of_key(least), range = 0.5f * float_of_key(high) - start;
    const int power = clamp(params->bits + 126 - (as_int(range) >> 23 & 0xff), -126, 126);
    const float level = (0.5f * float_of_key(key) - start) * as_float((power + 127) << 23);
    const int whole = IS_FINITE(key) ? as_int(level + 0x1p23f) - as_int(0x1p23f) : 0;
#else
    const int whole = (key - least) >> max(32 - (int)clz((uint)high - least) - params->bits, 0);
#endif
    return whole - (1 << (params->bits - 1));
}
