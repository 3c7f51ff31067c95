/* An RGB picture in host memory to draw on, for the demo's test card and contact sheet. */
#ifndef CLIMG_CLI_CANVAS_H
#define CLIMG_CLI_CANVAS_H

#include "problem.h"

#include <climg/io.h>

typedef struct color {
    double r, g, b; /* 0 to 255 */
} color;

typedef struct text_style {
    int scale; /* a capital is 7 times this high */
    color ink;
} text_style;

/* Free out->pixels afterwards. */
outcome canvas_create(int width, int height, climg_picture *out);

/* amount is clamped to between 0, which gives a, and 1, which gives b. */
color color_mix(color a, color b, double amount);

/* Drawing is clipped to the canvas. */
void canvas_blend(const climg_picture *canvas, int x, int y, color ink, double coverage);
void canvas_fill(const climg_picture *canvas, climg_rect rect, color ink);

/* (x, y) is the top left of the first capital. Characters that the font lacks are spaces. */
void canvas_text(const climg_picture *canvas, int x, int y, text_style style, const char *text);
int text_width(text_style style, const char *text);

#endif
