/* The template's size. The twin is in src/ops/match.h. */
typedef struct {
    int width, height;
    float inverse_area;
    float scale; /* of the products, to undo the transforms' gain */
} params_t;
