/* The arithmetic, compositing and channel steps hand their options over as the help says. */
#include "pictures.h"

enum { SIDE = 16 };

/* The samples that steps make of one pixel. */
static void check_pixel(const char *value, const char *steps, const char *expected)
{
    const char *printed =
        shell("echo \"[$(climg new - w=1 h=1 value=%s %s | od -An -tu1 | xargs)]\"", value, steps)
            .out;
    CHECK_CONTAINS(printed, expected);
}

static void arithmetic_takes_a_constant_or_a_file(void)
{
    shell("climg new b.ppm w=1 h=1 value=30,6,100");
    check_pixel("10,20,200", "add with=b.ppm", "[40 26 255]");
    check_pixel("10,20,200", "add value=1 shift=1", "[6 10 100]");
    check_pixel("10,20,200", "sub with=b.ppm", "[0 14 100]");
    check_pixel("10,20,200", "absdiff with=b.ppm", "[20 14 100]");
    check_pixel("10,20,200", "min value=100 max value=15", "[15 20 100]");
    check_pixel("12", "and value=10 or value=3 xor value=1 not", "[245]");
    check_pixel("10,20,200", "blend with=b.ppm weights=1,0.5 offset=2", "[27 25 252]");
    shell_fails(2, "fraction", "climg run b.ppm out.ppm and value=0.5");
}

static void gains_may_be_fractions(void)
{
    shell("climg new gains.npy w=1 h=1 type=f32 value=0.25,1.5,0");
    check_pixel("10,20,200", "div with=gains.npy", "[40 13 255]");
    check_pixel("10,20,200", "mul value=0.75 add value=-9", "[0 6 141]");
    shell_fails(2, "out of range", "climg new - w=1 h=1 type=s32 value=0 add value=3000000001");
}

static void levels_are_compared_strictly(void)
{
    check_pixel("10,20,200", "threshold level=20", "[0 0 255]");
    check_pixel("10,20,200", "threshold level=19.5 value=7", "[0 7 7]");
    check_pixel("10,20,200", "compare is=le value=20", "[255 255 0]");
}

static double looked_up(int x, int y, int c)
{
    const int index = (int)noise(x, y, c);
    return noise(index % SIDE, index / SIDE, c);
}

static void a_table_follows_the_channel_order(void)
{
    write_noise("in.ppm", SIDE, SIDE, CLIMG_RGB);
    shell("climg run in.ppm out.ppm color to=bgr lookup table=in.ppm");
    check_picture("out.ppm", u8_image(SIDE, SIDE, CLIMG_RGB), looked_up, 0);
    shell("climg new small.pgm w=255 h=1 value=0");
    shell_fails(2, "256 pixels", "climg run in.ppm out.ppm lookup table=small.pgm");
    shell_fails(1, "absent.pgm", "climg run in.ppm out.ppm lookup table=absent.pgm");
}

static void layers_and_masks_cover_the_image(void)
{
    shell("climg new top.npy w=1 h=1 value=250,0,100,51");
    shell("climg new on.pgm w=1 h=1 value=1 && climg new off.pgm w=1 h=1 value=0");
    check_pixel("0,100,200", "over with=top.npy", "[50 80 180]");
    check_pixel("0,100,200", "pad left=1 value=9 color to=bgr over with=top.npy x=1",
                "[9 9 9 180 80 50]");
    check_pixel("1,2,3", "replace mask=on.pgm value=7,8,9 replace mask=off.pgm value=0", "[7 8 9]");
    check_pixel("1,2,3", "replace mask=on.pgm with=top.npy", "[250 0 100]");
}

static void channels_move_and_mix(void)
{
    shell("climg new seven.pgm w=1 h=1 value=7");
    check_pixel("1,2,3", "reorder order=2,0 reorder order=1,0 reorder order=0,1,1", "[1 3 3]");
    check_pixel("1,2,3", "reorder order=2,0,0,-1", "[3 1 1 255]");
    check_pixel("1,2,3", "color to=bgr reorder order=0,1,2,-1 color to=rgb", "[1 2 3]");
    check_pixel("1,2,3", "color to=bgrx reorder order=0,1,2 color to=rgb", "[1 2 3]");
    check_pixel("1,2,3", "extract channel=1", "[2]");
    check_pixel("1,2,3", "insert with=seven.pgm channel=2", "[1 2 7]");
    check_pixel("1,2,3", "mix matrix=0,1,0,0,0,2,1,1,1", "[2 6 6]");
    check_pixel("1,2,3", "mix matrix=0,1,0,10,0,0,2,20,1,1,1,30", "[12 26 36]");
    check_pixel("90", "pad left=1 bottom=1 demosaic pattern=grbg crop w=1 h=1", "[90 0 0]");
}

int main(void)
{
    enter_scratch_folder();
    RUN(arithmetic_takes_a_constant_or_a_file);
    RUN(gains_may_be_fractions);
    RUN(levels_are_compared_strictly);
    RUN(a_table_follows_the_channel_order);
    RUN(layers_and_masks_cover_the_image);
    RUN(channels_move_and_mix);
    return 0;
}
