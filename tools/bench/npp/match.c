#include "npp/peer.h"

const npp_way match_npp[] = {
    { 0 },
};
