#include "ops/regions/params.cl"

/* On a GPU, a span needs two more pixels on either side. */
#define MAX_SPAN 12
