/* The drawing steps hand their options over as the help says. */
#include "shell.h"

static void check_bytes_of(const char *image_and_steps, const char *expected)
{
    CHECK_CONTAINS(shell("echo \"[$(climg new - %s | od -An -tu1 | xargs)]\"", image_and_steps).out,
                   expected);
}

static void boxes_take_one_colour_or_one_each(void)
{
    check_bytes_of("w=3 h=3 value=0 boxes rects=0,0,3,3 value=7", "[7 7 7 7 0 7 7 7 7]");
    check_bytes_of("w=3 h=1 value=0 boxes rects=-1,-1,3,3,1,0,1,1 value=7,8 thickness=0",
                   "[7 8 0]");
    check_bytes_of(
        "w=2 h=1 value=0,0,0,0 layout=bgra boxes rects=0,0,1,1,1,0,1,1 color=1,0,0,0.2,0,1,0,1",
        "[0 0 255 51 0 255 0 255]");
    shell_fails(2, "value has 5 numbers",
                "climg new - w=1 h=1 value=0 boxes rects=0,0,1,1 value=1,2,3,4,5");
    shell_fails(2, "color has 5 numbers",
                "climg new - w=1 h=1 value=0 boxes rects=0,0,1,1 color=1,1,1,1,1");
    shell_fails(2, "out of range", "climg new - w=1 h=1 value=0 fill color=255,0,0");
}

static void a_colour_follows_the_frames_matrix(void)
{
#define FRAME "w=2 h=2 value=16,128,128 layout=nv12 "
    const char *green = "[173 173 173 173 42 26]";
    shell("climg new green.npy w=2 h=2 value=0,255,0,255 && climg new mask.pgm w=2 h=2 value=1");
    check_bytes_of(FRAME "fill color=0,1,0 matrix=709", green);
    check_bytes_of(FRAME "replace mask=mask.pgm with=green.npy matrix=709", green);
    check_bytes_of(FRAME "over with=green.npy matrix=709", green);
    check_bytes_of("w=1 h=1 value=1,2,3 layout=bgr pad left=1 color=1,0,0", "[0 0 255 1 2 3]");
}

static void premultiplied_images_combine(void)
{
    shell("climg new top.npy w=1 h=1 value=153,0,0,153");
    check_bytes_of(
        "w=1 h=1 value=0,0,255,51 premultiply composite with=top.npy rule=atop unpremultiply",
        "[155 0 100 51]");
}

static void a_table_colours_gray(void)
{
    shell("climg new palette.ppm w=256 h=1 value=0,0,0 fill x=15 w=1 value=10,20,30");
    check_bytes_of("w=1 h=1 value=15 lookup table=palette.ppm", "[10 20 30]");
}

int main(void)
{
    enter_scratch_folder();
    RUN(boxes_take_one_colour_or_one_each);
    RUN(a_colour_follows_the_frames_matrix);
    RUN(premultiplied_images_combine);
    RUN(a_table_colours_gray);
    return 0;
}
