/* Small files whose pixels are known. */
#include "files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void check_pixels(blob file, climg_desc desc, const void *expected)
{
    climg_picture picture;
    CHECK_OK(decode(file, NULL, &picture));
    check_desc(picture.desc, desc);
    CHECK_BYTES(picture.pixels, expected, picture.bytes);
    climg_picture_release(&picture);
}

static void pnm_is_scaled_to_white(void)
{
    const climg_desc narrow = { 3, 1, CLIMG_GRAY, CLIMG_U8, 1 };
    const climg_desc wide = { 3, 1, CLIMG_GRAY, CLIMG_U16, 1 };
    check_pixels(BLOB("P5 3 1 15\n\0\x08\x0f"), narrow, (uint8_t[]){ 0, 136, 255 });
    check_pixels(BLOB("P5 3 1 65535\n\0\1\x12\x34\xff\xff"), wide, (uint16_t[]){ 1, 4660, 65535 });
    check_pixels(BLOB("P5 3 1 1023\n\0\0\2\0\3\xff"), wide, (uint16_t[]){ 0, 32800, 65535 });
    check_pixels(BLOB("P2 3 1 256 0 128 256"), wide, (uint16_t[]){ 0, 32768, 65535 });
    check_pixels(BLOB("P1 3 1 101"), narrow, (uint8_t[]){ 0, 255, 0 });
    check_pixels(BLOB("P4 3 1\n\xa0"), narrow, (uint8_t[]){ 0, 255, 0 });
}

static void pnm_samples_may_look_like_header(void)
{
    const climg_desc desc = { 3, 1, CLIMG_GRAY, CLIMG_U8, 1 };
    check_pixels(BLOB("P5\n# a\n3 # b\n1\n255\n\n#1"), desc, "\n#1");
    check_pixels(BLOB("P5\r\n3 1\r\n255\r\nabc"), desc, "abc");
    check_pixels(BLOB("P5\r3 1\r255\r\nbc"), desc, "\nbc");
}

static void what_stb_misreads(void)
{
    if (!has_format("a.bmp"))
        return;
    const climg_desc two = { 2, 1, CLIMG_RGB, CLIMG_U8, 1 };
    /* An OS/2 palette, a TGA from right to left, and one whose fourth byte is only padding. */
    check_pixels(BLOB("BM\0\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\2\0\1\0\1\0\1\0abcdef\x80\0\0\0"),
                 two, "fedcba");
    check_pixels(BLOB("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x18\x10zyxwvu"), two, "uvwxyz");
    check_pixels(BLOB("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\0zyx\0wvu\0"), two, "xyzuvw");
}

static void a_tga_says_what_its_fourth_channel_is(void)
{
    if (!has_format("a.bmp"))
        return;
    static const struct {
        climg_layout layout;
        const char *pixels;
    } kinds[] = { { CLIMG_RGB, "\1\2\3\4\5\6" },
                  { CLIMG_RGB, "\1\2\3\4\5\6" },
                  { CLIMG_RGBX, "\1\2\3\x55\4\5\6\xff" },
                  { CLIMG_RGBA, "\1\2\3\x55\4\5\6\xff" },
                  { CLIMG_RGBA, "\3\6\x09\x55\4\5\6\xff" } };
    enum { AREA = 26, FOOTER = AREA + 495 };
    uint8_t file[FOOTER + 26] = "\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\0\3\2\1\x55\6\5\4\xff\xef\1";
    file[FOOTER] = AREA;
    memcpy(file + FOOTER + 8, "TRUEVISION-XFILE.", 18);
    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        file[FOOTER - 1] = (uint8_t)kind;
        check_pixels((blob){ file, sizeof file },
                     (climg_desc){ 2, 1, kinds[kind].layout, CLIMG_U8, 1 }, kinds[kind].pixels);
    }
}

static void a_gif_frame_need_not_match_its_canvas(void)
{
    if (!reads_gif())
        return;
    check_pixels(BLOB("GIF89a\1\0\1\0\x80\1\0abcdef\x2c\1\0\0\0\1\0\1\0\0\2\2\x44\1\0\0\x3b"),
                 (climg_desc){ 2, 1, CLIMG_RGBA, CLIMG_U8, 1 }, "\0\0\0\0abc\xff");
    check_pixels(BLOB("GIF89a\2\0\1\0\x80\1\0abcdef\x2c\0\0\0\0\1\0\1\0\0\2\2\x44\1\0\x3b"),
                 (climg_desc){ 2, 1, CLIMG_RGBA, CLIMG_U8, 1 }, "abc\xff\0\0\0\0");
}

static climg_status decode_shape(const char *shape, size_t bytes, climg_axes axes, climg_desc *desc)
{
    char dictionary[128];
    snprintf(dictionary, sizeof dictionary, "{'descr': '|u1', 'fortran_order': False, 'shape': %s}",
             shape);
    climg_picture picture;
    const climg_status status =
        decode(npy_file(dictionary, bytes), CLIMG_WITH(climg_load_params, .axes = axes), &picture);
    *desc = picture.desc;
    climg_picture_release(&picture);
    return status;
}

static void npy_shapes(void)
{
    static const struct {
        const char *shape;
        climg_axes axes;
        climg_desc desc;
    } cases[] = {
        { "(5, 3)", 0, { 3, 5, CLIMG_GRAY, CLIMG_U8, 1 } },
        { "(5L, 7L, 1L)", 0, { 7, 5, CLIMG_GRAY, CLIMG_U8, 1 } },
        { "(1, 5, 7,)", 0, { 7, 5, CLIMG_GRAY, CLIMG_U8, 1 } },
        { "(3, 5, 7)", 0, { 7, 5, CLIMG_RGB_PLANAR, CLIMG_U8, 1 } },
        { "(3, 5, 7)", CLIMG_AXES_NHW, { 7, 5, CLIMG_GRAY, CLIMG_U8, 3 } },
        { "(4, 5, 7)", 0, { 7, 5, CLIMG_GRAY, CLIMG_U8, 4 } },
        { "(9, 6, 6)", 0, { 6, 6, CLIMG_GRAY, CLIMG_U8, 9 } },
        { "(6, 8, 5)", CLIMG_AXES_NHW, { 5, 8, CLIMG_GRAY, CLIMG_U8, 6 } },
        { "(3, 5, 4)", 0, { 5, 3, CLIMG_RGBA, CLIMG_U8, 1 } },
        { "(3, 5, 4)", CLIMG_AXES_CHW, { 4, 5, CLIMG_RGB_PLANAR, CLIMG_U8, 1 } },
        { "(2, 5, 7, 3)", 0, { 7, 5, CLIMG_RGB, CLIMG_U8, 2 } },
        { "(2, 3, 5, 7)", 0, { 7, 5, CLIMG_RGB_PLANAR, CLIMG_U8, 2 } },
        { "(2, 1, 5, 7)", 0, { 7, 5, CLIMG_GRAY, CLIMG_U8, 2 } },
        { "(2, 3, 5, 3)", CLIMG_AXES_NCHW, { 3, 5, CLIMG_RGB_PLANAR, CLIMG_U8, 2 } },
    };
    climg_desc desc;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        CHECK_OK(
            decode_shape(cases[i].shape, climg_desc_bytes(cases[i].desc), cases[i].axes, &desc));
        check_desc(desc, cases[i].desc);
    }
    CHECK_ERROR(decode_shape("(5, 7)", 35, CLIMG_AXES_CHW, &desc), CLIMG_ERROR_UNSUPPORTED,
                "shape (5, 7) does not have the axes CHW");
    CHECK_ERROR(decode_shape("(2, 4, 5, 7)", 280, 0, &desc), CLIMG_ERROR_UNSUPPORTED, "set axes");
    CHECK_ERROR(decode_shape("(6, 8, 5)", 240, 0, &desc), CLIMG_ERROR_UNSUPPORTED, "--axes");
    CHECK_ERROR(decode_shape("(6, 6, 9)", 324, 0, &desc), CLIMG_ERROR_UNSUPPORTED, "--axes");
    CHECK_ERROR(decode_shape("(5, 7)", 36, 0, &desc), CLIMG_ERROR_FORMAT,
                "35 bytes, and it has 36");
    CHECK_ERROR(decode_shape("(0, 7)", 0, 0, &desc), CLIMG_ERROR_FORMAT, "no pixels");
    CHECK_ERROR(decode_shape("(-5, 7)", 35, 0, &desc), CLIMG_ERROR_FORMAT, "damaged");
    CHECK_ERROR(decode_shape("(18446744073709551621, 7)", 35, 0, &desc), CLIMG_ERROR_LIMIT,
                "limit");
}

static climg_status read_raw(climg_desc desc, climg_picture *out)
{
    return climg_picture_read("frame.yuv", CLIMG_WITH(climg_load_params, .raw = desc), out);
}

static void raw_frames(void)
{
    climg_picture picture;
    put_file("frame.yuv", BLOB("P5 3 1 9 abc")); /* a stated size outranks a chance signature */
    CHECK_OK(read_raw((climg_desc){ 4, 2, CLIMG_NV12, 0, 0 }, &picture));
    check_desc(picture.desc, (climg_desc){ 4, 2, CLIMG_NV12, CLIMG_U8, 1 });
    CHECK_BYTES(picture.pixels, "P5 3 1 9 abc", 12);
    climg_picture_release(&picture);

    CHECK_ERROR(read_raw((climg_desc){ 4, 2, CLIMG_RGB, CLIMG_U16, 0 }, &picture),
                CLIMG_ERROR_FORMAT, "frame.yuv: 4x2 rgb u16 takes 48 bytes, but the file has 12");
    CHECK_ERROR(read_raw((climg_desc){ 2, 2, CLIMG_GRAY, 0, 0 }, &picture), CLIMG_ERROR_FORMAT,
                "3 such frames");
    CHECK_ERROR(read_raw((climg_desc){ 3, 3, CLIMG_NV12, CLIMG_U16, 0 }, &picture),
                CLIMG_ERROR_ARGUMENT, "its own type");
}

static void content_decides_the_format(void)
{
    const sample *samples;
    for (size_t i = 0, count = sample_files(&samples); i < count; i++) {
        climg_picture expected, actual;
        CHECK_OK(decode(samples[i].contents, NULL, &expected));
        put_file("Über 写真 %s.JPG", samples[i].contents);
        CHECK_OK(climg_picture_read("Über 写真 %s.JPG", NULL, &actual));
        check_desc(actual.desc, expected.desc);
        CHECK_BYTES(actual.pixels, expected.pixels, expected.bytes);
        climg_picture_release(&expected);
        climg_picture_release(&actual);
    }
}

static void reads_from_a_pipe(void)
{
    int ends[2];
    CHECK(pipe(ends) == 0 && write(ends[1], "P5 1 1 255\nz", 12) == 12 && close(ends[1]) == 0);
    char path[32];
    snprintf(path, sizeof path, "/dev/fd/%d", ends[0]);
    climg_picture picture;
    CHECK_OK(climg_picture_read(path, NULL, &picture));
    CHECK_BYTES(picture.pixels, "z", 1);
    climg_picture_release(&picture);
    close(ends[0]);
}

static void bad_arguments(void)
{
    climg_picture picture = { .bytes = 1 };
    CHECK_ERROR(climg_picture_read("absent.png", NULL, &picture), CLIMG_ERROR_FILE,
                "climg_picture_read: absent.png: cannot open: No such file");
    CHECK_INT(picture.bytes, 0);
    CHECK_ERROR(climg_picture_read(".", NULL, &picture), CLIMG_ERROR_FILE, "directory");
    CHECK_ERROR(climg_picture_read(NULL, NULL, &picture), CLIMG_ERROR_ARGUMENT, "NULL");
    CHECK_ERROR(climg_picture_read("a", NULL, NULL), CLIMG_ERROR_ARGUMENT, "out is NULL");
    climg_picture_release(NULL);

    const blob file = BLOB("P5 1 1 255\nz");
    CHECK_ERROR(decode(file, &(climg_load_params){ 0 }, &picture), CLIMG_ERROR_ARGUMENT,
                "struct_size");
    CHECK_ERROR(decode(file, CLIMG_WITH(climg_load_params, .type = CLIMG_F32), &picture),
                CLIMG_ERROR_ARGUMENT, "use climg_load");
    CHECK_ERROR(decode(file, CLIMG_WITH(climg_load_params, .axes = 7), &picture),
                CLIMG_ERROR_ARGUMENT, "axes is 7");
    CHECK_ERROR(decode(file, CLIMG_WITH(climg_load_params, .page = 1), &picture),
                CLIMG_ERROR_ARGUMENT, "only a TIFF");
    const struct {
        climg_load_params known;
        size_t later;
    } newer = { { .struct_size = sizeof newer }, 1 };
    CHECK_ERROR(decode(file, &newer.known, &picture), CLIMG_ERROR_ARGUMENT, "does not know");
}

int main(void)
{
    enter_scratch_directory();
    RUN(pnm_is_scaled_to_white);
    RUN(pnm_samples_may_look_like_header);
    RUN(what_stb_misreads);
    RUN(a_tga_says_what_its_fourth_channel_is);
    RUN(a_gif_frame_need_not_match_its_canvas);
    RUN(npy_shapes);
    RUN(raw_frames);
    RUN(content_decides_the_format);
    RUN(reads_from_a_pipe);
    RUN(bad_arguments);
    return 0;
}
