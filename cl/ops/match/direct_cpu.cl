/* A tile's source becomes a plane of floats for each channel, and windows go a vector at a time. */
#include "skeletons/cpu/lib.cl"

#if IS_NATIVE_CPU
#define LANES 16
typedef float16 lanes_t;
#define LANES_AT(p) as_float16(UNALIGNED(private, int16, p))
#define SET_LANES(p, v) (UNALIGNED(private, int16, p) = as_int16(v))
#else
#define LANES 1
typedef float lanes_t;
#define LANES_AT(p) (*(p))
#define SET_LANES(p, v) (*(p) = (v))
#endif
#include "ops/match/direct.cl"

/* The twins are in src/ops/match.c. */
#define DIRECT_SIDE 16
#define DIRECT_AREA 64

typedef struct {
    float levels[SOURCE_CHANNELS][ROWS + DIRECT_SIDE][SPAN + DIRECT_SIDE];
    float weights[SOURCE_CHANNELS][DIRECT_AREA];
} tile;

/* Returns the template's energy. */
INLINE float read_weights(const frame *f, tile *own)
{
    float energy = 0.0f;
    ROLLED_FOR (int c = 0; c < SOURCE_CHANNELS; c++) {
        const float mean = template_mean(f, c);
        ROLLED_FOR (int j = 0; j < PARAMS->height; j++)
            ROLLED_FOR (int i = 0; i < PARAMS->width; i++) {
                const float weight = template_at(f, i, j, c) - mean;
                own->weights[c][j * PARAMS->width + i] = weight;
                energy += weight * weight;
            }
    }
    return energy;
}

INLINE void read_levels(const frame *f, int x, int y, int width, int height, tile *own)
{
    const int count = width + PARAMS->width - 1;
    ROLLED_FOR (int row = 0; row < height + PARAMS->height - 1; row++) {
        global const a_t *from = A(row)(f, y + row) + x * SOURCE_CHANNELS;
        PIXELS_FOR (long i = 0; i < count; i++)
            EACH_SOURCE_CHANNEL (c)
                own->levels[c][row][i] = from[i * SOURCE_CHANNELS + c];
        /* What lay here might be denormals, which are slow. */
        ROLLED_FOR (int i = count; i < count + (-width & (LANES - 1)); i++)
            EACH_SOURCE_CHANNEL (c)
                own->levels[c][row][i] = 0.0f;
    }
}

INLINE void sum_windows(const frame *f, const tile *own, int x, int y, float *products,
                        float *energies)
{
    lanes_t energy = 0.0f, product = 0.0f;
    ROLLED_FOR (int c = 0; c < SOURCE_CHANNELS; c++) {
        const lanes_t first = LANES_AT(&own->levels[c][y][x]);
        running_sums sums;
        sums.sum = sums.squares = 0.0f, sums.product = product;
        ROLLED_FOR (long j = 0; j < PARAMS->height; j++)
            ROLLED_FOR (long i = 0; i < PARAMS->width; i++)
                take_tap(&sums, LANES_AT(&own->levels[c][y + j][x + i]) - first,
                         own->weights[c][j * PARAMS->width + i]);
        energy += channel_energy(f, &sums);
        product = sums.product;
    }
    SET_LANES(products, product);
    SET_LANES(energies, energy);
}

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    tile own ALIGNED;
    float products[SPAN] ALIGNED, energies[SPAN] ALIGNED;
    const float scale = inverse_norm(read_weights(f, &own));
    read_levels(f, x, y, width, height, &own);
    ROLLED_FOR (int row = 0; row < height; row++) {
        ROLLED_FOR (int i = 0; i < width; i += LANES)
            sum_windows(f, &own, i, row, products + i, energies + i);
        VECTOR_FOR (long i = 0; i < width; i++)
            products[i] = score(products[i], energies[i], scale);
        emit(f, x, y + row, width, products);
    }
}
