/* How a colour becomes the levels of a format. */
#ifndef CLIMG_OPS_COLOR_VALUE_H
#define CLIMG_OPS_COLOR_VALUE_H

#include <climg/color.h>

/* For each channel but a fourth: the weights of red, green and blue from 0 to 1, and an offset. */
typedef struct color_weights {
    double of[3][4];
} color_weights;

/* Checks the caller's params, and that the format, which `name` names, holds colours. */
climg_status color_weights_for(const char *name, climg_desc desc, const climg_color_params *params,
                               color_weights *out);

#endif
