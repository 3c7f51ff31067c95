/* A median is found a bit at a time, from the top: the bit is set if no more than half of the taps
   lie below the key that this gives. Counting needs no branch, and fills a vector with pixels. */
#pragma once
#include "ops/filter/cpu/emit.cl"
#include "ops/filter/cpu/lane_vectors.cl"

/* x86 compares only signed numbers, so the ring holds keys with their top bits flipped. */
#if SAMPLE_BYTES == 1
typedef char signed_key;
#elif SAMPLE_BYTES == 2
typedef short signed_key;
#else
typedef int signed_key;
#endif

#define AT_ONCE 4
#if IS_NATIVE_CPU
typedef signed_key key_vector __attribute__((ext_vector_type(VECTOR_LANES)));
DECLARE_UNALIGNED(key_vector);
#define KEYS_AT(p) UNALIGNED(private, key_vector, p)
#define as_lanes(keys) __builtin_astype(keys, lane_vector)
#else
/* llvmpipe crashes on compiling this with a narrower type. */
typedef int key_vector;
#define KEYS_AT(p) ((signed_key) * (p))
#define as_lanes(keys) ((lane_t)(keys))
#endif
#define EVERY(value) ((key_vector)(signed_key)(value))

#define ROW_LANES ((SPAN + LARGEST_MEDIAN + 1) * LANES + AT_ONCE * VECTOR_LANES + BLOCK)

/* The order of the ring's rows does not matter. */
INLINE void find_medians(const lane_t *ring, int size, lane_t *out)
{
    key_vector found[AT_ONCE];
    UNROLLED_FOR (int v = 0; v < AT_ONCE; v++)
        found[v] = EVERY(SIGN_BIT);
    ROLLED_FOR (uint bit = SIGN_BIT; bit > 0; bit >>= 1) {
        /* From here, 225 taps fit a signed byte, which is negative if few enough lie below. */
        key_vector excess[AT_ONCE];
        UNROLLED_FOR (int v = 0; v < AT_ONCE; v++) {
            excess[v] = EVERY(-1 - size * size / 2);
            found[v] ^= EVERY(bit);
        }
        ROLLED_FOR (long j = 0; j < size; j++)
            ROLLED_FOR (long i = 0; i < size; i++)
                UNROLLED_FOR (int v = 0; v < AT_ONCE; v++) {
                    const lane_t *tap = ring + j * ROW_LANES + i * LANES + v * VECTOR_LANES;
                    excess[v] += (KEYS_AT(tap) < found[v]) & EVERY(1);
                }
        UNROLLED_FOR (int v = 0; v < AT_ONCE; v++)
            found[v] ^= excess[v] < EVERY(0) ? EVERY(0) : EVERY(bit);
    }
    UNROLLED_FOR (int v = 0; v < AT_ONCE; v++)
        ((lane_vector *)out)[v] = as_lanes(found[v] ^ EVERY(SIGN_BIT));
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    lane_t ring[LARGEST_MEDIAN * ROW_LANES] ALIGNED, medians[ROW_LANES] ALIGNED;
    const int size = PARAMS->width;
    ROLLED_FOR (int read = 0; read < height + size - 1; read++) {
        lane_t *row = ring + read % size * ROW_LANES;
        read_lanes(f, x - size / 2, y - size / 2 + read, width + size - 1, row);
        LANE_FOR (long k = 0; k < IN_BLOCKS((width + size - 1) * LANES); k++)
            row[k] ^= SIGN_BIT;
        if (read < size - 1)
            continue;
        ROLLED_FOR (int k = 0; k < width * LANES; k += AT_ONCE * VECTOR_LANES)
            find_medians(ring + k, size, medians + k);
        emit_lanes(f, x, y + read - (size - 1), width, medians);
    }
}
