#include "lib/pair.cl"
#include "ops/arithmetic/operands.cl"

/* The result for each way in which two samples can relate. */
typedef struct {
    uchar less, equal, greater, unordered;
} params_t;

INLINE uchar STAGE(const params_t *params, a_t a, b_t b, int channel)
{
    const params_t when = *params;
#if TYPE_OF(B, IS_FLOAT)
#if TYPE_OF(A, ID) == s32_ID
    /* Where a rounds to b, what that lost decides. */
    pair wide;
    pair_of_s32(a, &wide);
    const float left = wide.high == b ? wide.low : wide.high, right = wide.high == b ? 0.0f : b;
#else
    const float left = TYPE_OF(A, to_float)(a), right = b_to_float(b);
#endif
    return left < right    ? when.less
           : left > right  ? when.greater
           : left == right ? when.equal
                           : when.unordered;
#else
    return a < b ? when.less : a > b ? when.greater : when.equal;
#endif
}
