#include "catalog/reference/random.h"

#include <stdlib.h>
#include <string.h>

rng rng_named(const char *name)
{
    const char *seed = getenv("CLIMG_TEST_SEED");
    rng self = { seed ? strtoull(seed, NULL, 10) : 0 };
    for (; *name; name++)
        self.state = rng_next(&self) ^ (unsigned char)*name;
    return self;
}

/* SplitMix64. */
uint64_t rng_next(rng *self)
{
    self->state += 0x9e3779b97f4a7c15U;
    uint64_t z = self->state;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

int rng_int(rng *self, int low, int high)
{
    const uint64_t choices = (uint64_t)((int64_t)high - low + 1);
    return (int)(low + (int64_t)(rng_next(self) % choices));
}

double rng_real(rng *self, double low, double high)
{
    return low + (high - low) * ((double)(rng_next(self) >> 11) * 0x1p-53);
}

bool rng_one_in(rng *self, int n)
{
    return rng_int(self, 1, n) == 1;
}

void rng_bytes(rng *self, void *bytes, size_t size)
{
    for (size_t done = 0; done < size; done += sizeof(uint64_t)) {
        const uint64_t word = rng_next(self);
        memcpy((char *)bytes + done, &word, size - done < sizeof word ? size - done : sizeof word);
    }
}
