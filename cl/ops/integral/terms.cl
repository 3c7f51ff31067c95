/* What is added up. Sums are integers that wrap, so each skeleton may add in its own order. For an
   s32 result they have 32 bits. For f32 they have 64, and floats take a fixed point that the
   channel's greatest magnitude allows. That peak is a walker's last input. */
#include "lib/fixed.cl"

/* The twin is in src/ops/integral.c. */
typedef struct {
    int bands, pixels;
} params_t;

#define SOURCE_IS_FLOAT TYPE_OF(A, IS_FLOAT)
#define EACH_SOURCE_CHANNEL(c, body) UNROLLED (c, A(CHANNELS), body)

#if SELF(IS_WIDE)
typedef ulong sum_t;
#else
typedef uint sum_t;
#endif

/* A column of bytes cannot overflow a word. */
#if SOURCE_BYTES == 1 && !SELF(IS_SQUARED)
typedef uint column_t;
#else
typedef sum_t column_t;
#endif

/* In place of digits, for a channel that holds a NaN or an infinity. */
#define NOT_FINITE (-200)

INLINE int digits_for(float peak, int pixels)
{
    const uint bits = magnitude_bits(peak);
    return bits < INFINITY_BITS ? fraction_digits(bits, pixels) : NOT_FINITE;
}

INLINE column_t term_of(a_t v, int digits)
{
#if SOURCE_IS_FLOAT
    return fixed_of(digits == NOT_FINITE ? 0.0f : TYPE_OF(A, to_float)(v), digits);
#else
    return SELF(IS_SQUARED) ? (column_t)((uint)v * (uint)v) : (column_t)v;
#endif
}

INLINE uint result_bits(sum_t sum, int digits)
{
#if SOURCE_IS_FLOAT
    return as_uint(digits == NOT_FINITE ? NAN : times_two_to((float)(long)sum, -digits));
#elif SELF(IS_WIDE)
    return as_uint((float)(long)sum);
#else
    return sum;
#endif
}

#if SOURCE_IS_FLOAT
#define DECLARE_DIGITS(name, PEAKS)                                                                \
    int name[A(CHANNELS)];                                                                         \
    UNROLLED (c, A(CHANNELS), name[c] = digits_for(PEAKS(row)(f, 0)[c], PARAMS->pixels))
#else
#define DECLARE_DIGITS(name, PEAKS) int name[A(CHANNELS)] = { 0 }
#endif
