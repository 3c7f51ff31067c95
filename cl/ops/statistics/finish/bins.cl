/* A pixel is a bin. The table has each bin's first slot, and then the last one's end. */
#include "ops/statistics/slot_count.cl"

INLINE void sample(const frame *f, int bin, int unused_y, sample_t *out)
{
    global const int *starts = TABLE;
    EACH_CHANNEL (c) {
        int count = 0;
        ROLLED_FOR (int slot = starts[bin]; slot < starts[bin + 1]; slot++)
            count += slot_count(f, c, slot);
#if IS_FLOAT
        out[c] = from_float((float)count);
#else
        out[c] = saturated(count);
#endif
    }
}
