/* A seeded generator that gives the same numbers on every machine. */
#ifndef CLIMG_CATALOG_RANDOM_H
#define CLIMG_CATALOG_RANDOM_H

#include <climg/types.h>

#include <stdbool.h>

CLIMG_BEGIN_DECLS

typedef struct rng {
    uint64_t state;
} rng;

/* One stream for each name. CLIMG_TEST_SEED=N picks other streams. */
rng rng_named(const char *name);

uint64_t rng_next(rng *self);

/* From low to high, both included. */
int rng_int(rng *self, int low, int high);
double rng_real(rng *self, double low, double high);

bool rng_one_in(rng *self, int n);
void rng_bytes(rng *self, void *bytes, size_t size);

#define RNG_PICK(self, array) ((array)[rng_next(self) % (sizeof(array) / sizeof *(array))])

CLIMG_END_DECLS

#endif
