/* NPP has no call that equalises, and none for CLAHE or Otsu's level. */
#include "npp/peer.h"

const npp_way levels_npp[] = {
    { 0 },
};
