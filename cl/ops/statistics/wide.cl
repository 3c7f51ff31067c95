/* A sum that loses next to nothing: an integer, or two floats. */

#if SOURCE_IS_FLOAT

/* `rounded` is the plain f32 sum, and `lost` adds up its rounding errors. They are never mixed
   here, since an infinite sum has an error of NaN. */
typedef struct {
    float rounded, lost;
} wide;

/* Knuth's two-sum finds an addition's error exactly. */
INLINE wide wide_add(wide a, wide b)
{
    const float sum = a.rounded + b.rounded, share = sum - a.rounded;
    const float error = (a.rounded - (sum - share)) + (b.rounded - share);
    return (wide){ sum, a.lost + (b.lost + error) };
}

INLINE wide wide_of(const uint *words)
{
    return (wide){ as_float(words[0]), as_float(words[1]) };
}

INLINE void wide_accumulate(uint *words, wide term)
{
    const wide sum = wide_add(wide_of(words), term);
    words[0] = as_uint(sum.rounded);
    words[1] = as_uint(sum.lost);
}

/* Adding -0 changes no float, so the compiler drops that step. */
INLINE wide widened(float v)
{
    return (wide){ v, -0.0f };
}

#else

typedef long wide;

INLINE wide wide_add(wide a, wide b)
{
    return a + b;
}

/* Adds a 32-bit term to two words, as the whole sum, which wraps, and the sum of upper halves. */
INLINE void halves_accumulate(uint *words, uint term, uint upper)
{
    words[0] += term;
    words[1] += upper;
}

INLINE wide halves_total(const uint *words, long uppers)
{
    return uppers * 65536 + (words[0] - (words[1] << 16));
}

INLINE void unsigned_accumulate(uint *words, uint term)
{
    halves_accumulate(words, term, term >> 16);
}

INLINE wide unsigned_total(const uint *words)
{
    return halves_total(words, words[1]);
}

/* A sum of samples takes two words only if they are s32. */
#define SUM_WORDS (1 + SOURCE_IS_S32)

INLINE void sum_accumulate(uint *words, int v)
{
    if (SOURCE_IS_S32)
        halves_accumulate(words, v, v >> 16);
    else
        words[0] += v;
}

INLINE wide sum_total(const uint *words)
{
    return SOURCE_IS_S32 ? halves_total(words, (int)words[SUM_WORDS - 1]) : (int)words[0];
}

#endif

INLINE void strand_start(uint *strand)
{
    EACH_STRAND_WORD (w)
        strand[w] = 0;
}
