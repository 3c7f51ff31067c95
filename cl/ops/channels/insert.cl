INLINE void STAGE(const sample_t *gray, const sample_t *old, sample_t *out)
{
    EACH_CHANNEL (c)
        out[c] = c == SELF(INSERTED) ? gray[0] : old[c];
}
