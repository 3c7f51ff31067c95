/* Luma, stretched to full range. The weight is in 1/8192. */
typedef struct {
    int luma, bias;
} params_t;

INLINE void STAGE(const params_t *params, const uchar *yuv, uchar *out)
{
    out[0] = saturated((params->luma * yuv[0] + params->bias) >> 13);
}
