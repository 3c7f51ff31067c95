/* A work-item counts whole rows into a layer of its own, so it needs no atomics. */
#pragma once
#include "ops/statistics/reduce.cl"
#include "skeletons/cpu/lib.cl"

#if SOURCE_BYTES == 1

/* Equal neighbours would wait for each other's stores, so they take turns among the tables. */
#define TABLES (A(CHANNELS) == 3 ? 6 : 4)

/* The padding keeps one value's counts from lying a page apart, where the CPU confuses them. */
typedef struct {
    uint tables[TABLES][SLOTS + 16];
} tally_t;

INLINE void take_line(const frame *f, tally_t *tally, A(line_t) line, long samples)
{
    long k = 0;
    for (; k + TABLES <= samples; k += TABLES)
        UNROLLED_FOR (int t = 0; t < TABLES; t++)
            tally->tables[t][line[k + t]]++;
    for (int t = 0; k + t < samples; t++)
        tally->tables[t][line[k + t]]++;
}

#else

typedef struct {
    global uint *layer;
} tally_t;

INLINE void take_line(const frame *f, tally_t *tally, A(line_t) line, long samples)
{
    int slots[SPAN * A(CHANNELS)] ALIGNED;
    VECTOR_FOR (long k = 0; k < samples; k++)
        slots[k] = SLOT_OF(line[k]);
    SCALAR_FOR (long k = 0; k < samples; k += A(CHANNELS))
        EACH_SOURCE_CHANNEL (c)
            (tally->layer + c * SLOTS)[slots[k + c]]++;
}

#endif

INLINE void walk(const frame *f, int unused_x, int layer_index, int unused_width, int unused_height)
{
    global uint *layer = (global uint *)dst_row(f, 0, layer_index);
    VECTOR_FOR (long slot = 0; slot < SLOTS * A(CHANNELS); slot++)
        layer[slot] = 0;
#if SOURCE_BYTES == 1
    tally_t tally = { { { 0 } } };
#else
    tally_t tally = { layer };
#endif

    a_t buffer[SPAN * A(CHANNELS)] ALIGNED;
    const int top = layer_index * PARAMS->layer_rows;
    for (int y = top; y < min(top + PARAMS->layer_rows, SOURCE_HEIGHT); y++)
        for (int x = 0; x < SOURCE_WIDTH; x += SPAN) {
            const int width = min(SPAN, SOURCE_WIDTH - x);
            take_line(f, &tally, A(line)(f, x, y, width, buffer), width * A(CHANNELS));
        }

#if SOURCE_BYTES == 1
    for (int t = 0; t < TABLES; t++)
        VECTOR_FOR (long slot = 0; slot < SLOTS; slot++)
            layer[t % A(CHANNELS) *SLOTS + slot] += tally.tables[t][slot];
#endif
}
