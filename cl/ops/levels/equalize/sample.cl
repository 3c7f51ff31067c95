/* Looks each sample up in the second input, which has a row for each channel. */
#pragma once

INLINE sample_t looked_up(const frame *f, sample_t v, int channel)
{
    return channel == ALPHA_CHANNEL ? v : B(row)(f, channel)[v];
}

INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    A(at)(f, x, y, out);
    EACH_CHANNEL (c)
        out[c] = looked_up(f, out[c], c);
}
