/* A work-item slides four windows along the template's rows, so that a tap costs it one load. */
typedef float4 lanes_t;
#include "ops/match/direct.cl"

INLINE float level_at(const frame *f, global const a_t *row, int x)
{
    return row[clamp(x, 0, SOURCE_WIDTH - 1) * SOURCE_CHANNELS];
}

INLINE global const a_t *channel_row(const frame *f, int y, int c)
{
    return A(row)(f, clamp(y, 0, SOURCE_HEIGHT - 1)) + c;
}

INLINE float4 four_levels(const frame *f, global const a_t *row, int x)
{
    return (float4)(level_at(f, row, x), level_at(f, row, x + 1), level_at(f, row, x + 2),
                    level_at(f, row, x + 3));
}

INLINE void walk(const frame *f, int x, int y)
{
    float4 energy = 0.0f, product = 0.0f;
    float template_energy = 0.0f;
    ROLLED_FOR (int c = 0; c < SOURCE_CHANNELS; c++) {
        const float mean = template_mean(f, c);
        const float4 first = four_levels(f, channel_row(f, y, c), x);
        running_sums sums;
        sums.sum = sums.squares = 0.0f, sums.product = product;
        ROLLED_FOR (int j = 0; j < PARAMS->height; j++) {
            global const a_t *row = channel_row(f, y + j, c);
            float4 levels = four_levels(f, row, x);
            ROLLED_FOR (int i = 0; i < PARAMS->width; i++) {
                const float weight = template_at(f, i, j, c) - mean;
                template_energy += weight * weight;
                take_tap(&sums, levels - first, weight);
                levels = (float4)(levels.s123, level_at(f, row, x + i + 4));
            }
        }
        energy += channel_energy(f, &sums);
        product = sums.product;
    }
    const float scale = inverse_norm(template_energy);
    float out[SPAN];
    out[0] = score(product.x, energy.x, scale), out[1] = score(product.y, energy.y, scale);
    out[2] = score(product.z, energy.z, scale), out[3] = score(product.w, energy.w, scale);
    emit(f, x, y, out);
}
