/* A chain that ends under a mask. Masks come in patches, so most spans need no old pixels, or else
   no work at all. The glue names the loads of the mask and of the pixels that it keeps. */
#define MASK(name) PASTE(MASK_NAME, _##name)
#define KEPT(name) PASTE(KEPT_NAME, _##name)

typedef struct {
    bool none, all;
} coverage;

INLINE coverage coverage_of(const frame *f, int x, int y)
{
    uchar mask[SPAN * MASK(CHANNELS)];
    MASK(span)(f, x, y, SPAN, mask);
    coverage covered = { true, true };
    UNROLLED_UP_TO (k, SPAN * MASK(CHANNELS), 64) {
        covered.none &= mask[k] == 0;
        covered.all &= mask[k] != 0;
    }
    return covered;
}

/* Not so where the result goes by way of scratch memory. */
INLINE bool keeps_dst(const frame *f)
{
    return KEPT(plane_row)(f, 0, 0) == dst_row(f, 0, 0);
}

#define READ_UNLESS_COVERED(input)                                                                 \
    input##_t input[SPAN * input##_CHANNELS] = { 0 };                                              \
    if (input##_INDEX != KEPT(INDEX) || !covered.all)                                              \
        input##_span(f, x, y, count, input);
