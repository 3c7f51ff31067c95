/* Keeps wrapped host memory in step with a buffer that is, or may be, a copy of it. */
#ifndef CLIMG_IMAGE_MIRROR_H
#define CLIMG_IMAGE_MIRROR_H

#include "image/transfer.h"

/* Enqueues what brings the view's rows to that side, if anything. The context must be locked. */
climg_status mirror_refresh(const view *self, transfer_direction direction);

#endif
