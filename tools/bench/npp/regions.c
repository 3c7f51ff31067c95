#include "npp/peer.h"

const npp_way regions_npp[] = {
    { 0 },
};
