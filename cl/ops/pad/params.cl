typedef struct {
    pixel_bits value;
    int left, top, width, height; /* where the source lies */
    int border, unused;
} params_t;
