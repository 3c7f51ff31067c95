/* Which runs touch. Comes after trees.cl. */
#pragma once

INLINE int last_handle(const forest *self, int strip, int word)
{
    return handle_of(self, strip, word, run_count(columns_of(self, strip, word)) - 1);
}

/* `above` has the pixels of the row above that may still need joining. */
INLINE void join_upwards(const forest *self, trees_t trees, int strip, int word, uint above)
{
    const uint top = top_bits(self, strip, word), columns = columns_of(self, strip, word);
    const uint upper_columns = columns_of(self, strip - 1, word);
    FOR_RUNS (run, place, columns) {
        const uint own = top & run;
        uint touched = above & (own | own << self->is_tall | own >> self->is_tall);
        if (touched == 0)
            continue;
        int root = find_root(trees, handle_of(self, strip, word, place));
        do {
            const uint bit = lowest_bit(touched);
            root =
                join(trees, root, handle_of(self, strip - 1, word, place_of(upper_columns, bit)));
            touched &= upper_columns + bit; /* the carry clears the rest of that run */
        } while (touched != 0);
    }
}

/* Joins a word's runs to those of the words to the left and above, and those two to each other. */
INLINE void join_word(const forest *self, trees_t trees, int strip, int word, bool has_left,
                      bool has_above)
{
    const int first = handle_of(self, strip, word, 0);
    const uint top = top_bits(self, strip, word);
    uint above = has_above ? bottom_bits(self, strip - 1, word) : 0;
    if (has_left && (columns_of(self, strip, word) & columns_of(self, strip, word - 1) >> 31))
        join(trees, find_root(trees, first), last_handle(self, strip, word - 1));

    if (has_left && has_above && ((top | above) & 1)) {
        /* The four pixels round the word's corner. Most contacts there follow from the others. */
        enum { OWN = 1, ABOVE = 2, LEFT = 4, CORNER = 8 };
        const uint met = (top & 1) * OWN | (above & 1) * ABOVE |
                         (top_bits(self, strip, word - 1) >> 31) * LEFT |
                         (bottom_bits(self, strip - 1, word - 1) >> 31) * CORNER;
        if (met == (OWN | ABOVE | LEFT | CORNER) && run_count(top) == 1)
            above &= columns_of(self, strip - 1, word) + 1;
        if (self->is_tall && (met == (OWN | CORNER) || met == (ABOVE | LEFT))) {
            const int is_own = met & OWN;
            join(trees, find_root(trees, handle_of(self, strip - !is_own, word, 0)),
                 last_handle(self, strip - is_own, word - 1));
        }
    }
    if (top != 0 && above != 0)
        join_upwards(self, trees, strip, word, above);
}
