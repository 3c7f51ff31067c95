/* An item's results in the record of climg_components. First come totals, which do not depend on
   the numbering: the count, and the sums of the areas and of each of the boxes' fields. Then come
   the area and centre of each of the first args.count components. */
#ifndef CLIMG_CATALOG_COMPONENTS_H
#define CLIMG_CATALOG_COMPONENTS_H

#include <climg/types.h>

enum { COMPONENT_TOTALS = 6, LISTED_NUMBERS = 3 };

static inline void add_to_totals(double *totals, double area, climg_rect box)
{
    totals[1] += area;
    totals[2] += box.x;
    totals[3] += box.y;
    totals[4] += box.width;
    totals[5] += box.height;
}

#endif
