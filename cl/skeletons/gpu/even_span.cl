/* Makes a source's spans from SELF(even_span), which gets only the pixels inside the row right, and
   takes only an even count from 4 on. */

INLINE void SELF(span)(const frame *f, int x, int y, int count, sample_t *out)
{
    const int last = PARAMS->width - 1;
    if (count < 4 || count % 2) {
        EACH_BELOW (i, count, MAX_SPAN)
            SELF(at)(f, min(max(x + i, 0), last), y, out + i * CHANNELS);
        return;
    }
    /* A span that is wholly past an end is the same as one that just meets it. */
    x = min(max(x, 1 - count), last);
    SELF(even_span)(f, x, y, count, out);
    if (x < 0)
        EACH_BELOW (k, count - 1, MAX_SPAN)
            EACH_CHANNEL (c) {
                const int i = count - 2 - k;
                const sample_t own = out[i * CHANNELS + c], inner = out[(i + 1) * CHANNELS + c];
                out[i * CHANNELS + c] = x + i < 0 ? inner : own;
            }
    if (x + count - 1 > last)
        EACH_BELOW (i, count - 1, MAX_SPAN)
            EACH_CHANNEL (c) {
                const sample_t inner = out[i * CHANNELS + c], own = out[(i + 1) * CHANNELS + c];
                out[(i + 1) * CHANNELS + c] = x + i >= last ? inner : own;
            }
}
