/* Random pictures, and their way to and from the device. */
#ifndef CLIMG_TESTS_PICTURE_H
#define CLIMG_TESTS_PICTURE_H

#include "catalog/reference/picture.h"
#include "catalog/reference/random.h"
#include "support/check.h"

CLIMG_BEGIN_DECLS

picture picture_random(climg_desc desc, pixel_pattern kind, rng *random);
void picture_upload(const picture *self, climg_image *dst);
picture picture_download(const climg_image *src);

CLIMG_END_DECLS

#endif
