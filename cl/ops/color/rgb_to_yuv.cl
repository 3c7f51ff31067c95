/* Gives Y, U and V for every pixel; storing a video layout then averages the chroma. Weights are in
   1/32768 and in the source's channel order. */
typedef struct {
    int bias[3];
    short weights[3 * 4];
} params_t;

INLINE void STAGE(const params_t *params, const uchar *in, uchar *out)
{
    EACH_CHANNEL (c) {
        int sum = params->bias[c];
        UNROLLED (k, 3)
            sum += params->weights[4 * c + k] * in[A(CHANNELS) == 1 ? 0 : k];
        out[c] = min(sum >> 15, 255);
    }
}
