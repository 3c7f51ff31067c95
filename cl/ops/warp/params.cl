/* SELF(MAP) says how a warp locates, and SELF(TAPS) how many samples it weighs along each axis. */
#include "ops/warp/maps.cl"

typedef struct {
    pixel_bits value;
    int source_width, source_height;
    int border, unused;
#if SELF(MAP) == MAP_AFFINE
    affine_map map;
#elif SELF(MAP) == MAP_PERSPECTIVE
    perspective_map map;
#elif SELF(MAP) == MAP_LENS
    lens_map map;
#endif
} params_t;

/* A GPU reads pieces of a box, and rows of taps. */
#define MAX_SPAN (SPAN > 4 ? SPAN : WIDEST_PIXEL == 1 ? 8 : 4)
