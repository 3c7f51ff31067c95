/* The test card: a dusk landscape, so that up and down are plain, under the classic patterns that
   show colour, tone and fine detail. */
#include "demo.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 960, HEIGHT = 720, GRID = 60, DISC_RADIUS = 88 };

static const color white = { 255, 255, 255 };
static const color night = { 16, 14, 44 };

static color sky(double x, double y)
{
    const color high = color_mix((color){ 24, 32, 104 }, (color){ 196, 62, 132 }, y / 300);
    const color low = color_mix(high, (color){ 255, 176, 84 }, (y - 240) / 230);
    const double from_sun = hypot(x - WIDTH / 2.0, y - 470);
    const color glow = color_mix(low, (color){ 255, 214, 130 }, 0.8 * exp(-from_sun / 130));
    return color_mix(glow, (color){ 255, 246, 214 }, 64 - from_sun);
}

static color landscape(double x, double y)
{
    color seen = sky(x, y);
    for (int range = 0; range < 4; range++) {
        const double phase = x / (150 - 14 * range) + 2.1 * range + 0.1;
        const double peaks =
            62 * fabs(sin(phase)) + 17 * fabs(sin(2.7 * phase + 1)) + 5 * sin(7.3 * phase);
        const double ridge = 440 + 52 * range + 64 - peaks;
        const color rock = color_mix((color){ 168, 72, 124 }, night, 0.1 + range * 0.27);
        seen = color_mix(seen, color_mix(rock, night, (y - ridge) / 500), y - ridge);
    }
    return seen;
}

static color star(double radius, double angle)
{
    enum { SPOKES = 18 };
    return color_mix(night, white, 0.5 + sin(SPOKES * angle) * radius / SPOKES);
}

static color wheel(double radius, double angle)
{
    const double third = 2 * M_PI / 3;
    const color hue = { 255 * fmin(fmax(0.5 + cos(angle), 0), 1),
                        255 * fmin(fmax(0.5 + cos(angle - third), 0), 1),
                        255 * fmin(fmax(0.5 + cos(angle + third), 0), 1) };
    return color_mix(white, hue, radius / (0.8 * DISC_RADIUS));
}

static color over_disc(color below, double x, double y, color (*pattern)(double, double))
{
    const double radius = hypot(x, y);
    if (radius > DISC_RADIUS + 5)
        return below;
    const color rim = color_mix(below, white, DISC_RADIUS + 4 - radius);
    return color_mix(rim, pattern(radius, atan2(-y, x)), DISC_RADIUS - radius);
}

static color scene(int x, int y)
{
    const bool on_grid = x % GRID == 0 || y % GRID == 0;
    const double from_ring = fabs(hypot(x - WIDTH / 2.0, y - HEIGHT / 2.0) - 330);
    color seen = color_mix(landscape(x, y), white, on_grid ? 0.16 : 0);
    seen = color_mix(seen, white, 2.5 - from_ring);
    seen = over_disc(seen, x - 240, y - 150, star);
    return over_disc(seen, x - 720, y - 150, wheel);
}

static void draw_bars(const climg_picture *card)
{
    static const color bars[] = {
        { 255, 255, 255 }, { 255, 255, 0 }, { 0, 255, 255 }, { 0, 255, 0 },
        { 255, 0, 255 },   { 255, 0, 0 },   { 0, 0, 255 },   { 0, 0, 0 },
    };
    enum { LEFT = 300, TOP = 552, BAR = 45, SPAN = BAR * LENGTH_OF(bars) };
    canvas_fill(card, (climg_rect){ LEFT - 3, TOP - 3, SPAN + 6, 72 }, white);
    for (int x = 0; x < SPAN; x++) {
        const double level = 255.0 * x / (SPAN - 1);
        canvas_fill(card, (climg_rect){ LEFT + x, TOP, 1, 42 }, bars[x / BAR]);
        canvas_fill(card, (climg_rect){ LEFT + x, TOP + 42, 1, 24 },
                    (color){ level, level, level });
    }
}

static void draw_name(const climg_picture *card)
{
    text_style style = { .scale = 12, .ink = { 96, 28, 96 } };
    const int left = (WIDTH - text_width(style, "climg")) / 2;
    canvas_text(card, left + 3, 262, style, "climg");
    style.ink = white;
    canvas_text(card, left, 258, style, "climg");
}

outcome test_card_create(climg_context *context, climg_image **out)
{
    climg_picture card;
    TRY(canvas_create(WIDTH, HEIGHT, &card));
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            canvas_blend(&card, x, y, scene(x, y), 1);
    draw_bars(&card);
    draw_name(&card);
    const outcome result = checked(climg_picture_upload(context, &card, out));
    free(card.pixels);
    return result;
}
