#include "command.h"
#include "pictures.h"

#include <math.h>

static double copied(int x, int y, int c)
{
    return noise(x + 200, y + 200, c);
}

static double gray_region(int x, int y, int c)
{
    return noise_luma(x + 100, y + 50, c);
}

static double inside_disc(int x, int y, int c)
{
    return hypot(x - 249.5, y - 249.5) < 240 ? copied(x, y, c) : 0;
}

static void the_test_card_needs_no_files(void)
{
    const char *report = shell("climg demo shop/window").out;
    CHECK_CONTAINS(report, "Rotate 45 degrees");
    CHECK_CONTAINS(report, " ms\n");
    CHECK_CONTAINS(report, "shop/window/contact-sheet.png");
    if (climg_save_check(u8_image(1, 1, CLIMG_GRAY), "any.jpg", NULL) == CLIMG_OK)
        CHECK_INT(picture_desc("shop/window/4-rotate.jpg").width, 1188);
    else
        CHECK_CONTAINS(report, "JPEG files were skipped");
    CHECK(file_exists("shop/window/4-rotate-shrink.yuv"));

    /* The middle of the third tile shows the fill of 128. */
    shell("climg run shop/window/contact-sheet.png - crop x=960 y=220 w=1 h=1 | od -An -tu1 | "
          "grep '128 128 128'");
}

static void the_jobs_run_on_a_photo(void)
{
    write_noise("photo.ppm", 720, 700, CLIMG_RGB);
    shell("climg demo mine photo.ppm");
    check_picture("mine/1-copy-roi.png", u8_image(320, 240, CLIMG_GRAY), gray_region, 0);
    check_picture("mine/3-copy.png", u8_image(400, 400, CLIMG_RGB), copied, 0);
    check_picture("mine/3-multiply.png", u8_image(500, 500, CLIMG_RGB), inside_disc, 0);
    check_picture("mine/5-invert.png", u8_image(720, 700, CLIMG_RGB), inverted_noise, 0);
}

static void a_small_photo_is_enlarged(void)
{
    write_noise("small.pgm", 30, 20, CLIMG_GRAY);
    CHECK_CONTAINS(shell("climg demo small small.pgm").out, "1050x700");
    shell_fails(1, "absent.png", "climg demo nothing absent.png");
    CHECK(!file_exists("nothing"));
}

int main(void)
{
    if (!command_named("demo"))
        test_skip("climg was built without stb, and so without its demo");
    need_format_of("sheet.png");
    enter_scratch_folder();
    RUN(the_test_card_needs_no_files);
    RUN(the_jobs_run_on_a_photo);
    RUN(a_small_photo_is_enlarged);
    return 0;
}
