#include "ops/store_video/chroma.cl"

/* Stores `channels` bytes for each of the span's chroma blocks. */
INLINE void store_blocks(const frame *f, int plane_index, int x, int y, int channels,
                         const uchar *bytes)
{
    uint words[SPAN / 2];
    PACK(bytes, SPAN / 2 * channels, words);
    const pixel_row row = { dst_row(f, plane_index, y), GEOMETRY.width / 2, channels, 1 };
    store_words(row, x / 2, SPAN / 2, words);
}

INLINE void walk(const frame *f, int x, int y)
{
    uchar yuv[BLOCK_ROWS][SPAN * 3], u[SPAN / 2], v[SPAN / 2], bytes[2 * SPAN];
    UNROLLED_FOR (int r = 0; r < BLOCK_ROWS; r++)
        A(span)(f, x, y + r, SPAN, yuv[r]);
    UNROLLED_FOR (int i = 0; i < SPAN / 2; i++) {
        const uchar *top = yuv[0] + 6 * i, *bottom = yuv[BLOCK_ROWS - 1] + 6 * i;
        u[i] = block_mean(top[1] + top[4] + bottom[1] + bottom[4]);
        v[i] = block_mean(top[2] + top[5] + bottom[2] + bottom[5]);
    }

#if dst_FORM == FORM_YUYV
    UNROLLED (i, SPAN) {
        bytes[2 * i] = yuv[0][3 * i];
        bytes[2 * i + 1] = i % 2 ? v[i / 2] : u[i / 2];
    }
    store_blocks(f, 0, x, y, 4, bytes);
#else
    UNROLLED_FOR (int r = 0; r < BLOCK_ROWS; r++) {
        UNROLLED (i, SPAN)
            bytes[i] = yuv[r][3 * i];
        store_blocks(f, 0, x, y + r, 2, bytes);
    }
#endif
#if dst_FORM == FORM_NV12
    UNROLLED (i, SPAN)
        bytes[i] = i % 2 ? v[i / 2] : u[i / 2];
    store_blocks(f, 1, x, y / 2, 2, bytes);
#elif dst_FORM == FORM_I420
    store_blocks(f, 1, x, y / 2, 1, u);
    store_blocks(f, 2, x, y / 2, 1, v);
#endif
}
