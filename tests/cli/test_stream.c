/* "-" streams raw frames through standard input and output. */
#include "pictures.h"

#include <stdlib.h>

static void every_frame_is_processed(void)
{
    shell("climg run --raw 40x10:rgb - - invert < three.raw > out.raw");
    shell("climg run --raw 40x30:rgb out.raw out.npy");
    check_picture("out.npy", u8_image(40, 30, CLIMG_RGB), inverted_noise, 0);
    shell("cat three.raw | climg run --raw 40x10:rgb - file.raw invert && cmp file.raw out.raw");
}

static void stored_steps_start_afresh_on_each_frame(void)
{
    const char *steps = "invert fill value=9 x=3 w=5 mul value=2 crop y=1";
    shell("climg run --raw 40x10:rgb - - %s < three.raw > together.raw", steps);
    shell("split -b 1200 three.raw frame- && for f in frame-*; do "
          "climg run --raw 40x10:rgb $f - %s; done | cmp - together.raw",
          steps);
}

static void text_stays_out_of_the_frames(void)
{
    const shell_result result =
        shell("climg run --explain --raw 40x10:rgb - - invert < three.raw | wc -c");
    CHECK_INT(strtol(result.out, NULL, 10), 3600);
    CHECK_CONTAINS(result.err, "kernels: 1\n");
}

static void bad_streams_fail_and_lose_nothing(void)
{
    shell("echo old > old.raw");
    CHECK_CONTAINS(shell_fails(1, "frame 2 has 800 bytes",
                               "head -c 2000 three.raw | climg run --raw 40x10:rgb - old.raw")
                       .err,
                   "takes 1200");
    shell("echo old | cmp - old.raw && test \"$(echo old.raw*)\" = old.raw");
    shell_fails(1, "`color to=rgb`", "climg run --raw 40x10:nv12 - - median size=3 < three.raw");
    shell_fails(1, "frame 1 has 0 bytes", "climg run --raw 40x10:rgb - -");
    shell_fails(1, "more than one frame", "climg run --raw 40x10:rgb - one.npy < three.raw");
    CHECK(!file_exists("one.npy"));
    shell_fails(1, "cannot write", "climg run --raw 40x10:rgb - - < three.raw > /dev/full");
    shell_fails(0, "Broken pipe", "climg run --raw 400x100:rgb - - < /dev/zero | head -c 1");
}

static void statistics_that_cannot_be_written_end_the_stream(void)
{
    const char *endless = "timeout 300 climg run --raw 40x10:rgb - kept.raw sum < /dev/zero";
    shell("echo old > kept.raw");
    shell_fails(1, "standard output: No space left", "%s > /dev/full", endless);
    shell_fails(0, "standard output: Broken pipe", "{ %s; echo $? > status; } | head -c 1",
                endless);
    shell("grep -x 1 status && echo old | cmp - kept.raw && ! ls -A | grep part");
}

static void a_frame_file_keeps_its_links_and_permissions(void)
{
    shell("echo old > private.raw && chmod 600 private.raw && ln -s private.raw link.raw");
    shell("climg run --raw 40x10:rgb - link.raw < three.raw");
    shell("test -L link.raw && cmp private.raw three.raw");
    CHECK_CONTAINS(shell("ls -l private.raw").out, "-rw-------");

    shell("ln -s later.raw early.raw && climg run --raw 40x10:rgb - early.raw < three.raw");
    shell("test -L early.raw && cmp later.raw three.raw");

    /* Root may write to any file. */
    if (shell_try("chmod 400 private.raw && test -w private.raw").status != 0)
        shell_fails(1, "cannot write", "climg run --raw 40x10:rgb - private.raw < three.raw");
}

static long peak_kilobytes_for(int frames)
{
    /* AddressSanitizer would otherwise hold on to everything that is freed. */
    return shell("head -c %d /dev/zero | ASAN_OPTIONS=$ASAN_OPTIONS:quarantine_size_mb=0 "
                 "climg run --raw 320x240:rgb - - invert crop x=1 > /dev/null",
                 frames * 320 * 240 * 3)
        .peak_kilobytes;
}

static void memory_does_not_grow_with_the_stream(void)
{
    peak_kilobytes_for(1); /* the compiler takes more memory than any stream */
    const long few = peak_kilobytes_for(20);
    const long many = peak_kilobytes_for(2000); /* 460 MB */
    CHECK_THAT(many < few + 8192, "20 frames took %ld KB, and 2000 took %ld KB", few, many);
}

static void it_sits_between_two_ffmpegs(void)
{
    if (!has_program("ffmpeg"))
        test_skip("ffmpeg is not installed");
    const char *ffmpeg = "ffmpeg -v error";
    const char *clip = "-nostdin -f lavfi -i testsrc=size=160x120:rate=10:duration=2";
    const char *raw = "-f rawvideo -pix_fmt rgb24";
    shell("%s %s %s - | climg run --raw 160x120:rgb - - crop x=16 y=8 w=96 h=64 invert | "
          "%s %s -s 96x64 -r 10 -i - -c:v ffv1 ours.mkv",
          ffmpeg, clip, raw, ffmpeg, raw);
    shell("%s %s -vf crop=96:64:16:8,negate %s theirs.raw", ffmpeg, clip, raw);
    shell("%s -i ours.mkv %s - | cmp - theirs.raw && test $(wc -c < theirs.raw) = %d", ffmpeg, raw,
          20 * 96 * 64 * 3);

    /* Swapping the layout moves samples without changing them, so the two must agree exactly. */
    shell("%s %s -f rawvideo -pix_fmt yuv420p clip.yuv", ffmpeg, clip);
    shell("%s -f rawvideo -pix_fmt yuv420p -s 160x120 -i clip.yuv -pix_fmt nv12 nv12.yuv", ffmpeg);
    shell("climg run --raw 160x120:i420 - - color to=nv12 < clip.yuv | cmp - nv12.yuv");
}

static void an_interrupted_stream_leaves_the_earlier_file(void)
{
    shell("mkdir live && echo earlier > live/out.raw");
    shell("climg run --raw 40x30:rgb - live/out.raw < /dev/zero & "
          "until ls live/*.part; do sleep 0.05; done; kill $!; ! wait $!");
    shell("test $(ls live) = out.raw && grep earlier live/out.raw");
}

int main(void)
{
    enter_scratch_folder();
    write_noise("three.raw", 40, 30, CLIMG_RGB);
    RUN(every_frame_is_processed);
    RUN(stored_steps_start_afresh_on_each_frame);
    RUN(text_stays_out_of_the_frames);
    RUN(bad_streams_fail_and_lose_nothing);
    RUN(statistics_that_cannot_be_written_end_the_stream);
    RUN(a_frame_file_keeps_its_links_and_permissions);
    RUN(an_interrupted_stream_leaves_the_earlier_file);
    RUN(memory_does_not_grow_with_the_stream);
    RUN(it_sits_between_two_ffmpegs);
    return 0;
}
