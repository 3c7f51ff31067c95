INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    A(at)(f, PARAMS->across ? SOURCE_WIDTH - 1 - x : x, PARAMS->down ? SOURCE_HEIGHT - 1 - y : y,
          out);
}
