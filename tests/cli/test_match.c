/* The steps for templates and lenses hand their options over as the help says. */
#include "pictures.h"

static void a_crop_is_found_where_it_was_cut(void)
{
    shell("climg run in.pgm part.pgm crop x=31 y=12 w=20 h=15");
    CHECK_CONTAINS(shell("climg run in.pgm /dev/null best-match with=part.pgm").out, " at 31,12\n");
    shell("climg run in.pgm scores.npy match with=part.pgm");
    const climg_desc scores = picture_desc("scores.npy");
    CHECK(scores.width == 61 && scores.height == 36 && scores.type == CLIMG_F32);
}

/* As a u8, this template would be all white. */
static void a_template_may_have_another_type(void)
{
    shell("climg run in.pgm part.npy crop x=31 y=12 w=20 h=15 convert type=f32 scale=1 offset=1");
    CHECK_CONTAINS(shell("climg run in.pgm /dev/null best-match with=part.npy").out, " at 31,12\n");
}

static double moved_noise(int x, int y, int channel)
{
    return noise(x + 3, y + 2, channel);
}

static void a_new_camera_moves_the_picture(void)
{
    shell("climg run in.pgm out.pgm undistort camera=90,80,40,25 distortion=0,0,0,0 "
          "new=90,80,37,23 w=70 h=40");
    check_picture("out.pgm", u8_image(70, 40, CLIMG_GRAY), moved_noise, 0);
}

/* At (1, 0) of the plane, k1, k3 and 3 p2 add up across, and p1 acts down. */
static double bent_noise(int x, int y, int channel)
{
    return noise(x + 16 + 8 + 4 + 3 * 2, y + 1, channel);
}

static void coefficients_come_in_opencvs_order(void)
{
    shell("climg run in.pgm out.pgm undistort camera=16,16,0,0 distortion=0.5,0,0.0625,0.125,0.25 "
          "new=16,16,-16,0 w=1 h=1");
    check_picture("out.pgm", u8_image(1, 1, CLIMG_GRAY), bent_noise, 0);
}

int main(void)
{
    enter_scratch_folder();
    write_noise("in.pgm", 80, 50, CLIMG_GRAY);
    RUN(a_crop_is_found_where_it_was_cut);
    RUN(a_template_may_have_another_type);
    RUN(a_new_camera_moves_the_picture);
    RUN(coefficients_come_in_opencvs_order);
    return 0;
}
