/* Tone mapping beside FFmpeg's. Below the knee both only convert the light and the primaries, and
   so agree. Above it the check is loose, since FFmpeg's tonemap filter lacks the curve of BT.2390;
   its nearest is a Moebius curve with the same knee. */
#include "shell.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 256, HEIGHT = 64, SAMPLES = WIDTH * HEIGHT * 3 };

/* Tinted ramps from black up to this signal. */
static void write_ramps(double highest)
{
    static uint16_t rgb[HEIGHT][WIDTH][3];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            for (int c = 0; c < 3; c++)
                rgb[y][x][c] = (uint16_t)(65535 * highest * x / WIDTH *
                                          (0.93 + 0.07 * sin(y / (3.0 + 2 * c))));
    write_file("hdr.raw", rgb, sizeof rgb);
}

static void compare(const char *transfer, double highest, double mean_limit, int limit)
{
    write_ramps(highest);
    shell("climg run --raw 256x64:rgb:u16 hdr.raw ours.raw tonemap transfer=%s", transfer);
    shell("ffmpeg -v error -y -f rawvideo -pix_fmt rgb48le -s 256x64 -i hdr.raw -vf "
          "format=gbrp16le,setparams=color_trc=%s:color_primaries=bt2020:colorspace=gbr:range=pc,"
          "zscale=t=linear:npl=100:agamma=0,format=gbrpf32le,"
          "tonemap=mobius:param=0.28:desat=0:peak=10,zscale=p=bt709:t=bt709:agamma=0,format=gbrp "
          "-pix_fmt rgb24 -f rawvideo theirs.raw",
          strcmp(transfer, "pq") == 0 ? "smpte2084" : "arib-std-b67");
    size_t sizes[2];
    uint8_t *ours = read_file("ours.raw", &sizes[0]), *theirs = read_file("theirs.raw", &sizes[1]);
    CHECK(sizes[0] == SAMPLES && sizes[1] == SAMPLES);
    double sum = 0;
    for (int i = 0; i < SAMPLES; i++) {
        CHECK_NEAR(ours[i], theirs[i], limit);
        sum += abs(ours[i] - theirs[i]);
    }
    CHECK_NEAR(sum / SAMPLES, 0, mean_limit);
    free(ours);
    free(theirs);
}

static void shadows_agree(void)
{
    compare("pq", 0.38, 0.1, 1);
    compare("hlg", 0.35, 0.1, 1);
}

static void highlights_are_near(void)
{
    compare("pq", 0.75, 4, 10);
    compare("hlg", 1, 4, 10);
}

/* Luma of 327 in 10 bits is 10 nits in PQ. */
static void the_step_decodes_a_frame(void)
{
    CHECK_CONTAINS(shell("climg new - w=1 h=1 value=327,512,512 layout=i010 type=u16 tonemap | od "
                         "-An -tu1 | xargs")
                       .out,
                   "98 98 98");
    shell_fails(2, "10 bits", "climg new - w=2 h=2 value=16 layout=nv12 tonemap");
}

int main(void)
{
    enter_scratch_folder();
    RUN(the_step_decodes_a_frame);
    if (shell_try("ffmpeg -hide_banner -filters | grep -q zscale").status != 0)
        test_skip("there is no ffmpeg with zscale");
    RUN(shadows_agree);
    RUN(highlights_are_near);
    return 0;
}
