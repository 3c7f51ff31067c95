#include "canvas.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include <stb_easy_font.h>

outcome canvas_create(int width, int height, climg_picture *out)
{
    out->desc = (climg_desc){ width, height, CLIMG_RGB, CLIMG_U8, 1 };
    out->bytes = climg_desc_bytes(out->desc);
    out->pixels = calloc(out->bytes, 1);
    return out->pixels ? SUCCEEDED : failure("out of memory");
}

color color_mix(color a, color b, double amount)
{
    const double t = fmin(fmax(amount, 0), 1);
    return (color){ a.r + (b.r - a.r) * t, a.g + (b.g - a.g) * t, a.b + (b.b - a.b) * t };
}

void canvas_blend(const climg_picture *canvas, int x, int y, color ink, double coverage)
{
    if (x < 0 || y < 0 || x >= canvas->desc.width || y >= canvas->desc.height)
        return;
    uint8_t *pixel = (uint8_t *)canvas->pixels + 3 * (size_t)(y * canvas->desc.width + x);
    const color mixed = color_mix((color){ pixel[0], pixel[1], pixel[2] }, ink, coverage);
    pixel[0] = (uint8_t)lrint(mixed.r);
    pixel[1] = (uint8_t)lrint(mixed.g);
    pixel[2] = (uint8_t)lrint(mixed.b);
}

void canvas_fill(const climg_picture *canvas, climg_rect rect, color ink)
{
    for (int y = rect.y; y < rect.y + rect.height; y++)
        for (int x = rect.x; x < rect.x + rect.width; x++)
            canvas_blend(canvas, x, y, ink, 1);
}

enum { LONGEST_TEXT = 128, STROKES_IN_A_LETTER = 16 };

/* The font has printable ASCII alone, and would index past its table for the rest. */
static char *printable(const char *text, char line[LONGEST_TEXT])
{
    snprintf(line, LONGEST_TEXT, "%s", text);
    for (char *c = line; *c; c++)
        if (*c < ' ' || *c > '~')
            *c = ' ';
    return line;
}

int text_width(text_style style, const char *text)
{
    char line[LONGEST_TEXT];
    return stb_easy_font_width(printable(text, line)) * style.scale;
}

void canvas_text(const climg_picture *canvas, int x, int y, text_style style, const char *text)
{
    /* Each stroke is a rectangle: four corners of x, y, z and colour. */
    float strokes[LONGEST_TEXT * STROKES_IN_A_LETTER][4][4];
    char line[LONGEST_TEXT];
    const int count =
        stb_easy_font_print(0, 0, printable(text, line), NULL, strokes, sizeof strokes);
    for (int i = 0; i < count; i++) {
        const float *from = strokes[i][0], *to = strokes[i][2];
        const climg_rect stroke = { x + (int)from[0] * style.scale, y + (int)from[1] * style.scale,
                                    (int)(to[0] - from[0]) * style.scale,
                                    (int)(to[1] - from[1]) * style.scale };
        canvas_fill(canvas, stroke, style.ink);
    }
}
