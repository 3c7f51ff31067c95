/* The steps of mathematics and HSV, and s32 on the command line. */
#include "pictures.h"

/* `format` is od's, for the samples that the steps make of one pixel. */
static void check_pixel(const char *pixel, const char *steps, const char *format,
                        const char *expected)
{
    CHECK_CONTAINS(
        shell("echo \"[$(climg new - w=1 h=1 %s %s | od -An -t%s | xargs)]\"", pixel, steps, format)
            .out,
        expected);
}

static void options_reach_the_functions(void)
{
    check_pixel("value=9", "sqrt type=f32 magnitude value=4 type=u16", "u2", "[5]");
    check_pixel("value=0", "phase value=-1 turn=256", "u1", "[192]");
    check_pixel("value=0,0,90", "color to=bgr hsv turn=240 color to=rgb", "u1", "[160 255 90]");
    check_pixel("value=160,255,90", "from-hsv turn=240", "u1", "[0 0 90]");
    check_pixel("value=1,2,3,200", "in-range high=1,2,3", "u1", "[255]");
    check_pixel("value=1,2,3,200", "in-range low=1.5 high=255", "u1", "[0]");
}

static void s32_goes_through_files_whole(void)
{
    shell("climg new a.raw w=1 h=1 type=s32 value=-2000000001");
    shell("climg run --raw 1x1:gray:s32 a.raw a.npy resize w=3 h=2");
    CHECK_CONTAINS(shell("climg run a.npy - | od -An -td4").out, "-2000000001");
    shell_fails(1, "cannot hold s32", "climg run a.npy a.pgm");
    shell_fails(1, "nearest", "climg run a.npy b.npy resize w=9 filter=linear");
}

int main(void)
{
    enter_scratch_folder();
    RUN(options_reach_the_functions);
    RUN(s32_goes_through_files_whole);
    return 0;
}
