/* Each item's source rectangle is in the table with SELF(RECTS_IN_TABLE), else here if there are
   SELF(RECTS) of them, and otherwise the whole source. */
typedef struct {
    ulong unit_x, unit_y; /* 2^63 / D, rounded up */
    int npp, unused;
#if SELF(RECTS)
    ulong rects[SELF(RECTS)]; /* x, y, width and height, from the low 16 bits up */
#endif
} params_t;
