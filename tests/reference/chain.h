/* Random chains of the catalogue's operations. The same seeds build the same chain, fused or
   stored. */
#ifndef CLIMG_TESTS_REFERENCE_CHAIN_H
#define CLIMG_TESTS_REFERENCE_CHAIN_H

#include "reference/harness.h"

typedef struct chain {
    climg_context *context;
    rng structure;        /* for choices that change the kernel: operations, cases, formats */
    rng numbers;          /* for those that do not: sizes, offsets, angles */
    climg_image *head;    /* the result so far */
    climg_image *earlier; /* the head before */
    int live;             /* how many of the head's items a partial count has left defined */
    bool skips_the_rest;  /* fused, the other items of a stored head must stay as they were */
    bool fused, ends_stored;
    int steps_left;
    bool kept_a_border, left_items_out;
} chain;

/* Makes the first head: noise, in any format. */
void chain_start(chain *c, int width, int height, int count);

/* Takes a part of the head. */
void chain_crop(chain *c);

/* Applies the operation to the head as one of its cases does, unless the library refuses that. */
bool chain_apply(chain *c, const operation *op);

#endif
