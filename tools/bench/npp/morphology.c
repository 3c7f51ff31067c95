#include "npp/peer.h"

const npp_way morphology_npp[] = {
    { 0 },
};
