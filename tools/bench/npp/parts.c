#include "npp/peer.h"

const npp_way parts_npp[] = {
    { 0 },
};
