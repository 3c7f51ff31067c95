/* Counts samples in slots, as src/ops/slots.h describes. */
#include "ops/statistics/reduce.cl"
#include "ops/statistics/slotting.cl"

typedef struct {
    int layer_rows, slots;
    float first_edge, scale, offset;
    int unused;
} params_t;

#if SELF(SLOTTING) == BY_LEVEL

#define SLOTS (1 << 8 * SOURCE_BYTES)
#define SLOT_OF(v) (v)

#else

#define SLOTS PARAMS->slots
#define SLOT_OF(v) slot_of(PARAMS, TABLE, v)

#if SOURCE_IS_S32
typedef long edge_t;
#define as_edge(v) (v)
#else
typedef float edge_t;
#define as_edge TYPE_OF(A, to_float)
#endif

/* This only finds an edge next to the sample. A comparison with that edge decides, exactly. */
INLINE int edge_beside(const params_t *params, global const edge_t *edges, edge_t v)
{
#if SELF(SLOTTING) == BY_ESTIMATE
    const float last = params->slots - 2;
    float nearest = (v - params->first_edge) * params->scale + params->offset;
    nearest = nearest > 0 ? nearest : 0;
    return nearest < last ? nearest : last;
#else
    uint first = 0;
    ROLLED_FOR (uint left = params->slots - 1; left > 1; left -= left / 2)
        first += left / 2 & -(uint)(v >= edges[first + left / 2]);
    return first;
#endif
}

INLINE int slot_of(const params_t *params, global const edge_t *edges, a_t sample)
{
    const edge_t v = as_edge(sample);
    const int edge = edge_beside(params, edges, v);
    return edge + (v >= edges[edge]);
}

#endif
