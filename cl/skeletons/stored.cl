/* A stored image as a source, a pixel at a time. */

INLINE global const uchar *SELF(plane_row)(const frame *f, int index, int y)
{
    const bool is_chroma = SHARES_ROWS(SELF(FORM)) ? index > 0 : false;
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

/* U (0) or V (1) of a block that row y crosses. */
INLINE sample_t SELF(chroma)(const frame *f, int block, int y, int c)
{
#if HAS_WOVEN_CHROMA(SELF(FORM))
    return SELF(group)(f, 0, y, block, 4)[CHROMA_PLACE(SELF(FORM), c)];
#elif HAS_CHROMA_PAIRS(SELF(FORM))
    return SELF(group)(f, 1, y, block, 2 * SAMPLE_BYTES)[CHROMA_PLACE(SELF(FORM), c)];
#else
    return *SELF(group)(f, 1 + c, y, block, SAMPLE_BYTES);
#endif
}

INLINE void SELF(at)(const frame *f, int x, int y, sample_t *out)
{
#if SELF(FORM) == FORM_PLAIN
    load_pixel(SELF(group)(f, 0, y, x, PIXEL_BYTES), out);
#elif SELF(FORM) == FORM_PLANAR
    EACH_CHANNEL (c)
        out[c] = *SELF(group)(f, c, y, x, SAMPLE_BYTES);
#elif IS_MIPI(SELF(FORM))
    const uint column = x + PARAMS->phase_x, k = column % MIPI_PIXELS(SELF(FORM));
    global const uchar *group = advanced(SELF(plane_row)(f, 0, y), column / MIPI_PIXELS(SELF(FORM)),
                                         MIPI_BYTES(SELF(FORM)));
    out[0] = MIPI_LEVEL(SELF(FORM), group[k], group[MIPI_PIXELS(SELF(FORM))], k);
#else
    const int column = x + PARAMS->phase_x;
    const int luma_bytes = HAS_WOVEN_CHROMA(SELF(FORM)) ? 2 : SAMPLE_BYTES;
    out[0] = SELF(group)(f, 0, y, column, luma_bytes)[LUMA_PLACE(SELF(FORM))];
    UNROLLED (c, 2)
        out[1 + c] = SELF(chroma)(f, column >> 1, y, c);
#endif
}
