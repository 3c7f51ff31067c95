/* Layouts and colours beside FFmpeg's, under its names for them. */
#include "shell.h"

#include <stdio.h>
#include <stdlib.h>

/* Converts in.raw to theirs.raw and ours.raw. */
static void convert_with_both(const char *size, const char *from, const char *to, const char *scale,
                              const char *step)
{
    shell("ffmpeg -v error -y -f rawvideo -pix_fmt %s -s %s -i in.raw -vf scale=%s -pix_fmt %s "
          "-f rawvideo theirs.raw",
          from, size, scale, to);
    shell("climg run --raw %s:%s in.raw ours.raw color %s", size, from, step);
}

static void make_input(const char *size, const char *format, const char *filters)
{
    shell("ffmpeg -v error -y -f lavfi -i testsrc2=size=96x64 -frames 1 -vf format=gbrp,%s -s %s "
          "-pix_fmt %s -f rawvideo in.raw",
          filters, size, format);
}

static void samples_lie_where_ffmpeg_has_them(void)
{
    /* FFmpeg itself drops or leaves unset the last of an odd size in some of these. */
    static const char *const moves[][3] = {
        { "37x23", "yuv420p", "nv21" },    { "38x24", "yuv420p10le", "p010le" },
        { "38x23", "uyvy422", "yuv422p" }, { "38x24", "yuv420p", "yuv420p10le" },
        { "38x23", "yuv422p", "yuyv422" },
    };
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(moves) : 2); i++) {
        char step[32];
        snprintf(step, sizeof step, "to=%s", moves[i][2]);
        make_input(moves[i][0], moves[i][1], "noise=alls=60");
        convert_with_both(moves[i][0], moves[i][1], moves[i][2], "flags=neighbor", step);
        shell("cmp ours.raw theirs.raw");
    }
}

static void odd_frames_have_ffmpegs_size(void)
{
    static const struct {
        const char *name;
        climg_layout layout;
    } formats[] = { { "nv12", CLIMG_NV12 },    { "yuv422p", CLIMG_I422 },
                    { "uyvy422", CLIMG_UYVY }, { "yuv444p", CLIMG_I444 },
                    { "p010le", CLIMG_P010 },  { "yuv420p10le", CLIMG_I010 } };
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        const climg_layout layout = formats[i].layout;
        make_input("37x23", formats[i].name, "null");
        CHECK_INT(strtol(shell("wc -c < in.raw").out, NULL, 10),
                  climg_desc_bytes((climg_desc){ 37, 23, layout, climg_layout_type(layout), 1 }));
    }
}

static int largest_difference(size_t sample_bytes)
{
    size_t size = 0, their_size = 0;
    unsigned char *ours = read_file("ours.raw", &size),
                  *theirs = read_file("theirs.raw", &their_size);
    CHECK_INT(size, their_size);
    int largest = 0;
    for (size_t i = 0; i < size; i += sample_bytes) {
        const int high = sample_bytes == 2 ? ours[i + 1] - theirs[i + 1] : 0;
        const int difference = abs(256 * high + ours[i] - theirs[i]);
        largest = difference > largest ? difference : largest;
    }
    free(ours);
    free(theirs);
    return largest;
}

#define EXACTLY "accurate_rnd+full_chroma_int+full_chroma_inp"
#define ON_LEFT "h_chr_pos=0:"

static void colours_are_ffmpegs(void)
{
    static const struct {
        const char *from, *to, *scale, *step;
        int tolerance;
        size_t sample_bytes;
    } conversions[] = {
        { "yuv444p", "rgb24", "in_color_matrix=bt709:flags=" EXACTLY, "to=rgb matrix=709", 1, 1 },
        { "nv12", "yuv444p", "in_" ON_LEFT "in_v_chr_pos=128:flags=bilinear+" EXACTLY,
          "to=i444 chroma=linear", 1, 1 },
        { "yuv420p", "yuv444p", "in_h_chr_pos=128:in_v_chr_pos=128:flags=bilinear+" EXACTLY,
          "to=i444 chroma=linear siting=center", 1, 1 },
        { "rgb24", "yuv444p", "out_range=pc:flags=" EXACTLY, "to=i444 range=full", 1, 1 },
        /* FFmpeg's white is near 255 * 256, and climg's is 255 * 257. */
        { "p010le", "rgb48le", "in_color_matrix=bt2020:flags=neighbor+" EXACTLY,
          "to=rgb matrix=2020", 257, 2 },
    };
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(conversions) : 2); i++) {
        make_input("38x24", conversions[i].from, "noise=alls=30");
        convert_with_both("38x24", conversions[i].from, conversions[i].to, conversions[i].scale,
                          conversions[i].step);
        const int difference = largest_difference(conversions[i].sample_bytes);
        CHECK_THAT(difference <= conversions[i].tolerance, "%s, color %s is %d from FFmpeg",
                   conversions[i].from, conversions[i].step, difference);
    }
}

int main(void)
{
    if (!has_program("ffmpeg"))
        test_skip("ffmpeg is not installed");
    enter_scratch_folder();
    RUN(samples_lie_where_ffmpeg_has_them);
    RUN(odd_frames_have_ffmpegs_size);
    RUN(colours_are_ffmpegs);
    return 0;
}
