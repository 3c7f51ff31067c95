/* The input of parts.c: the camera of inspection_camera.h above a dark belt, in a yellowish light.
   Bright parts and specks of dust lie on the belt, and frames come as MIPI RAW12. */
#ifndef CLIMG_EXAMPLES_PARTS_CAMERA_H
#define CLIMG_EXAMPLES_PARTS_CAMERA_H

#include "inspection_camera.h"

enum { FRAME_BYTES = SENSOR_WIDTH * SENSOR_HEIGHT / 2 * 3, PLANTED_PARTS = 5 };

/* As a calibration would give it. This is through_lens. */
static inline climg_lens calibrated_lens(void)
{
    const double focal = 1 / sqrt(4e-7);
    return (climg_lens){ sizeof(climg_lens),
                         { focal, focal, sensor_centre.x, sensor_centre.y },
                         .k1 = -0.05 };
}

/* The belt moves 100 pixels to the right for each frame. */
static inline climg_rect planted_part(int index, int frame)
{
    static const climg_rect parts[PLANTED_PARTS] = { { 60, 70, 300, 200 },
                                                     { 1900, 150, 240, 240 },
                                                     { 900, 800, 500, 320 },
                                                     { 150, 1500, 40, 450 },
                                                     { 1700, 1850, 420, 90 } };
    climg_rect part = parts[index];
    part.x += 100 * frame;
    return part;
}

/* How much of a pixel at `at` lies in the run of `length` pixels from `start`. */
static inline double share_within(double at, int start, int length)
{
    const double before = at - start + 1, after = start + length - at;
    const double nearer = before < after ? before : after;
    return nearer < 0 ? 0 : nearer > 1 ? 1 : nearer;
}

static inline int belt_reading(int x, int y, int frame)
{
    static const double tint[2][2] = { { 1, 0.9 }, { 0.9, 0.5 } };
    const point at = back_through_lens((point){ x, y });
    double covered = x % 197 < 2 && y % 151 < 2;
    for (int i = 0; i < PLANTED_PARTS && covered == 0; i++) {
        const climg_rect part = planted_part(i, frame);
        covered = share_within(at.x, part.x, part.width) * share_within(at.y, part.y, part.height);
    }
    const double grain = (x * 37 + y * 101) % 200;
    return (int)((800 + grain + 2200 * covered) * tint[y % 2][x % 2] * light_at(x, y));
}

/* Two pixels are a byte of high bits each, and then one of their low bits. */
static inline void take_frame(int frame, uint8_t *bytes)
{
    for (int y = 0; y < SENSOR_HEIGHT; y++)
        for (int x = 0; x < SENSOR_WIDTH; x += 2, bytes += 3) {
            const int first = belt_reading(x, y, frame), second = belt_reading(x + 1, y, frame);
            bytes[0] = (uint8_t)(first >> 4);
            bytes[1] = (uint8_t)(second >> 4);
            bytes[2] = (uint8_t)((first & 15) | (second & 15) << 4);
        }
}

#endif
