#include "catalog/ops/alphas.h"

void draw_alphas(trial *t, rng *random)
{
    for (int i = 0; i < 2; i++) {
        const picture *layer = &t->src[i];
        const climg_type type = layer->desc.type;
        for (size_t s = 3; layer->channels == 4 && s < picture_size(layer); s += 4) {
            const double share = fmin(fmax(rng_real(random, -0.2, 1.2), 0), 1);
            const bool repeats = t->pixels == PATTERN_FLAT && s > 3;
            layer->samples[s] =
                repeats ? layer->samples[3] : round_to(type, share * type_white(type));
        }
    }
}
