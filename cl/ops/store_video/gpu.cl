#include "ops/store_video/chroma.cl"

/* Stores `channels` bytes for each of the span's chroma blocks. */
INLINE void store_blocks(const frame *f, int plane_index, int x, int y, int channels,
                         const uchar *bytes)
{
    uint words[SPAN / 2];
    EACH_BELOW (k, SPAN / 2 * channels, STORED_SAMPLES)
        set_field(words, k, 1, bytes[k]);
    store_run(dst_row(f, plane_index, y), GEOMETRY.width / 2 * channels, x / 2 * channels,
              SPAN / 2 * channels, words);
}

INLINE void walk(const frame *f, int x, int y)
{
    uchar yuv[BLOCK_ROWS][SPAN * 3], u[SPAN / 2], v[SPAN / 2], bytes[2 * SPAN];
    UNROLLED_UP_TO (r, BLOCK_ROWS, 2)
        A(span)(f, x, y + r, SPAN, yuv[r]);
    UNROLLED_UP_TO (i, SPAN / 2, 8) {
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
    UNROLLED_UP_TO (r, BLOCK_ROWS, 2) {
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
