/* The twin is in src/ops/bilateral.c. The table has a weight for each tap of the square, which is 0
   outside the disc and for the centre. */
typedef struct {
    pixel_bits value;
    int size, border;
    int band_rows; /* of the window, that a GPU stages at once */
    float scale;   /* a difference of d has the weight 2^-((d * scale)^2) */
} params_t;

/* The twin of CLIMG_MAX_BILATERAL_WINDOW. */
#define LARGEST_WINDOW 65

/* A fourth channel is kept as it is. */
#define COLOURS (CHANNELS < 3 ? CHANNELS : 3)
#define EACH_COLOUR(c, body) UNROLLED_UP_TO (c, COLOURS, 3, body)
