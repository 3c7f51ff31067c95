/* The reference for conversion to, from and between video layouts. */
#ifndef CLIMG_CATALOG_YUV_H
#define CLIMG_CATALOG_YUV_H

#include "catalog/trial.h"

/* 255, 1023 or 65535. */
double highest_level_of(climg_desc desc);

void expect_yuv(const trial *t, place at, expected *out);

#endif
