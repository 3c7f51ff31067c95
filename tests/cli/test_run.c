/* The flags of climg run, and what it does to files. */
#include "pictures.h"

#include <stdio.h>
#include <string.h>

static void check_ends_with(const char *text, const char *end)
{
    CHECK_THAT(strlen(text) >= strlen(end) && strcmp(text + strlen(text) - strlen(end), end) == 0,
               "the output should end with \"%s\":\n%s", end, text);
}

static void explain_counts_the_kernels(void)
{
    const char *steps = "gray resize w=20 invert";
    const char *fused = shell("climg run --explain in.ppm fused.npy %s", steps).out;
    check_ends_with(fused, "\nkernels: 1\n");
    CHECK_CONTAINS(fused, "#line");
    CHECK_CONTAINS(strstr(fused, "plan of kernel 1"), "invert");
    check_ends_with(shell("climg run in.ppm apart.npy %s --unfused --explain", steps).out,
                    "\nkernels: 3\n");
    shell("cmp fused.npy apart.npy");
}

static void a_long_chain_works(void)
{
    shell("climg run in.ppm out.npy $(yes invert | head -n 1001)");
    check_picture("out.npy", u8_image(40, 30, CLIMG_RGB), inverted_noise, 0);
}

static void the_output_may_be_the_input(void)
{
    shell("cp in.ppm 'my phöto.PPM' && climg run 'my phöto.PPM' 'my phöto.PPM' invert");
    check_picture("my phöto.PPM", u8_image(40, 30, CLIMG_RGB), inverted_noise, 0);
}

static void a_failure_keeps_the_old_output(void)
{
    shell("cp in.ppm old.ppm && head -c 100 in.ppm > cut.ppm");
    shell_fails(1, "absent.ppm", "climg run absent.ppm old.ppm");
    shell_fails(1, "cut short", "climg run cut.ppm old.ppm");
    shell_fails(1, "convert type=u8", "climg run in.ppm old.ppm convert type=f32");
    shell_fails(1, "old.ppm", "ulimit -f 1; climg run in.ppm old.ppm");
    shell_fails(1, "1000", "climg run --max-pixels 1000 in.ppm old.ppm");
    shell("cmp in.ppm old.ppm");
}

static void a_replaced_file_keeps_its_access_list(void)
{
    shell("mkdir acl && cp in.ppm acl/own.ppm && cp in.ppm acl/own.raw && cp in.ppm acl/none.ppm");
    if (shell_try("chmod 640 acl/* && setfacl -m u:123:rw,g::- acl/own.*").status != 0) {
        puts("access lists cannot be tried here");
        return;
    }
    shell("setfacl -d -m u:456:rw acl && getfacl acl/* > before.txt");
    shell("climg run in.ppm acl/own.ppm && climg run in.ppm acl/none.ppm");
    shell("printf z | climg run --raw 1x1:gray - acl/own.raw");
    shell("getfacl acl/* | diff before.txt - >&2");
}

static void raw_input_has_a_stated_size(void)
{
    shell("climg run in.ppm frame.raw && climg run --raw=40x30:rgb frame.raw out.npy");
    check_picture("out.npy", u8_image(40, 30, CLIMG_RGB), noise, 0);
    shell("climg run --raw 60x30:gray:u16 frame.raw out.npy");
    CHECK_INT(picture_desc("out.npy").type, CLIMG_U16);
    CHECK_CONTAINS(shell_fails(1, "3600", "climg run --raw 40x31:rgb frame.raw out.npy").err,
                   "3720");
}

static void arrays_keep_their_axes_of_one(void)
{
    shell("climg run in.ppm one.npy crops rects=0,0,8,6 w=8 h=6 filter=nearest");
    shell("head -n 1 one.npy | grep -aF '(1, 6, 8, 3)'");
    shell("climg run one.npy again.npy && cmp one.npy again.npy");
}

static void refusals_name_the_cause_and_no_function(void)
{
    const char *message = shell_fails(1, "singular",
                                      "climg run in.ppm out.npy affine "
                                      "matrix=1,1,0,1,1,0")
                              .err;
    CHECK(!strstr(message, "climg_"));
    shell_fails(2, "BT.601", "climg run in.ppm out.npy color to=gray matrix=709");
}

static void devices_can_be_listed_and_chosen(void)
{
    climg_device_info best = CLIMG_INIT(climg_device_info);
    CHECK_OK(climg_device_get(0, &best));
    const char *listing = shell("climg devices").out;
    CHECK_CONTAINS(listing, best.name);
    CHECK_CONTAINS(listing, "(default)");
    shell("climg run --device %d:%d in.ppm out.npy", best.platform_index, best.device_index);
    shell_fails(1, best.name, "climg run --device absent in.ppm out.npy");
    shell_fails(1, best.name, "CLIMG_DEVICE=absent climg devices");
    shell_fails(1, "OpenCL",
                "mkdir none && unset OCL_ICD_FILENAMES && "
                "OCL_ICD_VENDORS=$PWD/none climg devices");
}

static void quality_sets_the_size_of_a_jpeg(void)
{
    if (climg_save_check(u8_image(1, 1, CLIMG_GRAY), "out.jpg", NULL) != CLIMG_OK) {
        shell_fails(2, "libjpeg", "climg run in.ppm out.jpg");
        return;
    }
    shell("climg run --quality 20 in.ppm low.jpg && climg run --quality 90 in.ppm high.jpg");
    shell("climg run in.ppm usual.jpg && cmp usual.jpg high.jpg");
    shell("test $(wc -c < low.jpg) -lt $(wc -c < high.jpg)");
}

static void numbers_ignore_the_locale(void)
{
    if (shell_try("localedef -i de_DE -f ISO-8859-1 ./de_DE").status != 0) {
        puts("there is no German locale to try");
        return;
    }
    const char *german = "LOCPATH=$PWD LC_ALL=de_DE";
    CHECK_CONTAINS(shell("%s locale decimal_point", german).out, ",");
    shell("%s climg run in.ppm german.npy convert scale=0.5 offset=1.25", german);
    shell("climg run in.ppm plain.npy convert scale=0.5 offset=1.25 && cmp plain.npy german.npy");
    shell_fails(2, "with a point", "%s climg run in.ppm out.npy convert scale=0,5", german);
}

int main(void)
{
    enter_scratch_folder();
    write_noise("in.ppm", 40, 30, CLIMG_RGB);
    RUN(explain_counts_the_kernels);
    RUN(a_long_chain_works);
    RUN(the_output_may_be_the_input);
    RUN(a_failure_keeps_the_old_output);
    RUN(a_replaced_file_keeps_its_access_list);
    RUN(raw_input_has_a_stated_size);
    RUN(arrays_keep_their_axes_of_one);
    RUN(refusals_name_the_cause_and_no_function);
    RUN(devices_can_be_listed_and_chosen);
    RUN(quality_sets_the_size_of_a_jpeg);
    RUN(numbers_ignore_the_locale);
    return 0;
}
