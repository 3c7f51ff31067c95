typedef struct {
    int across, down; /* 1 where that axis is mirrored */
#if SELF(NUDGES)
    int quarters_x, quarters_y; /* of a sample, added to each position in the source */
#endif
} params_t;
