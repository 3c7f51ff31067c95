#include "ops/arithmetic/shift.cl"

/* n * 2^26 / d, for two 24-bit significands. An inexact result is odd, which keeps it off every
   tie. The remainders are small, so they are exact although the products wrap. */
INLINE int SELF(quotient)(int n, int d)
{
    const float inverse = reciprocal(d);
    int q = (int)(n * 0x1p26f * inverse);
    q += as_int(as_int(((uint)n << 26) - (uint)q * d) * inverse + 0x1.8p23f) - as_int(0x1.8p23f);
    const int remainder = as_int(((uint)n << 26) - (uint)q * d);
    return (q - (remainder < 0)) | (remainder != 0);
}

/* What rounds to the same 16-bit integer as n / d. An estimate finds the nearest tie, and a product
   says on which side of it the quotient lies. */
INLINE float SELF(whole_quotient)(float n, float d)
{
    const int bits = as_int(d) & 0x7fffffff;
    const float top = bits > 0x7f800000 ? 0.0f : fabs(n);
    const float bottom = as_float(min(max(bits, as_int(0x1p-80f)), as_int(0x1p80f)));
    const float estimate = top * reciprocal(bottom);
    const float tie = (int)(estimate < 0x1p17f ? estimate : 0x1p17f) + 0.5f, product = tie * bottom;
    const float size = tie + (top > product ? 0.5f : top < product ? -0.5f : 0.0f);
    return as_float(as_uint(size) | ((as_uint(n) ^ as_uint(d)) & 0x80000000));
}

INLINE sample_t STAGE(const params_t *params, sample_t a, b_t b, int channel)
{
#if TYPE_IS(s32) && IS_MIXED
    /* The least f32 stands in for 0, and keeps its sign. */
    const float divisor = as_float(as_uint(b) | (as_uint(b) << 1 == 0));
    return s32_quotient(b == b ? a : 0, significand_of(divisor),
                        SELF(shift)(params) + power_of(divisor));
#elif TYPE_IS(s32)
    return s32_quotient(a, b, SELF(shift)(params));
#elif IS_MIXED && !IS_FLOAT
    return from_float(SELF(whole_quotient)(a * params->scale, b));
#elif TYPE_IS(u8)
    /* Only a true tie comes within 60 ulps of one, so rounding 4 bits away restores it. */
    const float estimate = a * params->scale * reciprocal(b + 0x1p-60f);
    return from_float(as_float((as_uint(estimate) + 8) & ~15u));
#else
    const float x = to_float(a), y = b_to_float(b);
    const int n = normalized_bits(x), d = normalized_bits(y);
    const int q = SELF(quotient)((n & 0x7fffff) | 0x800000, (d & 0x7fffff) | 0x800000);
    /* Other types round again, so for them the conversion must be exact, and still odd. */
    const float ratio = (TYPE_IS(f32) ? q : (q | ((q & 7) + 7)) & ~7) * 0x1p-26f;
    const int power = clamp((n >> 23) - (d >> 23) + (as_int(params->scale) >> 23) - 127, -250, 250);
    const float size =
        ratio * as_float((127 + (power >> 1)) << 23) * as_float((127 + power - (power >> 1)) << 23);
    /* Zero and infinity are each other's reciprocals. With those, or NaN, a product is right. */
    const bool y_is_extreme = (y == 0) | (fabs(y) == INFINITY);
    const float product = x * as_float(as_uint(y) ^ (y_is_extreme ? 0x7f800000 : 0));
    const bool is_usual = (x != 0) & (y != 0) & (max(n, d) < 0x7f800000);
    return from_float(is_usual ? copysign(size, product) : product);
#endif
}
