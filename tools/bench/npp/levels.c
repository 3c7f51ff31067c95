#include "npp/peer.h"

const npp_way levels_npp[] = {
    { 0 },
};
