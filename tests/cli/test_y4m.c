/* y4m streams, in files and pipes. */
#include "shell.h"

#include <string.h>

/* Two frames of 3x1, whose chroma has two samples. */
static void write_clip(const char *path, const char *tags)
{
    shell("printf 'YUV4MPEG2 W3 H1 %s\\nFRAME\\n0@P\\200\\200\\200\\200FRAME Xnote\\nabcdefg' > %s",
          tags, path);
}

static void check_header(const char *arguments, const char *expected)
{
    const char *line = shell("climg run %s > out.y4m && head -n 1 out.y4m", arguments).out;
    CHECK_THAT(strncmp(line, "YUV4MPEG2 ", 10) == 0 && strcmp(line + 10, expected) == 0,
               "climg run %s wrote %s", arguments, line);
}

static void check_samples(const char *arguments, const char *expected)
{
    const char *line =
        shell("climg run --stream raw %s > out.raw && od -An -v -tu1 out.raw | xargs", arguments)
            .out;
    CHECK_THAT(strcmp(line, expected) == 0, "climg run %s wrote %s", arguments, line);
}

static void tags_are_carried_through(void)
{
    write_clip("dv.y4m", "F30000:1001 It A10:11 C420paldv XYSCSS=420PALDV XCOLORRANGE=FULL");
    write_clip("bare.y4m", "");
    check_header("dv.y4m -", "W3 H1 F30000:1001 It A10:11 C420paldv XCOLORRANGE=FULL\n");
    check_header("- - < bare.y4m", "W3 H1 F25:1 Ip A0:0 C420jpeg\n");
    check_header("dv.y4m - color to=i444 transpose",
                 "W1 H3 F30000:1001 It A11:10 C444 XCOLORRANGE=FULL\n");
    check_header("bare.y4m - gray", "W3 H1 F25:1 Ip A0:0 Cmono XCOLORRANGE=FULL\n");

    CHECK_CONTAINS(shell("climg run bare.y4m bare.yuv && tail -c 7 bare.yuv").out, "abcdefg");
    check_header("--raw 3x1:nv12 --stream y4m - - < bare.yuv", "W3 H1 F25:1 Ip A0:0 C420mpeg2\n");
    CHECK_CONTAINS(shell("tail -c 13 out.y4m").out, "FRAME\nabcdfeg");
}

static void tags_are_the_defaults_of_steps(void)
{
    write_clip("full.y4m", "C420jpeg XCOLORRANGE=FULL");
    CHECK_CONTAINS(shell("climg run --stream raw full.y4m - color to=rgb | head -c 9").out,
                   "000@@@PPP");

    /* U and V run from A to I, by a ramp that depends on the siting. */
    shell("printf 'YUV4MPEG2 W3 H1 C420jpeg\\nFRAME\\n000AIAI' > center.y4m");
    const char *ramp = "climg run --stream raw center.y4m - color to=i444 chroma=linear";
    CHECK_CONTAINS(shell("%s", ramp).out, "000ACGACG");
    CHECK_CONTAINS(shell("%s siting=left", ramp).out, "000AEIAEI");
    shell("climg run --stream raw center.y4m - resize w=6 h=1 > own.raw && "
          "climg run --stream raw center.y4m - resize w=6 h=1 siting=center | cmp - own.raw && "
          "! climg run --stream raw center.y4m - resize w=6 h=1 siting=left | cmp -s - own.raw");
}

static void borders_and_pasted_pictures_have_the_streams_range(void)
{
    shell("printf 'YUV4MPEG2 W2 H1 XCOLORRANGE=FULL\\nFRAME\\nZZ\\200\\200' > full.y4m");
    check_samples("full.y4m - pad left=2", "0 0 90 90 128 128 128 128\n");
    check_samples("full.y4m - pad left=2 range=limited", "16 16 90 90 128 128 128 128\n");
    check_samples("full.y4m - letterbox w=4 h=1", "90 90 0 0 128 128 128 128\n");
    check_samples("full.y4m - box size=3 border=constant", "20 20 128 128\n");
    shell("printf 'P6 2 1 255 \\0\\377\\0\\0\\377\\0' > green.ppm");
    check_samples("full.y4m - paste with=green.ppm", "150 150 44 21\n");
    check_samples("full.y4m - paste with=green.ppm matrix=709 range=limited", "173 173 42 26\n");
}

static void a_steps_siting_holds_from_then_on(void)
{
    shell("printf 0000AIAI > frame.yuv");
    check_header("--raw 4x1:i420 --stream y4m frame.yuv - flip siting=center",
                 "W4 H1 F25:1 Ip A0:0 C420jpeg\n");
    check_samples("--raw 4x1:i420 frame.yuv - color to=i420 siting=center flip",
                  "48 48 48 48 73 65 73 65\n");
}

static void frames_are_cropped_to_odd_sizes(void)
{
    shell("printf 'YUV4MPEG2 W6 H2\\nFRAME\\nabcdefghijklABCDEF' > wide.y4m");
    check_samples("wide.y4m - crop x=2 w=3 h=1", "99 100 101 66 67 69 70\n");
    check_samples("wide.y4m - resize w=1 h=2 fit=cover", "99 105 66 69\n");
    shell_fails(1, "splits a chroma sample", "climg run wide.y4m out.y4m crop x=1 w=3");
}

static void fills_keep_to_ten_bits(void)
{
    shell("printf '\\0\\0\\0\\0\\0\\0' > deep.yuv");
    check_samples("--raw 1x1:p010 deep.yuv - fill value=65535,32769,100", "192 255 0 128 128 0\n");
    shell_fails(2, "from 0 to 1023", "climg run --raw 1x1:i010 deep.yuv out.y4m fill value=1024");
}

static void bad_streams_fail_and_lose_nothing(void)
{
    static const char *const faults[][2] = {
        { "W3 H1", "cut short in its y4m header" },
        { "W3 H1\\n", "ends before the samples of frame 1" },
        { "W3 H1\\nFRAME\\nabcdefgFRA", "ends before the samples of frame 2" },
        { "W3 H1\\nFRAME\\nabcdefgFRAME\\nabc", "frame 2 has 3 bytes, and 3x1 i420 u8 takes 7" },
        { "W3 H1\\nFRAME\\nabcdefghFRAME\\nabcdefg", "frame 2 does not start with FRAME" },
        { "W3\\n", "lacks the height" },
        { "W-3 H1\\n", "'W-3'" },
        { "W3 H99999999999\\n", "a side runs from 1" },
        { "W1000000 H1000000\\n", "--max-pixels" },
        { "W3 H1 F30\\n", "no ratio" },
        { "W3 H1 C411\\n", "-pix_fmt yuv420p" },
    };
    shell("echo old > old.y4m");
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        shell_fails(1, faults[i][1], "printf 'YUV4MPEG2 %s' | climg run - old.y4m", faults[i][0]);
    write_clip("good.y4m", "");
    shell_fails(1, "`color to=i420`", "climg run good.y4m old.y4m color to=rgb");
    shell_fails(1, "more than one frame", "climg run good.y4m one.npy");
    shell_fails(2, "needs --raw", "echo P5 | climg run - old.y4m");
    shell_fails(2, "extension", "climg run --stream raw good.y4m old.y4m");
    shell("echo old | cmp - old.y4m && ! ls -A | grep part");
}

static void a_named_pipe_is_read_once(void)
{
    write_clip("clip.y4m", "");
    shell("mkfifo live.y4m && { cat clip.y4m > live.y4m & } && climg run live.y4m live.yuv");
    shell("test $(wc -c < live.yuv) = 14");
}

static void it_sits_between_two_ffmpegs(void)
{
    if (!has_program("ffmpeg"))
        test_skip("ffmpeg is not installed");
    static const char *const formats[] = { "yuv420p", "yuv420p10le", "yuv422p", "gray16le" };
    const char *ffmpeg = "ffmpeg -v error -y";
    for (size_t i = 0; i < (test_is_long() ? COUNT_OF(formats) : 2); i++) {
        shell("%s -f lavfi -i testsrc=size=160x120:rate=30000/1001 -frames 3 -vf setsar=4/3 "
              "-pix_fmt %s -color_range pc -c:v ffv1 clip.mkv",
              ffmpeg, formats[i]);
        shell(
            "%s -i clip.mkv -strict -1 -f yuv4mpegpipe - | climg run - - crop x=16 y=8 w=96 h=64 | "
            "%s -i - -strict -1 ours.y4m",
            ffmpeg, ffmpeg);
        shell("%s -i clip.mkv -vf crop=96:64:16:8 -strict -1 theirs.y4m && cmp ours.y4m theirs.y4m",
              ffmpeg);
    }
    shell("%s -f lavfi -i testsrc=size=159x119 -frames 3 -pix_fmt yuv420p odd.y4m", ffmpeg);
    shell("climg run odd.y4m - color to=nv12 | %s -i - again.y4m && cmp odd.y4m again.y4m", ffmpeg);
}

int main(void)
{
    enter_scratch_folder();
    RUN(tags_are_carried_through);
    RUN(tags_are_the_defaults_of_steps);
    RUN(borders_and_pasted_pictures_have_the_streams_range);
    RUN(a_steps_siting_holds_from_then_on);
    RUN(frames_are_cropped_to_odd_sizes);
    RUN(fills_keep_to_ten_bits);
    RUN(bad_streams_fail_and_lose_nothing);
    RUN(a_named_pipe_is_read_once);
    RUN(it_sits_between_two_ffmpegs);
    return 0;
}
