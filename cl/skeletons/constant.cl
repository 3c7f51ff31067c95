/* A constant image as a source. In a flat kernel, which sees a row as a run of samples, the value
   repeats every SELF(PERIOD) samples. */

INLINE void SELF(at)(const frame *f, int x, int y, sample_t *out)
{
#if SELF(PERIOD) == 1
    EACH_CHANNEL (c)
        out[c] = from_bits(PARAMS->channel[c]);
#else
    const uint4 v =
        (uint4)(PARAMS->channel[0], PARAMS->channel[1], PARAMS->channel[2], PARAMS->channel[3]);
    /* x is negative in the span that holds a row's unaligned head. */
    const uint phase = (uint)(x + 48) % SELF(PERIOD);
    out[0] = from_bits(phase < 2 ? (phase == 0 ? v.x : v.y) : (phase == 2 ? v.z : v.w));
#endif
}
