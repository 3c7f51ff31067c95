/* Wrong usage exits with 2 and says what is wrong. The input and the device are both absent, so
   any work done first would fail with 1 instead. */
#include "command.h"
#include "shell.h"

#include <stdlib.h>

typedef struct mistake {
    const char *words, *message;
} mistake;

static const mistake in_steps[] = {
    { "resise w=3", "did you mean 'resize'?" },
    { "grey", "did you mean 'gray'?" },
    { "invert ROTATE angle=3", "did you mean 'rotate'?" },
    { "xyzzy", "unknown step 'xyzzy'; 'climg help'" },
    { "resize width=3", "did you mean 'w'?" },
    { "rotate angel=3", "did you mean 'angle'?" },
    { "resize w=3 filter=lancos", "did you mean 'lanczos'?" },
    { "invert x=1", "it takes none" },
    { "w=3 resize", "no step before it" },
    { "resize", "at least one of w, h" },
    { "rotate", "needs angle" },
    { "mul", "exactly one of with, value" },
    { "mul value=1 with=a.png", "exactly one of with, value" },
    { "resize w=3 w=4", "w is given twice" },
    { "resize w=", "needs a value" },
    { "resize w=0", "out of range (1 to 1048576)" },
    { "resize w=99999999999999999999", "out of range" },
    { "resize w=2.5", "not a whole number" },
    { "resize w=3px", "'3px' is not a number" },
    { "resize w=0x10", "not a number" },
    { "resize 'w= 3'", "not a number" },
    { "resize w=3 antialias=2", "out of range (0 to 1)" },
    { "mul value=1 shift=32", "out of range (-31 to 31)" },
    { "rotate angle=nan", "not a number" },
    { "rotate angle=1e999", "out of range" },
    { "rotate angle=1 scale=0", "cannot be zero" },
    { "rotate angle=1 pivot=3", "takes 2 numbers" },
    { "rotate angle=1 pivot=3,3 expand=1", "takes no pivot" },
    { "normalize std=1,0,1", "cannot be zero" },
    { "fill value=1,2,3,4,5", "1 to 4 numbers" },
    { "fill value=1,,3", "'' is not a number" },
    { "crops rects=1,2,3,4,5 w=1 h=1", "groups of 4" },
    { "crops rects=1,2,0,4 w=1 h=1", "rectangle 1 is empty" },
    { "resize w=3 filter=nearest antialias=1", "takes no antialias" },
    { "letterbox w=3 h=3 filter=nearest antialias=1", "takes no antialias" },
    { "crops rects=1,2,3,4 w=1 h=1 filter=nearest antialias=1", "takes no antialias" },
    { "convolve kernel=1,2,3", "make no square" },
    { "convolve kernel=1,2,3 w=2", "do not fill rows" },
    { "convolve kernel=$(seq -s, 128) w=1", "has 128 rows" },
    { "sobel type=u8", "choose from s16, f16, f32" },
    { "histogram low=5 high=1", "must be above low" },
};

static const mistake in_commands[] = {
    { "", "climg help" },
    { "rnu", "did you mean 'run'?" },
    { "--verison", "did you mean '--version'?" },
    { "help rotat", "did you mean 'rotate'?" },
    { "help bacth", "climg help batch" },
    { "devices extra", "unexpected argument 'extra'" },
    { "run in.ppm", "too few arguments" },
    { "run in.ppm out.xyz", ".png" },
    { "run --explian in.ppm out.npy", "did you mean '--explain'?" },
    { "run -explain in.ppm out.npy", "two dashes" },
    { "run --unfused=1 in.ppm out.npy", "takes no value" },
    { "run --device a --device b in.ppm out.npy", "--device is given twice" },
    { "run in.ppm out.npy --device", "needs a value" },
    { "run --quality 101 in.ppm out.npy", "1 to 100" },
    { "run --raw 4x4 in.raw out.npy", "WxH:LAYOUT" },
    { "run --raw 4x4:nv16 in.raw out.npy", "'nv16' is unknown; choose from" },
    { "run --raw 4x4:yvyu in.raw out.npy", "'yvyu' is unknown; choose from" },
    { "run --raw 4x4:NV12 in.raw out.npy", "did you mean 'nv12'?" },
    { "run in.ppm out.npy color to=argb", "'argb' is unknown; choose from" },
    { "run in.ppm out.npy demosaic pattern=rgbg", "'rgbg' is unknown; choose from" },
    { "new out.npy w=2 h=2 value=1 layout=i411", "'i411' is unknown; choose from" },
    { "run --raw 5x4:p010:u8 in.raw out.npy", "u16, not u8" },
    { "run - out.npy", "needs --raw" },
    { "new out.npy w=3 value=1", "needs h" },
    { "new out.npy w=3 h=3 value=1,2", "has 2 numbers" },
    { "new out.npy w=3 h=3 value=100000 type=f16", "the largest f16 is 65504" },
    { "new out.npy w=3 h=3 value=256", "from 0 to 255" },
    { "batch in.ppm", "needs --out" },
    { "batch --out out in.ppm gray", "put -- between" },
    { "batch --out out --format xyz in.ppm", "--format" },
    { "batch --out out in.ppm -- resize", "at least one of w, h" },
};

int main(void)
{
    enter_scratch_folder();
    CHECK(setenv("CLIMG_DEVICE", "absent", 1) == 0);
    for (size_t i = 0; i < COUNT_OF(in_steps); i++)
        shell_fails(2, in_steps[i].message, "climg run in.ppm out.npy %s", in_steps[i].words);
    for (size_t i = 0; i < COUNT_OF(in_commands); i++)
        CHECK(!*shell_fails(2, in_commands[i].message, "climg %s", in_commands[i].words).out);
    if (command_named("demo"))
        CHECK(!*shell_fails(2, "usage: climg demo", "climg demo").out);
    CHECK_THAT(!*shell("ls").out, "wrong usage left a file behind");
    return 0;
}
