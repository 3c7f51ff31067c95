#include "cli/pictures.h"

enum { WIDTH = 1600, HEIGHT = 1200 };

static double shrunk_luma(int x, int y, int channel)
{
    return sample_antialiased(noise_luma, WIDTH, HEIGHT, WIDTH / 640.0, x, y, channel);
}

int main(void)
{
    enter_scratch_folder();
    need_format_of("gray.png");
    /* The example leaves its handles to the end of the process. */
    const char *example = "ASAN_OPTIONS=$ASAN_OPTIONS:detect_leaks=0 example_readme";
    shell_fails(1, "photo.jpg", "%s", example);

    /* Content decides the format, so lossless pixels can go by this name. */
    write_noise("photo.ppm", WIDTH, HEIGHT, CLIMG_RGB);
    shell("mv photo.ppm photo.jpg && %s", example);
    /* The resize, the gray and the formula's gray each round. */
    check_picture("gray.png", u8_image(640, 480, CLIMG_GRAY), shrunk_luma, 1.5);
    return 0;
}
