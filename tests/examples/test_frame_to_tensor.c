/* Both tensors of three frames, against plain double arithmetic. */
#include "catalog/reference/random.h"
#include "cli/shell.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, STEP = 2048, BOXES = 50, FRAMES = 3 };

typedef struct frame {
    uint8_t luma[HEIGHT][STEP];
    uint8_t chroma[HEIGHT / 2][STEP / 2][2];
} frame;

typedef struct tensors {
    climg_rect boxes[BOXES];
    uint16_t scene[3][640][640];
    float crops[BOXES][3][128][64];
} tensors;

/* Errors in 8-bit levels. Decoding and resizing may each be off by one, and neither has a bias. */
typedef struct tally {
    double sum, count;
} tally;

static void check_level(tally *errors, double actual, double expected, double slack)
{
    CHECK_NEAR(actual, expected, 2 + slack);
    errors->sum += actual - expected;
    errors->count++;
}

static double decoded(const frame *f, int x, int y, int channel)
{
    const double red_share = 0.2126; /* BT.709 */
    const double blue_share = 0.0722;
    const uint8_t *chroma = f->chroma[y / 2][x / 2];
    const double luma = (f->luma[y][x] - 16) * 255.0 / 219;
    const double blue = luma + 2 * (1 - blue_share) * (chroma[0] - 128) * 255 / 224;
    const double red = luma + 2 * (1 - red_share) * (chroma[1] - 128) * 255 / 224;
    const double green =
        (luma - red_share * red - blue_share * blue) / (1 - red_share - blue_share);
    return rint(fmin(fmax((double[]){ red, green, blue }[channel], 0), 255));
}

/* (across, down) is the destination pixel's centre, as a share of the destination's size. */
static double resized(const frame *f, climg_rect box, double across, double down, int channel)
{
    const double x = fmin(fmax(across * box.width - 0.5, 0), box.width - 1);
    const double y = fmin(fmax(down * box.height - 0.5, 0), box.height - 1);
    double sum = 0;
    for (int row = (int)y; row <= (int)ceil(y); row++)
        for (int column = (int)x; column <= (int)ceil(x); column++)
            sum += (1 - fabs(x - column)) * (1 - fabs(y - row)) *
                   decoded(f, box.x + column, box.y + row, channel);
    return rint(sum);
}

static double from_half(uint16_t bits)
{
    const int exponent = bits >> 10; /* a sign would make it huge, and fail the check */
    return exponent ? ldexp(1024 + (bits & 1023), exponent - 25) : ldexp(bits, -24);
}

static void check_scene(const frame *f, const tensors *t)
{
    const climg_rect whole = { 0, 0, WIDTH, HEIGHT };
    const double half_ulp = 255.0 / 4096;
    tally errors = { 0 };
    for (int i = 0; i < 3 * 640 * 640; i++) {
        const int x = i % 640, y = i / 640 % 640, c = i / (640 * 640);
        const double level = 255 * from_half(t->scene[c][y][x]);
        if (y < 140 || y >= 500)
            CHECK_NEAR(level, 114, half_ulp);
        else
            check_level(&errors, level, resized(f, whole, (x + 0.5) / 640, (y - 139.5) / 360, c),
                        half_ulp);
    }
    CHECK_NEAR(errors.sum / errors.count, 0, 0.05);
}

static void check_crops(const frame *f, const tensors *t)
{
    static const double mean[] = { 0.485, 0.456, 0.406 };
    static const double deviation[] = { 0.229, 0.224, 0.225 };
    tally errors = { 0 };
    for (int i = 0; i < BOXES * 3 * 128 * 64; i++) {
        const int x = i % 64, y = i / 64 % 128, c = i / (64 * 128) % 3, box = i / (64 * 128 * 3);
        check_level(&errors, 255 * (t->crops[box][c][y][x] * deviation[c] + mean[c]),
                    resized(f, t->boxes[box], (x + 0.5) / 64, (y + 0.5) / 128, c), 1e-3);
    }
    CHECK_NEAR(errors.sum / errors.count, 0, 0.05);
}

static void check_costs(void)
{
    const char *gpu = shell("CLIMG_SKELETON=gpu example_frame_to_tensor in.nv12 gpu.out").out;
    CHECK_CONTAINS(gpu, "frame 1: 2 launches");
    CHECK_CONTAINS(gpu, "frame 2: 2 launches, 0 builds, 0 allocations\n"
                        "frame 3: 2 launches, 0 builds, 0 allocations\n");
    const char *cpu = shell("CLIMG_SKELETON=cpu example_frame_to_tensor in.nv12 cpu.out").out;
    CHECK_CONTAINS(cpu, " 0 builds, 0 allocations\nframe 3:");
    shell("cmp gpu.out cpu.out");
}

int main(void)
{
    enter_scratch_folder();
    frame *frames = zeroed(FRAMES * sizeof *frames);
    rng random = rng_named("frame_to_tensor");
    rng_bytes(&random, frames, FRAMES * sizeof *frames);
    write_file("in.nv12", frames, FRAMES * sizeof *frames);
    check_costs();

    size_t size = 0;
    tensors *results = read_file("gpu.out", &size);
    CHECK_INT(size, FRAMES * sizeof *results);
    for (int i = 0; i < FRAMES; i++) {
        CHECK(i == 0 || memcmp(results[i].boxes, results[i - 1].boxes, sizeof results->boxes) != 0);
        check_scene(&frames[i], &results[i]);
        check_crops(&frames[i], &results[i]);
    }
    free(results);
    free(frames);
    return 0;
}
