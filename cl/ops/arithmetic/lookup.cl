INLINE sample_t STAGE(global const sample_t *table, a_t v, int channel)
{
    return channel == ALPHA_CHANNEL ? v : table[v];
}
