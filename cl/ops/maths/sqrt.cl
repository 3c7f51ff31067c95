#include "lib/root.cl"
#include "ops/maths/alpha.cl"

INLINE sample_t STAGE(a_t v, int channel)
{
    if (channel == ALPHA_CHANNEL)
        return PASSED_THROUGH(v);
    const sample_t root = from_float(square_root(TYPE_OF(A, to_float)(v)));
#if TYPE_IS(s32)
    /* The root of so large a number can lie nearer to a tie than f32 tells. */
    const uint square = (uint)root * root;
    return v <= 0 ? 0 : root + ((uint)v > square + root) - ((uint)v <= square - root);
#else
    return root;
#endif
}
