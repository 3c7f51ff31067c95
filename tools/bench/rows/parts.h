/* What the parts row and its peers agree on. Its results are those of catalog/ops/components.h. */
#ifndef BENCH_ROWS_PARTS_H
#define BENCH_ROWS_PARTS_H

#include "catalog/ops/components.h"
#include "catalog/ops/lens.h"
#include "rows/settings.h"

/* The operands, in the order in which the plan adds them. */
enum { PACKED, FLAT_FIELD, TARGET_MEANS, GAINS, LEVELS, DEMOSAICED, BALANCED, STRAIGHT_GRAY };

enum { BELT_WIDTH = 2448, BELT_HEIGHT = 2048, FIELD_SHIFT = 12, MEAN_LEVEL = 70 };
enum { CLAHE_LIMIT = 2, CLAHE_TILES = 8, DISC_SIZE = 5 };

#endif
