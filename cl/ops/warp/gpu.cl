#include "ops/warp/gpu_direct.cl"

#if IS_AFFINE && A(IS_PLAIN) &&TAPS > 1
#include "ops/warp/gpu_staged.cl"
#else
#define walk walk_directly
#endif
