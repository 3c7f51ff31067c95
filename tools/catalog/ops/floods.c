#include "catalog/ops/floods.h"

place *flood_stack(climg_desc desc)
{
    return zeroed((size_t)desc.width * (size_t)desc.height * sizeof(place));
}

void flood(picture *pixels, place start, double to, int connectivity, place *stack)
{
    static const int steps[][2] = { { 1, 0 }, { 0, 1 },  { -1, 0 }, { 0, -1 },
                                    { 1, 1 }, { -1, 1 }, { 1, -1 }, { -1, -1 } };
    double *first = picture_at(pixels, start.item, start.x, start.y);
    const double from = *first;
    *first = to;
    size_t waiting = 0;
    for (stack[waiting++] = start; waiting > 0;) {
        const place at = stack[--waiting];
        for (int i = 0; i < connectivity; i++) {
            const place next = { at.item, at.x + steps[i][0], at.y + steps[i][1] };
            if (next.x < 0 || next.y < 0 || next.x >= pixels->desc.width ||
                next.y >= pixels->desc.height)
                continue;
            double *pixel = picture_at(pixels, next.item, next.x, next.y);
            if (*pixel == from) {
                *pixel = to;
                stack[waiting++] = next;
            }
        }
    }
}

double depth_in_part(place at)
{
    enum { PITCH = 75 };
    const int column = at.x / PITCH, row = at.y / PITCH;
    const int radius = 6 + (7 * column + 11 * row) % 29;
    return radius - hypot(at.x % PITCH - 0.5 * PITCH, at.y % PITCH - 0.5 * PITCH);
}
