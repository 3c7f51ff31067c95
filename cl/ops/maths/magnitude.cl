#include "lib/root.cl"
#include "ops/maths/range.cl"

INLINE sample_t STAGE(a_t a, b_t b, int channel)
{
    const float x = TYPE_OF(A, to_float)(a), y = TYPE_OF(B, to_float)(b);
#if TYPE_OF(B, ID) == f32_ID
    const float gain = gain_for(greater_size(x, y)), across = x * gain, down = y * gain;
    return from_float(square_root(across * across + down * down) * undoing(gain));
#else
    return from_float(square_root(x * x + y * y));
#endif
}
