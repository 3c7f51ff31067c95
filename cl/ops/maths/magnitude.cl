#include "lib/root.cl"

INLINE sample_t STAGE(a_t a, b_t b, int channel)
{
    const float x = TYPE_OF(A, to_float)(a), y = TYPE_OF(B, to_float)(b);
#if TYPE_OF(B, ID) == f32_ID
    /* A power of two keeps the squares in range, and changes no other bit. */
    const float size = fabs(x) + fabs(y);
    const float gain = size > 0x1p40f ? 0x1p-80f : size < 0x1p-40f ? 0x1p100f : 1.0f;
    const float across = x * gain, down = y * gain, undoing = as_float(0x7f000000 - as_int(gain));
    return from_float(square_root(across * across + down * down) * undoing);
#else
    return from_float(square_root(x * x + y * y));
#endif
}
