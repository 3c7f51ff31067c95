#include "pictures.h"

#include <stdio.h>

enum { FILES = 24 };

/* Neighbours differ in size and layout, so that no image can serve two files by mistake. */
static climg_desc desc_of(int file)
{
    return u8_image(20 + file, 40 - file, file % 2 ? CLIMG_RGB : CLIMG_GRAY);
}

static const char *path_of(const char *folder, int file, const char *extension)
{
    static char path[64];
    snprintf(path, sizeof path, "%s/shot %d.%s", folder, file, extension);
    return path;
}

static void check_all_inverted(const char *folder, const char *extension)
{
    for (int i = 0; i < FILES; i++)
        check_picture(path_of(folder, i, extension), desc_of(i), inverted_noise, 0);
}

static void each_file_gets_its_own_result(void)
{
    const shell_result result = shell("climg batch --jobs 5 --out a/b in -- invert");
    CHECK_THAT(!*result.out && !*result.err, "a batch in a pipe should be silent");
    check_all_inverted("a/b", "pnm");
    shell("climg batch --jobs 1 --format .npy --out c/ in/* -- invert");
    check_all_inverted("c", "npy");
}

static void bad_files_are_reported_and_the_rest_go_on(void)
{
    shell("head -c 50 'in/shot 1.pnm' > cut.pnm");
    const char *errors = shell_fails(1, "2 of 26 files failed",
                                     "climg batch --out d cut.pnm absent.pnm in -- invert")
                             .err;
    CHECK_CONTAINS(errors, "cut.pnm: the PNM file is cut short");
    CHECK_CONTAINS(errors, "absent.pnm: cannot open");
    CHECK(!file_exists("d/cut.pnm"));
    check_all_inverted("d", "pnm");

    shell_fails(1, "10 of 24 files failed", "climg batch --out e in -- crop w=30");
    CHECK(file_exists("e/shot 10.pnm") && !file_exists("e/shot 9.pnm"));
}

static void two_inputs_never_share_an_output(void)
{
    shell("mkdir twin && cp 'in/shot 1.pnm' twin && cp 'in/shot 2.pnm' 'twin/Shot 2.pgm'");
    shell_fails(2, "both be written to f/shot 1.pnm", "climg batch --out f in 'twin/shot 1.pnm'");
    shell_fails(2, "both be written", "climg batch --out f --format npy in 'twin/Shot 2.pgm'");
    CHECK(!file_exists("f"));
}

static void inputs_are_replaced_only_on_request(void)
{
    shell("cp -r in g && ln -s g alias");
    shell_fails(2, "--in-place", "climg batch --out alias g -- invert");
    shell("climg batch --in-place --out g g -- invert");
    check_all_inverted("g", "pnm");
}

static void printed_results_name_their_file(void)
{
    CHECK_CONTAINS(shell("climg batch --out h 'in/shot 1.pnm' -- letterbox w=42 h=99 print=1").out,
                   "in/shot 1.pnm: letterbox: x=0 y=10");
}

static void results_that_cannot_be_printed_end_the_batch(void)
{
    const char *errors =
        shell_fails(1, "standard output: No space left",
                    "climg batch --jobs 1 --out j in -- letterbox w=42 h=99 print=1 > /dev/full")
            .err;
    CHECK_CONTAINS(errors, "stopped after 1 of 24 files");
}

static void a_subfolder_is_mentioned(void)
{
    shell("mkdir -p tree/branch tree/out && cp 'in/shot 1.pnm' tree");
    CHECK_CONTAINS(shell("climg batch --out tree/out tree").err, "subfolder tree/branch;");
    CHECK(!*shell("climg batch --out tree/out tree tree/branch").err);
}

static void a_terminal_gets_a_progress_bar(void)
{
    if (shell_try("script -qec true /dev/null").status != 0)
        return; /* no terminal can be made here */
    const char *screen = shell("script -qec 'climg batch --out i in -- invert' /dev/null").out;
    CHECK_CONTAINS(screen, "#                    ] 12/24");
    CHECK_CONTAINS(screen, "#] 24/24");
}

int main(void)
{
    enter_scratch_folder();
    shell("mkdir -p in/.folder && touch in/.hidden");
    for (int i = 0; i < FILES; i++)
        write_noise(path_of("in", i, "pnm"), desc_of(i).width, desc_of(i).height,
                    desc_of(i).layout);
    RUN(each_file_gets_its_own_result);
    RUN(bad_files_are_reported_and_the_rest_go_on);
    RUN(two_inputs_never_share_an_output);
    RUN(inputs_are_replaced_only_on_request);
    RUN(printed_results_name_their_file);
    RUN(results_that_cannot_be_printed_end_the_batch);
    RUN(a_subfolder_is_mentioned);
    RUN(a_terminal_gets_a_progress_bar);
    return 0;
}
