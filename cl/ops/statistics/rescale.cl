/* The table holds a scale and a pivot for each channel of each item. */
INLINE void STAGE(position at, global const float *table, const a_t *in, sample_t *out)
{
    table += 2 * CHANNELS * at.item;
    EACH_CHANNEL (c)
        out[c] = TYPE_OF(A, to_float)(in[c]) * table[2 * c] - table[2 * c + 1];
}
