INLINE void sample(const frame *f, int x, int y, sample_t *out)
{
    A(at)(f, y, x, out);
}
