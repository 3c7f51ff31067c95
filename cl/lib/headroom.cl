/* A weighted sum of f32 may overflow on the way to a result that fits. So its terms are made
   smaller by a power of two, which changes no other bit, and the sum is restored at the end. */
#pragma once
#include "lib/base.cl"

/* For floats, or vectors of them. What only the sum's own error takes past FLT_MAX stays finite. */
#define RESTORED(sum, gain)                                                                        \
    (fabs((sum) * (gain)) > FLT_MAX && fabs((sum) * ((gain)*0x1.fffep-1f)) <= FLT_MAX              \
         ? ((sum) < 0.0f ? -FLT_MAX : FLT_MAX)                                                     \
         : (sum) * (gain))

INLINE float restored(float sum, float gain)
{
    return RESTORED(sum, gain);
}
