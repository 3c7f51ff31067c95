/* For the references of labels and edges. */
#ifndef CLIMG_CATALOG_FLOODS_H
#define CLIMG_CATALOG_FLOODS_H

#include "catalog/op.h"

/* In a gray picture, gives `to` to the pixel at `start`, and to all of its value that it reaches by
   steps of that connectivity. `stack` has room for an item's pixels. */
void flood(picture *pixels, place start, double to, int connectivity, place *stack);
place *flood_stack(climg_desc desc); /* to free */

/* For the benchmark: discs of many sizes on a grid. Returns how far inside one a pixel lies, which
   is negative outside. */
double depth_in_part(place at);

#endif
