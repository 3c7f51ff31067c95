/* What the step prints. */
#include "shell.h"

#include <string.h>

static void each_component_gets_a_line(void)
{
    const uint8_t mask[] = { 0, 0, 0, 9, 0, 1, 1, 0, 0, 1, 1, 1, 0, 255, 0, 0, 0, 0 };
    write_file("mask.raw", mask, sizeof mask);
    const char *out = shell("climg run --raw 6x3:gray:u8 mask.raw same.raw components").out;
    CHECK_CONTAINS(out, "components: 2\n"
                        "component 1: area 5 box 3,0,3,2 center 4,0.6\n"
                        "component 2: area 2 box 0,1,2,2 center 0.5,1.5\n");
}

/* Black, the faintest blue, transparent white, and red. */
static void any_image_is_a_mask(void)
{
    const uint8_t colours[] = { 0, 0, 0, 255, 0, 0, 1, 255, 255, 255, 255, 0, 9, 0, 0, 1 };
    write_file("colours.raw", colours, sizeof colours);
    shell("climg run --raw 4x1:rgba:u8 colours.raw colours.npy");
    CHECK_CONTAINS(shell("climg run colours.npy same.npy components").out,
                   "components: 2\ncomponent 1: area 1 box 1,0,1,1");
    CHECK_CONTAINS(shell("climg run colours.npy same.npy sum mask=colours.npy").out,
                   "sum: 9 0 1 256\n");
}

/* These are more than the step first makes room for. */
static void none_is_left_out(void)
{
    static uint8_t checkerboard[101 * 100];
    for (size_t i = 0; i < sizeof checkerboard; i++)
        checkerboard[i] = i % 2;
    write_file("many.raw", checkerboard, sizeof checkerboard);
    const char *out =
        shell("climg run --raw 101x100:gray:u8 many.raw same.raw components connectivity=4").out;
    CHECK(!strstr(out + 1, "components:"));
    CHECK_CONTAINS(out, "component 5050: area 1 box 100,99,1,1 center 100,99\n");
}

int main(void)
{
    enter_scratch_folder();
    RUN(each_component_gets_a_line);
    RUN(any_image_is_a_mask);
    RUN(none_is_left_out);
    return 0;
}
