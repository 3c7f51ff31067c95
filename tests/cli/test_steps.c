/* Each step hands its options to the library as the help says. */
#include "pictures.h"

#include <math.h>

enum { WIDTH = 40, HEIGHT = 30 };

static void check_steps(const char *steps, climg_desc desc, pixel_formula *expected,
                        double tolerance)
{
    shell("climg run in.ppm out.npy %s", steps);
    check_picture("out.npy", desc, expected, tolerance);
}

static void check_shape(const char *steps, const char *type, const char *shape)
{
    const char *header =
        shell("climg run in.ppm out.npy %s && head -c 128 out.npy | tail -c +11", steps).out;
    CHECK_CONTAINS(header, type);
    CHECK_CONTAINS(header, shape);
}

static double cropped(int x, int y, int c)
{
    return noise(x + 7, y + 3, c);
}

static void crop_keeps_a_rectangle(void)
{
    check_steps("", u8_image(WIDTH, HEIGHT, CLIMG_RGB), noise, 0);
    check_steps("crop x=7 y=3 w=11 h=5", u8_image(11, 5, CLIMG_RGB), cropped, 0);
    check_steps("crop x=7 crop y=3", u8_image(WIDTH - 7, HEIGHT - 3, CLIMG_RGB), cropped, 0);
    shell_fails(1, "crop: rect 11x30 at (30, 0) leaves", "climg run in.ppm out.npy crop x=30 w=11");
}

static bool in_patch(int x, int y)
{
    return x >= 5 && x < 5 + 8 && y >= 2 && y < 2 + 6;
}

static double flat(int x, int y, int c)
{
    (void)x, (void)y;
    return 10 * (c + 1);
}

static double inverted_then_filled(int x, int y, int c)
{
    return in_patch(x, y) ? flat(x, y, c) : inverted_noise(x, y, c);
}

static double pasted(int x, int y, int c)
{
    return in_patch(x, y) ? noise(x - 5, y - 2, 0) : noise(x, y, c);
}

static void fill_and_paste_change_only_their_rectangle(void)
{
    const climg_desc same = u8_image(WIDTH, HEIGHT, CLIMG_RGB);
    check_steps("fill value=10,20,30", same, flat, 0);
    check_steps("invert fill value=10,20,30 x=5 y=2 w=8 h=6", same, inverted_then_filled, 0);
    write_noise("patch.pgm", 8, 6, CLIMG_GRAY);
    check_steps("paste with=patch.pgm x=5 y=2", same, pasted, 0);
    shell_fails(1, "absent.pgm", "climg run in.ppm out.npy paste with=absent.pgm");
}

static void new_makes_a_flat_image(void)
{
    shell("climg new out.npy w=7 h=5 value=10,20,30");
    check_picture("out.npy", u8_image(7, 5, CLIMG_RGB), flat, 0);
    shell("climg new out.npy w=7 h=5 value=245 invert");
    check_picture("out.npy", u8_image(7, 5, CLIMG_GRAY), flat, 0);
    shell("climg new out.npy w=7 h=5 value=10,20,30,40 type=u16");
    check_picture("out.npy", (climg_desc){ 7, 5, CLIMG_RGBA, CLIMG_U16, 1 }, flat, 0);
}

static double scaled_by_channel(int x, int y, int c)
{
    return fmin(rint(noise(x, y, c) * (c + 2) / 4), 255);
}

static double squared(int x, int y, int c)
{
    return rint(noise(x, y, c) * noise(x, y, c) / 256);
}

static void mul_takes_a_constant_or_a_file(void)
{
    const climg_desc same = u8_image(WIDTH, HEIGHT, CLIMG_RGB);
    check_steps("mul value=2,3,4 shift=2", same, scaled_by_channel, 0);
    check_steps("mul with=in.ppm shift=8", same, squared, 0);
    check_steps("color to=bgr mul with=in.ppm shift=8 color to=rgb", same, squared, 0);
}

static void constants_must_suit_the_image(void)
{
    shell_fails(2, "0.5 is a fraction", "climg run in.ppm out.npy fill value=0.5");
    shell_fails(2, "from 0 to 255", "climg run in.ppm out.npy fill value=256");
    shell_fails(2, "from 0 to 255", "climg run in.ppm out.npy pad top=1 value=-1");
    shell_fails(2, "has 2 numbers", "climg run in.ppm out.npy mul value=1,2");
}

static double doubled(int x, int y, int c)
{
    return rint(sample_linear(noise, WIDTH, HEIGHT, x / 2.0 - 0.25, y / 2.0 - 0.25, c));
}

static double halved_like_npp(int x, int y, int c)
{
    return noise(2 * x, 2 * y, c);
}

static void resize_with_one_side_keeps_the_proportions(void)
{
    check_steps("resize w=80", u8_image(80, 60, CLIMG_RGB), doubled, 1);
    check_steps("resize h=60", u8_image(80, 60, CLIMG_RGB), doubled, 1);
    check_steps("resize w=20 h=15 filter=nearest align=npp", u8_image(20, 15, CLIMG_RGB),
                halved_like_npp, 0);
    check_shape("resize w=9", "u1", "(7, 9, 3)");
    check_shape("crop h=1 resize w=2", "u1", "(1, 2, 3)");
}

static double smooth_fifth(int x, int y, int c)
{
    return sample_antialiased(noise, WIDTH, HEIGHT, 5, x, y, c);
}

static double sampled_fifth(int x, int y, int c)
{
    return noise(5 * x + 2, 5 * y + 2, c);
}

static double halved(int x, int y, int c)
{
    return rint(sample_linear(noise, WIDTH, HEIGHT, 2 * x + 0.5, 2 * y + 0.5, c));
}

static void only_a_plain_resize_antialiases_unasked(void)
{
    const climg_desc fifth = u8_image(8, 6, CLIMG_RGB);
    check_steps("resize w=8", fifth, smooth_fifth, 1);
    check_steps("resize w=20", u8_image(20, 15, CLIMG_RGB), halved, 0);
    check_steps("resize w=8 antialias=0", fifth, sampled_fifth, 0);
    check_steps("resize w=8 filter=linear", fifth, sampled_fifth, 0);
    check_steps("resize w=8 align=center", fifth, sampled_fifth, 0);
    check_steps("letterbox w=8 h=6", fifth, sampled_fifth, 0);
    check_steps("crops rects=0,0,40,30 w=8 h=6", fifth, sampled_fifth, 0);
}

static double middle_columns(int x, int y, int c)
{
    return doubled(x + 10, y, c);
}

static double middle_rows(int x, int y, int c)
{
    return smooth_fifth(x, y + 2, c);
}

static void fit_keeps_the_proportions(void)
{
    check_steps("resize w=80 h=99 fit=inside", u8_image(80, 60, CLIMG_RGB), doubled, 1);
    check_steps("resize w=99 h=6 fit=inside", u8_image(8, 6, CLIMG_RGB), smooth_fifth, 1);
    check_steps("resize w=60 h=60 fit=cover", u8_image(60, 60, CLIMG_RGB), middle_columns, 1);
    check_steps("resize w=8 h=2 fit=cover", u8_image(8, 2, CLIMG_RGB), middle_rows, 1);
}

static double turned_left(int x, int y, int c)
{
    return noise(WIDTH - 1 - y, x, c);
}

static double turned_about_a_pivot(int x, int y, int c)
{
    return x <= 20 && y <= 10 ? noise(20 - x, 10 - y, c) : flat(x, y, c);
}

static void rotate_turns_counter_clockwise(void)
{
    check_steps("rotate angle=90", u8_image(HEIGHT, WIDTH, CLIMG_RGB), turned_left, 0);
    check_steps("rotate angle=-270", u8_image(HEIGHT, WIDTH, CLIMG_RGB), turned_left, 0);
    check_steps("rotate angle=90 expand=1", u8_image(HEIGHT, WIDTH, CLIMG_RGB), turned_left, 0);
    check_shape("rotate angle=90 expand=0", "u1", "(30, 40, 3)");
    check_shape("rotate angle=90 scale=1", "u1", "(30, 40, 3)");
    check_shape("rotate angle=90 pivot=5,5", "u1", "(30, 40, 3)");
    check_steps("rotate angle=180 pivot=10,5 value=10,20,30", u8_image(WIDTH, HEIGHT, CLIMG_RGB),
                turned_about_a_pivot, 0);
}

static double wrapped(int x, int y, int c)
{
    return noise((x - 1 + WIDTH) % WIDTH, (y - 2 + HEIGHT) % HEIGHT, c);
}

static double boxed(int x, int y, int c)
{
    return y >= 10 && y < 70 ? doubled(x, y - 10, c) : 114;
}

static void pad_and_letterbox_add_borders(void)
{
    check_steps("pad left=1 top=2 right=3 bottom=4 border=wrap",
                u8_image(WIDTH + 4, HEIGHT + 6, CLIMG_RGB), wrapped, 0);
    check_steps("letterbox w=80 h=80 value=114", u8_image(80, 80, CLIMG_RGB), boxed, 1);
    CHECK_CONTAINS(shell("climg run in.ppm /dev/null letterbox w=80 h=80 print=1").out,
                   "x=0 y=10 scale_x=2 scale_y=2\n");
}

static double deepened(int x, int y, int c)
{
    return noise(x, y, c) * 200 + 7;
}

static double normalized(int x, int y, int c)
{
    return (noise(x, y, c) - flat(x, y, c)) / (2 << c);
}

static void tensors_have_the_stated_values_and_shapes(void)
{
    check_steps("gray", u8_image(WIDTH, HEIGHT, CLIMG_GRAY), noise_luma, 0);
    check_steps("convert type=u16 scale=200 offset=7",
                (climg_desc){ WIDTH, HEIGHT, CLIMG_RGB, CLIMG_U16, 1 }, deepened, 0);
    check_steps("normalize mean=10,20,30 std=2,4,8 planar",
                (climg_desc){ WIDTH, HEIGHT, CLIMG_RGB_PLANAR, CLIMG_F32, 1 }, normalized, 0);
    check_shape("gray", "u1", "(30, 40)");
    check_shape("gray planar", "u1", "(1, 30, 40)");
    check_shape("crops rects=0,0,9,9 w=6 h=5", "u1", "(1, 5, 6, 3)");
    check_shape("crops rects=0,0,9,9,1,1,7,7 w=6 h=5 normalize type=f16 planar", "f2",
                "(2, 3, 5, 6)");
    shell_fails(2, "color to=rgb", "climg run in.ppm out.npy color to=rgba planar");
}

static double two_crops(int x, int y, int c)
{
    return y < 5 ? cropped(x, y, c) : noise(x + 20, y - 5 + 11, c);
}

static void crops_go_in_the_order_given(void)
{
    shell("climg run in.ppm two.raw crops rects=7,3,6,5,20,11,6,5 w=6 h=5");
    shell("climg run --raw 6x10:rgb two.raw out.npy");
    check_picture("out.npy", u8_image(6, 10, CLIMG_RGB), two_crops, 0);
}

static void color_names_its_matrix_and_range(void)
{
    const char *red = "climg new - w=2 h=2 value=255,0,0 color to=nv12";
    CHECK_CONTAINS(shell("%s range=full | od -An -tu1", red).out, "76  76  76  76  85 255");
    CHECK_CONTAINS(shell("%s matrix=709 | od -An -tu1", red).out, "63  63  63  63 102 240");
}

int main(void)
{
    enter_scratch_folder();
    write_noise("in.ppm", WIDTH, HEIGHT, CLIMG_RGB);
    RUN(crop_keeps_a_rectangle);
    RUN(fill_and_paste_change_only_their_rectangle);
    RUN(new_makes_a_flat_image);
    RUN(mul_takes_a_constant_or_a_file);
    RUN(constants_must_suit_the_image);
    RUN(resize_with_one_side_keeps_the_proportions);
    RUN(only_a_plain_resize_antialiases_unasked);
    RUN(fit_keeps_the_proportions);
    RUN(rotate_turns_counter_clockwise);
    RUN(pad_and_letterbox_add_borders);
    RUN(tensors_have_the_stated_values_and_shapes);
    RUN(crops_go_in_the_order_given);
    RUN(color_names_its_matrix_and_range);
    return 0;
}
