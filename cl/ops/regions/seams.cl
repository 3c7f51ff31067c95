/* Joins the tiles. x counts the words in their first strips, and then those in their first columns.
 */
#include "ops/regions/shared_trees.cl"

#include "ops/regions/joins.cl"

INLINE void visit(const frame *f, const forest *self, int x, int y)
{
    const int in_first_strips = (PARAMS->strips - 1) / PARAMS->tile_strips * self->words;
    const bool is_in_column = x >= in_first_strips;
    const uint index = is_in_column ? x - in_first_strips : x;
    const uint length = is_in_column ? PARAMS->strips : self->words;
    const int seam = index / length + 1, along = index % length;
    const int strip = is_in_column ? along : seam * PARAMS->tile_strips;
    const int word = is_in_column ? seam * PARAMS->tile_words : along;
    if (word < self->words)
        join_word(self, self, strip, word, word > 0, strip > 0);
}

#include "ops/regions/each_cell.cl"
