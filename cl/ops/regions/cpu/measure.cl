/* A label keeps its slot until another needs it. Neighbours' labels are close, so that is seldom.
 */
#include "ops/regions/tally.cl"

#define SLOTS (8 * SPAN)

INLINE void walk(const frame *f, int left, int top, int width, int height)
{
    DECLARE_FOREST(self);
    const int2 corner = (int2)(32 * left, top << self.is_tall);
    int labels[SLOTS] = { 0 };
    uint tallies[SLOTS * TALLY_FIELDS];
    for (int strip = top; strip < top + height; strip++)
        for (int word = left; word < left + width; word++)
            FOR_RUNS (run, place, columns_of(&self, strip, word)) {
                const int label = label_of(&self, strip, word, place), slot = label & (SLOTS - 1);
                uint *tally = tallies + slot * TALLY_FIELDS;
                if (label > PARAMS->capacity)
                    continue;
                if (labels[slot] != label) {
                    if (labels[slot] != 0)
                        add_to_record(f, labels[slot], corner, tally);
                    labels[slot] = label;
                    clear_tally(tally);
                }
                tally_run(&self, strip, word, run, corner, tally);
            }
    for (int slot = 0; slot < SLOTS; slot++)
        if (labels[slot] != 0)
            add_to_record(f, labels[slot], corner, tallies + slot * TALLY_FIELDS);
    if (left == 0 && top == 0)
        store_count(f, &self);
}
