/* The help, the man page and the manual cover every step, and their examples work. */
#include "catalog/op.h"
#include "catalog/steps/pipeline.h"
#include "command.h"

#include "pictures.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *manual_path;

static void each_step(void (*check)(const operation *))
{
    for (int i = 0; catalog_at(i); i++)
        if (catalog_at(i)->summary)
            check(catalog_at(i));
}

static void check_lists_options(const char *help, const option *options, const char *before)
{
    for (int i = 0; i < option_count(options); i++) {
        char term[64];
        snprintf(term, sizeof term, "\n  %s%s", before, options[i].name);
        CHECK_CONTAINS(help, term);
    }
}

static void check_step_help(const operation *type)
{
    const operation *found = NULL;
    CHECK_THAT(step_find(type->name, &found) == SUCCEEDED && found == type,
               "two steps are named %s", type->name);
    const char *help = shell("climg help %s", type->name).out;
    check_lists_options(help, type->options, "");
    CHECK_CONTAINS(help, type->example);
    CHECK_CONTAINS(type->example, type->name);
    shell("grep -q '^  %s\\b' overview.txt && grep -qx '%s' climg.1", type->name, type->name);
}

static void every_step_and_command_has_help(void)
{
    shell("climg help > overview.txt && climg --help | cmp - overview.txt");
    shell("climg help --man | sed 's/\\\\-/-/g' > climg.1");
    each_step(check_step_help);
    for (const command *const *c = commands; *c; c++) {
        check_lists_options(shell("climg help %s", (*c)->name).out, (*c)->flags, "--");
        CHECK_CONTAINS(shell("climg %s --help", (*c)->name).out, (*c)->arguments);
    }
    CHECK_CONTAINS(shell("climg help rotate").out, "(default linear)");
    CHECK_CONTAINS(shell("climg --version").out, climg_version());
    shell_fails(1, "cannot write", "climg help > /dev/full");
}

static void the_man_page_is_valid_roff(void)
{
    if (!has_program("groff"))
        return;
    const shell_result page = shell("climg help --man | groff -man -ww -Tascii -P-cbou");
    CHECK_THAT(!*page.err, "groff warns: %s", page.err);
    CHECK_CONTAINS(page.out, "filter=nearest|linear");
}

/* Each run builds a kernel, so the short tier only parses, and the long one runs one in three. */
static void check_example(const operation *type)
{
    static int seen;
    if (!test_is_exhaustive() && (!test_is_long() || seen++ % 3 != 0)) {
        shell_fails(1, "matches no device", "CLIMG_DEVICE=absent climg run %s", type->example);
        return;
    }
    const shell_result result = shell("climg run %s", type->example);
    if (strstr(type->example, "/dev/null"))
        CHECK_THAT(*result.out, "%s prints nothing", type->name);
}

static void every_example_runs(void)
{
    need_format_of("photo.jpg");
    need_format_of("other.png");
    write_noise("photo.jpg", 640, 480, CLIMG_RGB);
    write_noise("other.png", 640, 480, CLIMG_RGB);
    write_noise("gray.png", 640, 480, CLIMG_GRAY);
    write_noise("mask.png", 640, 480, CLIMG_GRAY);
    write_noise("curve.png", 256, 1, CLIMG_GRAY);
    write_noise("logo.png", 64, 64, CLIMG_RGBA);
    shell("climg run gray.png map_x.npy convert type=f32 && cp map_x.npy map_y.npy");
    each_step(check_example);
}

/* With no device, a command that is well formed gets as far as failing to find one. */
static void the_manual_shows_valid_commands(void)
{
    need_format_of("photo.jpg");
    char *manual = read_file(manual_path, NULL);
    int commands_seen = 0;
    for (char *line = strtok(manual, "\n"); line; line = strtok(NULL, "\n")) {
        const bool is_example = strncmp(line, "climg ", 6) == 0 && strstr(line, "=");
        if (!is_example || strchr(line, '['))
            continue;
        shell_fails(1, "matches no device", "CLIMG_DEVICE=absent %s", line);
        commands_seen++;
    }
    CHECK(commands_seen >= 3);
    free(manual);
}

int main(int argc, char **argv)
{
    CHECK_INT(argc, 2);
    manual_path = argv[1];
    enter_scratch_folder();
    RUN(every_step_and_command_has_help);
    RUN(the_man_page_is_valid_roff);
    RUN(the_manual_shows_valid_commands);
    RUN(every_example_runs);
    return 0;
}
