/* The default walker, for a gather that says only what one pixel is:

       void sample(const frame *f, int x, int y, sample_t *out)     (x, y) is inside the result */

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t out[CHUNK * CHANNELS] ALIGNED;
    for (int row = y; row < y + height; row++)
        for (int left = x; left < x + width; left += CHUNK) {
            const int count = min(CHUNK, x + width - left);
            for (int i = 0; i < count; i++)
                sample(f, left + i, row, &out[i * CHANNELS]);
            emit(f, left, row, count, out);
        }
}
