/* How an image is cut into overlapping tiles for the transforms. The twin is in
   src/ops/match_spectra.c.

   Two tiles are the real and the imaginary part of one transform, which a real template keeps
   apart. Row `pair * channels + c` of the spectra holds their channel c, as strips of columns, one
   after another. A job transforms one such strip, or a few rows. */
typedef struct {
    int width_bits, height_bits; /* a tile's sides are powers of two */
    int row_bits, column_bits;   /* as are the rows and the columns of a job */
    int step_x, step_y;          /* between tiles: the places at which the template fits in one */
    int across, tiles, channels;
    int jobs, is_template;
    int result_width, result_height, unused;
} params_t;
