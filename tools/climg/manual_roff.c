/* The man page. */
#include "manual.h"

#include <ctype.h>
#include <stdio.h>

/* Escapes whatever roff would take for a request, or typeset as another character. */
static void print_line(const char *text)
{
    if (*text == '.')
        printf("\\&");
    for (; *text; text++) {
        switch (*text) {
        case '\\':
            printf("\\e");
            break;
        case '-':
            printf("\\-");
            break;
        case '\'':
            printf("\\(aq");
            break;
        case '^':
            printf("\\(ha");
            break;
        case '|':
            printf("|\\:"); /* a long list of choices may break here */
            break;
        default:
            putchar(*text);
        }
    }
    putchar('\n');
}

static void heading(const char *usage, const char *summary)
{
    printf(".SS\n");
    print_line(usage);
    putchar(toupper((unsigned char)summary[0]));
    char rest[OPTION_TEXT_SIZE];
    snprintf(rest, sizeof rest, "%s.", summary + 1);
    print_line(rest);
}

static void paragraph(const char *text)
{
    printf(".PP\n");
    print_line(text);
}

static void item(const char *term, const char *meaning)
{
    printf(".TP\n.B\n");
    print_line(term);
    print_line(meaning);
}

static void example(const char *line)
{
    printf(".PP\n.RS 4\n$ ");
    print_line(line);
    printf(".RE\n");
}

static const manual_style roff_style = { heading, paragraph, item, example };

static void print_front_matter(void)
{
    printf(".TH CLIMG 1 \"\" \"climg %s\" \"User Commands\"\n.nh\n.ad l\n", climg_version());
    printf(".SH NAME\nclimg \\- image processing on any OpenCL device\n.SH SYNOPSIS\n");
    for (const command *const *c = commands; *c; c++) {
        printf("\\fBclimg %s\\fR ", (*c)->name);
        print_line((*c)->arguments);
        printf(".br\n");
    }
    printf(".B climg \\-\\-version\n.SH DESCRIPTION\n");
    print_line("climg passes images through a list of steps on a GPU or a CPU. The steps are fused "
               "into as few kernels as pays, and every device gives the same bits.");
}

static void print_back_matter(void)
{
    printf(".SH ENVIRONMENT\n");
    item("CLIMG_DEVICE", "The device to use without --device.");
    item("CLIMG_SKELETON", "gpu or cpu: run the kernels shaped for that kind of device.");
    printf(".SH EXIT STATUS\n");
    item("0", "Success.");
    item("1", "A failure, such as a damaged file or a missing device.");
    item("2", "Wrong usage, such as an unknown step or an option out of range.");
    printf(".SH SEE ALSO\n.BR ffmpeg (1),\n.BR clinfo (1)\n");
}

void manual_man_page(void)
{
    print_front_matter();
    printf(".SH COMMANDS\n");
    for (const command *const *c = commands; *c; c++)
        manual_command(&roff_style, *c);
    printf(".SH STEPS\n");
    for (int i = 0; catalog_at(i); i++)
        if (catalog_at(i)->summary)
            manual_step(&roff_style, catalog_at(i));
    print_back_matter();
}
