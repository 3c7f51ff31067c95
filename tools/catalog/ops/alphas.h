/* What the operations on alpha share. */
#ifndef CLIMG_CATALOG_ALPHAS_H
#define CLIMG_CATALOG_ALPHAS_H

#include "catalog/op.h"

/* Alpha has a meaning only from 0 to white. Both ends come up often. */
void draw_alphas(trial *t, rng *random);

#endif
