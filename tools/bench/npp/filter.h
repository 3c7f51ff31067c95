/* What the calls with a window share. */
#ifndef BENCH_NPP_FILTER_H
#define BENCH_NPP_FILTER_H

#include "npp/peer.h"

/* How the argument list of every filter with a border starts. */
#define FROM_TO(src, dst) PIXELS(src), (src).size, (NppiPoint){ 0, 0 }, PIXELS(dst), (dst).size

static inline int side_of(const npp_call *call)
{
    return call->job->args.width;
}

static inline NppiSize square(const npp_call *call)
{
    return (NppiSize){ side_of(call), side_of(call) };
}

static inline NppiPoint centre_of(NppiSize window)
{
    return (NppiPoint){ window.width / 2, window.height / 2 };
}

#endif
