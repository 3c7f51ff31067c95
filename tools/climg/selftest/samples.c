#include "samples.h"

#include <math.h>
#include <string.h>

/* SplitMix64's step, which serves as both generator and digest. */
static uint64_t mix(uint64_t state, uint64_t value)
{
    uint64_t z = state + value + 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

typedef struct float_bits {
    uint32_t sign, infinity, one, fraction;
} float_bits;

static const float_bits *float_bits_of(climg_type type)
{
    static const float_bits half = { 0x8000, 0x7c00, 0x3c00, 0x3ff };
    static const float_bits single = { 0x80000000, 0x7f800000, 0x3f800000, 0x7fffff };
    return type == CLIMG_F16 ? &half : type == CLIMG_F32 ? &single : NULL;
}

static uint32_t integer_sample(uint64_t random, climg_type type)
{
    const uint32_t lowest = type == CLIMG_S16 ? 0x8000 : type == CLIMG_S32 ? 0x80000000 : 0;
    const uint32_t kind = (uint32_t)(random >> 60);
    return kind < 2 ? lowest - kind : (uint32_t)random;
}

/* From 1/8 to 2 in size, so that no result depends on a denormal. */
static uint32_t float_sample(uint64_t random, const float_bits *bits, bool wild)
{
    const uint32_t kind = (uint32_t)(random >> 59), octaves = (uint32_t)(random >> 32) % 4;
    const uint32_t sign = (random >> 40) % 8 == 0 ? bits->sign : 0;
    if (kind < 2)
        return sign | kind * bits->one;
    if (kind < 4 && wild)
        return sign | bits->infinity | (kind - 2) * bits->fraction;
    return sign | (bits->one - octaves * (bits->fraction + 1)) |
           ((uint32_t)random & bits->fraction);
}

void samples_generate(void *samples, size_t count, climg_type type, bool wild, uint64_t seed)
{
    const float_bits *bits = float_bits_of(type);
    const uint64_t stream = mix(seed, 0);
    for (size_t i = 0; i < count; i++) {
        const uint64_t random = mix(stream, i * 0x9e3779b97f4a7c15U);
        const uint32_t sample =
            bits ? float_sample(random, bits, wild) : integer_sample(random, type);
        if (type == CLIMG_U8)
            ((uint8_t *)samples)[i] = (uint8_t)sample;
        else if (climg_type_size(type) == 4)
            ((uint32_t *)samples)[i] = sample;
        else
            ((uint16_t *)samples)[i] = (uint16_t)sample;
    }
}

static uint32_t canonical(uint32_t sample, const float_bits *bits)
{
    const uint32_t magnitude = sample & ~bits->sign;
    return magnitude > bits->infinity ? UINT32_MAX : magnitude == 0 ? 0 : sample;
}

uint64_t samples_digest(uint64_t digest, const void *samples, size_t count, climg_type type)
{
    const float_bits *bits = float_bits_of(type);
    for (size_t i = 0; i < count; i++) {
        const uint32_t sample = type == CLIMG_U8             ? ((const uint8_t *)samples)[i]
                                : climg_type_size(type) == 4 ? ((const uint32_t *)samples)[i]
                                                             : ((const uint16_t *)samples)[i];
        digest = mix(digest, bits ? canonical(sample, bits) : sample);
    }
    return digest;
}

uint64_t number_digest(uint64_t digest, double number)
{
    uint64_t bits = isnan(number) ? UINT64_MAX : 0;
    if (number < 0 || number > 0)
        memcpy(&bits, &number, sizeof bits);
    return mix(digest, bits);
}
