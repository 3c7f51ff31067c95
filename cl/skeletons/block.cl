/* A block is a pointwise chain over stored and constant images. The glue supplies SELF(pixel), its
   call sequence, and EACH_INPUT, the list of those images. Here it becomes a gather's source. */

INLINE void SELF(at)(const frame *f, int x, int y, sample_t *out)
{
#define READ(input)                                                                                \
    input##_t input[input##_CHANNELS];                                                             \
    input##_at(f, x, y, input);
#define PASS(input) input,
    EACH_INPUT(READ)
    SELF(pixel)(f, x, y, EACH_INPUT(PASS) out);
#undef READ
#undef PASS
}
