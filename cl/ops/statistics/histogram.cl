/* Counts samples in slots. Each u8 value has its own, and the host gathers those into bins. Other
   types have one for each bin, between one for all that is too low and one for all that is too
   high. A row of dst is a layer: each channel's slots, for so few rows that 32 bits hold a count.
 */
#include "ops/statistics/reduce.cl"

typedef struct {
    int layer_rows, slots;
    float first_edge, scale, offset;
    int unused;
} params_t;

#if SOURCE_BYTES == 1

#define SLOTS 256
#define SLOT_OF(v) (v)

#else

#define SLOTS PARAMS->slots
#define SLOT_OF(v) slot_of(PARAMS, TABLE, TYPE_OF(A, to_float)(v))

/* Arithmetic only finds the nearest edge. A comparison with that edge decides, exactly. */
INLINE int slot_of(const params_t *params, global const float *edges, float v)
{
    const float last = params->slots - 2;
    float nearest = (v - params->first_edge) * params->scale + params->offset;
    nearest = nearest > 0 ? nearest : 0;
    const int edge = nearest < last ? nearest : last;
    return edge + (v >= edges[edge]);
}

#endif
