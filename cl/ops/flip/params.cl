typedef struct {
    int across, down; /* 1 where that axis is mirrored */
} params_t;
