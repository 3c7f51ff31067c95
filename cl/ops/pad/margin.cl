/* Padding with a constant, as a pointwise stage, so that it can follow a gather in one kernel. */
#include "ops/pad/params.cl"

INLINE void STAGE(const params_t *params, position at, const sample_t *in, sample_t *out)
{
    const bool inside = (uint)(at.x - params->left) < (uint)params->width &
                        (uint)(at.y - params->top) < (uint)params->height;
    EACH_CHANNEL (c) {
        const sample_t picture = in[c], margin = from_bits(params->value.channel[c]);
        out[c] = inside ? picture : margin;
    }
}
