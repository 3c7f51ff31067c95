/* For all three kernels. The twin is in src/ops/clahe.c. */
typedef struct {
    int across, down; /* tiles */
    int tile_width, tile_height;
    int part_rows, parts;      /* in which a tile is counted, where several add to its counts */
    int limit;                 /* of a level's count */
    float scale;               /* from a count to a level */
    float per_column, per_row; /* tiles */
} params_t;
