/* NPP has no model of a lens. The first call builds maps, and every call remaps by them. */
#ifndef BENCH_NPP_LENS_H
#define BENCH_NPP_LENS_H

#include "npp/peer.h"

NppStatus npp_undistort(const npp_call *call, int slot, const double *lens, npp_image src,
                        npp_image dst);

#endif
