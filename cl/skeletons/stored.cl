/* A stored image as a source, a pixel at a time. */

INLINE global const uchar *SELF(plane_row)(const frame *f, int index, int y)
{
    const bool shares_rows = (SELF(FORM) == FORM_NV12) | (SELF(FORM) == FORM_I420);
    const bool is_chroma = shares_rows && index > 0;
    return plane_row(f, SELF(BUFFER) + index % SELF(BUFFERS), &PARAMS->planes[index],
                     is_chroma ? (y + PARAMS->phase_y) >> 1 : y);
}

INLINE global const sample_t *SELF(row)(const frame *f, int y)
{
    return (global const sample_t *)SELF(plane_row)(f, 0, y);
}

INLINE int SELF(step)(const frame *f)
{
    return PARAMS->planes[0].step;
}

/* The start of the `index`th group of `bytes` in a plane's row. */
INLINE global const sample_t *SELF(group)(const frame *f, int plane_index, int y, int index,
                                          int bytes)
{
    return advanced(SELF(plane_row)(f, plane_index, y), index, bytes);
}

INLINE void SELF(at)(const frame *f, int x, int y, sample_t *out)
{
#if SELF(FORM) == FORM_PLAIN
    load_pixel(SELF(group)(f, 0, y, x, PIXEL_BYTES), out);
#elif SELF(FORM) == FORM_PLANAR
    EACH_CHANNEL (c)
        out[c] = *SELF(group)(f, c, y, x, SAMPLE_BYTES);
#else
    const int block = (x + PARAMS->phase_x) >> 1;
    out[0] = *SELF(group)(f, 0, y, x + PARAMS->phase_x, SELF(FORM) == FORM_YUYV ? 2 : 1);
    UNROLLED (c, 2)
        out[1 + c] = SELF(FORM) == FORM_NV12   ? SELF(group)(f, 1, y, block, 2)[c]
                     : SELF(FORM) == FORM_I420 ? *SELF(group)(f, 1 + c, y, block, 1)
                                               : SELF(group)(f, 0, y, block, 4)[1 + 2 * c];
#endif
}
