/* Each option names the source of a channel, or is negative for white. */
INLINE void STAGE(const sample_t *in, sample_t *out)
{
    const int order[4] = { SELF(FIRST), SELF(SECOND), SELF(THIRD), SELF(FOURTH) };
    EACH_CHANNEL (c)
        out[c] = order[c] < 0 ? (sample_t)WHITE : in[order[c]];
}
