/* The parts of a kernel's one by-value argument. Each has a twin in src/fuse/bind.c. */

typedef struct {
    int width, height;                   /* of the area that the skeleton walks */
    int ragged;                          /* spans should start before dst's rows, to be aligned */
    int gather_x, gather_y, gather_item; /* where dst's origin lies in the gather's result */
    int gather_width, gather_height;
    int source_width, source_height; /* of the gather's first input */
    int rows;                        /* for each work-item */
    int streams;                     /* dst is too large to stay in a CPU's cache */
} geometry;

typedef struct {
    long offset, item_step;
    int step;
    int is_being_written; /* in place, a load that spills would race with the neighbour's store */
} plane;

#define STORED_PARAMS(plane_count)                                                                 \
    struct {                                                                                       \
        plane planes[plane_count];                                                                 \
        int width;                                                                                 \
        short phase_x, phase_y; /* how far the first pixel lies into the first block */            \
    }

/* For a load that interpolates chroma. */
typedef struct {
    int last_block, last_row; /* of the chroma that it may read */
    int before,
        after; /* in quarters: a block's first and second pixels take this much from beside it */
} chroma_reach;

/* For a stage that is positional or has a table. */
typedef struct {
    int x, y, item;
    uint table_offset;
} stage_place;
