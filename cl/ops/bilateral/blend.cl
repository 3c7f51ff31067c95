/* One pixel's weighted mean, to which the taps are added in the order of rows. The walker defines
   `real`, a float or a vector of them, and as_bits and as_real, which take it to ints and back. */
#pragma once

/* The reals of a blend. It sums differences from the centre, so a flat image stays flat. */
#define CENTRE(c) (c)
#define SUM(c) (COLOURS + (c))
#define TOTAL_WEIGHT (2 * COLOURS)
#define BLEND_REALS (2 * COLOURS + 1)

/* Less than 2^-40 changes nothing, and could lead to denormals. */
#define MOST_HALVINGS 40.0f

/* 2^r for r from -0.5 to 0.5. The relative error is 1e-4 for bytes, and else 1e-7. */
#if SAMPLE_BYTES == 1
#define POWER_OF_TWO(r) (1.0f + (r) * (0.6932831f + (r) * (0.24221344f + (r)*0.055009892f)))
#else
#define POWER_OF_TWO(r)                                                                            \
    (1.0f + (r) * (0.69314698f +                                                                   \
                   (r) * (0.24022242f +                                                            \
                          (r) * (0.055507336f + (r) * (0.0096715384f + (r)*0.0013264879f)))))
#endif

INLINE void add_tap(const frame *f, const real *tap, float nearness, real *blend)
{
    real difference[COLOURS], distance = 0.0f;
    EACH_COLOUR (c) {
        difference[c] = tap[c] - blend[CENTRE(c)];
        const real size = COLOURS == 1 ? difference[c] : as_real(as_bits(difference[c]) & INT_MAX);
        distance = c == 0 ? size : distance + size;
    }
    const real scaled = distance * PARAMS->scale, square = scaled * scaled;
    const real halvings = square < MOST_HALVINGS ? square : (real)MOST_HALVINGS;
    /* The low bits of `rounded` are the exponent. */
    const real rounded = 0x1.8p23f - halvings, rest = 0x1.8p23f - rounded - halvings;
    const real weight = as_real(as_bits(POWER_OF_TWO(rest)) + (as_bits(rounded) << 23)) * nearness;

    blend[TOTAL_WEIGHT] += weight;
    EACH_COLOUR (c) {
        /* A float may be any distance away, or NaN. */
        const real term = weight * difference[c];
        blend[SUM(c)] += !IS_FLOAT ? term : square < MOST_HALVINGS ? term : (real)0.0f;
    }
}

INLINE sample_t blended(float centre, float sum, float total_weight)
{
    return from_float(centre + sum * reciprocal(total_weight));
}
