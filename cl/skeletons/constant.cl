/* A constant image as a source, or a 1x1 image that spreads. In a flat kernel, which sees a row as
   a run of samples, the value repeats every SELF(PERIOD) samples. */

#if SELF(IS_SPREAD)
INLINE void SELF(load)(frame *f)
{
    enum { samples = CHANNELS * SELF(PERIOD), planes = SELF(FORM) == FORM_PLAIN ? 1 : samples };
    UNROLLED (c, 4) {
        global const sample_t *row = (global const sample_t *)plane_row(
            f, SELF(BUFFER) + c % SELF(BUFFERS), &PARAMS->planes[c % planes], 0);
        f->SELF_NAME.channel[c] = c < samples ? to_bits(row[c / planes]) : 0;
    }
}
#endif

INLINE void SELF(at)(const frame *f, int x, int y, sample_t *out)
{
#if SELF(IS_SPREAD)
    const pixel_bits *value = &f->SELF_NAME;
#else
    const pixel_bits *value = PARAMS;
#endif
#if SELF(PERIOD) == 1
    EACH_CHANNEL (c)
        out[c] = from_bits(value->channel[c]);
#else
    const uint4 v =
        (uint4)(value->channel[0], value->channel[1], value->channel[2], value->channel[3]);
    /* x is negative in the span that holds a row's unaligned head. */
    const uint phase = (uint)(x + 48) % SELF(PERIOD);
    out[0] = from_bits(phase < 2 ? (phase == 0 ? v.x : v.y) : (phase == 2 ? v.z : v.w));
#endif
}
