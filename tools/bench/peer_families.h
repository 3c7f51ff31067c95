/* The peers' tables. npp/NAME.c has NAME_npp, and opencv/NAME.cpp has NAME_opencv. */
#ifndef BENCH_PEER_FAMILIES_H
#define BENCH_PEER_FAMILIES_H

/* clang-format off */
#define FAMILIES(X)                                                                                \
    X(pointwise) X(arithmetic) X(color) X(channels) X(geometry) X(filter) X(statistics) X(tensor)  \
    X(video) X(frames) X(chains) X(jobs) X(vision) X(draw) X(annotate)                              \
    X(maths) X(levels) X(morphology) X(regions) X(match) X(parts)
/* clang-format on */

#endif
