/* A fold keeps several vectors of lanes in registers while it runs through the taps. */
#pragma once
#include "ops/filter/cpu/lanes.cl"

#if IS_NATIVE_CPU
#define VECTOR_LANES (32 / (int)sizeof(lane_t))
#define VECTORS 8
typedef lane_t lane_vector __attribute__((ext_vector_type(VECTOR_LANES)));
#else
#define VECTOR_LANES 1
#define VECTORS 1
typedef lane_t lane_vector;
#endif
DECLARE_UNALIGNED(lane_vector);

#define FOLD_LANES (VECTORS * VECTOR_LANES)
#define LINE_LANES (SPAN * LANES + FOLD_LANES)
