#include "npp/peer.h"

const npp_way maths_npp[] = {
    { 0 },
};
