/* To bytes. Weights are in 1/8192, and fit 16 bits so that a CPU can use its short multiplies. Each
   bias holds the channel's offsets and the half that rounds. A source that is deeper or
   interpolated has FINE_BITS below a byte's level. */
typedef struct {
    int bias[3];
    short luma, red_v, green_u, green_v, blue_u, black;
} params_t;

/* In eighths of a byte's level. Rounding to odd has no bias. */
INLINE int SELF(eighths)(a_t sample)
{
    const int fine = min(sample >> SELF(LOW_BITS), SELF(HIGHEST)) << 3;
    return fine >> SELF(FINE_BITS) | ((fine & ((1 << SELF(FINE_BITS))-1)) != 0);
}

INLINE void STAGE(const params_t *params, const a_t *in, uchar *out)
{
    enum { SCALE = SELF(FINE_BITS) ? 3 : 0 };
    int yuv[3], rgb[3];
    UNROLLED (c, 3)
        yuv[c] = SCALE ? SELF(eighths)(in[c]) : in[c];
    const int luma = params->luma * yuv[0];
    rgb[0] = luma + params->red_v * yuv[2];
    rgb[1] = luma + params->green_u * yuv[1] + params->green_v * yuv[2];
    rgb[2] = luma + params->blue_u * yuv[1];
    EACH_CHANNEL (c) {
        const int color = c == 3 ? 0 : SELF(SWAP) ? 2 - c : c;
        out[c] = c == 3
                     ? WHITE
                     : saturated((rgb[color] + params->bias[color] * (1 << SCALE)) >> (13 + SCALE));
    }
}
