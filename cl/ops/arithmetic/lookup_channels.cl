INLINE void STAGE(global const sample_t *tables, const a_t *in, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = tables[(c << 8 * TYPE_OF(A, BYTES))+in[A(CHANNELS) == 1 ? 0 : c]];
}
