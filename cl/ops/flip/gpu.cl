INLINE void walk(const frame *f, int x, int y)
{
    const int left = PARAMS->across ? SOURCE_WIDTH - SPAN - x : x;
    ROLLED_FOR (int row = y; row < y + ROWS; row++) {
        const int inside = clamp(row, 0, SOURCE_HEIGHT - 1);
        uint words[WORDS(SPAN * PIXEL_BYTES)];
        A(words)(f, left, PARAMS->down ? SOURCE_HEIGHT - 1 - inside : inside, SPAN, words);
        if (PARAMS->across) {
            sample_t in[SPAN * CHANNELS], out[SPAN * CHANNELS];
            UNPACK(words, SPAN * CHANNELS, in);
            UNROLLED (i, SPAN)
                EACH_CHANNEL (c)
                    out[i * CHANNELS + c] = in[(SPAN - 1 - i) * CHANNELS + c];
            PACK(out, SPAN * CHANNELS, words);
        }
        emit_words(f, x, row, words);
    }
}
