/* Each item's source rectangle is in the table with SELF(RECTS_IN_TABLE), else here if there are
   SELF(RECTS) of them, and otherwise the whole source. */
typedef struct {
    ulong unit;       /* 2^63 / D, rounded up; between corners, D is one less */
    int size, pixels; /* with SELF(CHROMA), the frames' sides: the source's and the result's */
    int grid, unused;
} axis_params;

typedef struct {
    axis_params across, down;
    int align;
    int first_item; /* where the table's first rectangle goes */
#if SELF(RECTS)
    ulong rects[SELF(RECTS)]; /* x, y, width and height, from the low 16 bits up */
#endif
} params_t;
