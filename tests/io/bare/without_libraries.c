/* Compiled with libclimg-io's sources and none of its optional libraries. */
#include "support/check.h"

#include <climg/io.h>

#include <string.h>

static void says_what_is_missing(void)
{
    static const struct {
        const char *start, *name, *message;
    } cases[] = {
        { "\x89PNG", "a.png", "PNG needs libpng, and climg was built without it" },
        { "\xff\xd8\xff", "a.jpg", "JPEG needs libjpeg" },
        { "II*", "a.tif", "TIFF needs libtiff" },
        { "BM", "a.bmp", "BMP needs stb" },
        { "GIF89a", NULL, "GIF needs giflib" },
        { "RIFF....WEBP", "a.webp", "WebP needs libwebp" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        climg_picture picture;
        CHECK_ERROR(
            climg_picture_decode(cases[i].start, strlen(cases[i].start) + 1, NULL, &picture),
            CLIMG_ERROR_UNSUPPORTED, cases[i].message);
        if (cases[i].name)
            CHECK_ERROR(climg_save_check((climg_desc){ 1, 1, CLIMG_GRAY, CLIMG_U8, 1 },
                                         cases[i].name, NULL),
                        CLIMG_ERROR_UNSUPPORTED, cases[i].message);
    }
}

static void the_rest_works(void)
{
    climg_picture picture;
    CHECK_OK(climg_picture_decode("P5 1 1 255\nz", 12, NULL, &picture));
    CHECK_BYTES(picture.pixels, "z", 1);
    CHECK_ERROR(
        climg_picture_convert_profile(&picture, CLIMG_WITH(climg_metadata, .gamma = 1), NULL),
        CLIMG_ERROR_UNSUPPORTED, "needs Little CMS");
    CHECK_OK(climg_save_check(picture.desc, "a.npy", NULL));
    CHECK_OK(climg_save_check(picture.desc, "a.yuv", NULL));
    climg_picture_release(&picture);
}

int main(void)
{
    RUN(says_what_is_missing);
    RUN(the_rest_works);
    return 0;
}
