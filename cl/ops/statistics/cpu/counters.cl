/* Counts lines into a layer that belongs to one work-item, and so needs no atomics. The stage has
   defined SLOTS and SLOT_OF. */
#pragma once
#include "ops/statistics/cpu/mask.cl"
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

#if SOURCE_BYTES == 1

/* Equal neighbours would wait for each other's stores, so they take turns among the tables. */
#define TABLES (A(CHANNELS) == 3 ? 6 : 4)
#define PIXELS_AT_ONCE (TABLES / A(CHANNELS))

/* The padding keeps one value's counts from lying a page apart, where the CPU confuses them. */
typedef struct {
    uint tables[TABLES][SLOTS + 16];
} counters;

INLINE void counters_start(const frame *f, counters *self, global uint *layer)
{
    for (int t = 0; t < TABLES; t++)
        VECTOR_FOR (long slot = 0; slot < SLOTS; slot++)
            self->tables[t][slot] = 0;
}

INLINE void count_line(const frame *f, counters *self, A(line_t) line, mask_line mask, long width)
{
    long i = 0;
    for (; i + PIXELS_AT_ONCE <= width; i += PIXELS_AT_ONCE)
        UNROLLED_FOR (int t = 0; t < TABLES; t++)
            self->tables[t][line[i * A(CHANNELS) + t]] += IS_CHOSEN(mask, i + t / A(CHANNELS));
    for (; i < width; i++)
        EACH_SOURCE_CHANNEL (c)
            self->tables[c][line[i * A(CHANNELS) + c]] += IS_CHOSEN(mask, i);
}

INLINE void counters_finish(const counters *self, global uint *layer)
{
    EACH_SOURCE_CHANNEL (c)
        VECTOR_FOR (long slot = 0; slot < SLOTS; slot++) {
            uint count = 0;
            UNROLLED_FOR (int t = c; t < TABLES; t += A(CHANNELS))
                count += self->tables[t][slot];
            layer[c * SLOTS + slot] = count;
        }
}

#else

typedef struct {
    global uint *layer;
} counters;

INLINE void counters_start(const frame *f, counters *self, global uint *layer)
{
    self->layer = layer;
    VECTOR_FOR (long slot = 0; slot < SLOTS * A(CHANNELS); slot++)
        layer[slot] = 0;
}

INLINE void count_line(const frame *f, counters *self, A(line_t) line, mask_line mask, long width)
{
    int slots[SPAN * A(CHANNELS)] ALIGNED;
#if SELF(SLOTTING) == BY_SEARCH
    /* The steps of edge_beside, each for the whole line, so that no load waits for another. */
    global const edge_t *edges = TABLE;
    VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++)
        slots[k] = 0;
    for (int left = SLOTS - 1; left > 0; left -= max(left / 2, 1))
        VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++)
            slots[k] += as_edge(line[k]) >= edges[slots[k] + left / 2] ? max(left / 2, 1) : 0;
#else
    VECTOR_FOR (long k = 0; k < width * A(CHANNELS); k++)
        slots[k] = SLOT_OF(line[k]);
#endif
    SCALAR_FOR (long i = 0; i < width; i++)
        EACH_SOURCE_CHANNEL (c)
            (self->layer + c * SLOTS)[slots[i * A(CHANNELS) + c]] += IS_CHOSEN(mask, i);
}

INLINE void counters_finish(const counters *self, global uint *layer)
{
}

#endif
