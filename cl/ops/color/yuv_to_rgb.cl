/* Weights are in 1/8192, and fit 16 bits so that a CPU can use its short multiplies. Each bias
   holds the channel's offsets and the half that rounds. */
typedef struct {
    int bias[3];
    short luma, red_v, green_u, green_v, blue_u, unused;
} params_t;

INLINE void STAGE(const params_t *params, const uchar *yuv, uchar *out)
{
    const int luma = params->luma * yuv[0];
    int rgb[3];
    rgb[0] = luma + params->red_v * yuv[2];
    rgb[1] = luma + params->green_u * yuv[1] + params->green_v * yuv[2];
    rgb[2] = luma + params->blue_u * yuv[1];
    EACH_CHANNEL (c) {
        const int color = c == 3 ? 0 : SELF(SWAP) ? 2 - c : c;
        out[c] = c == 3 ? WHITE : saturated((rgb[color] + params->bias[color]) >> 13);
    }
}
