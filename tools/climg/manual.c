/* What the entry for a command or a step says, in any style. */
#include "manual.h"

#include <stdio.h>
#include <string.h>

enum { LINE_SIZE = 1024, SUMMARY_COLUMN = 15 };

static void each_line(const char *text, void (*print)(const char *))
{
    while (text && *text) {
        char line[LINE_SIZE];
        const size_t length = strcspn(text, "\n");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        print(line);
        text += length + (text[length] == '\n');
    }
}

void manual_command(const manual_style *style, const command *c)
{
    char usage[LINE_SIZE];
    snprintf(usage, sizeof usage, "climg %s%s%s", c->name, *c->arguments ? " " : "", c->arguments);
    style->heading(usage, c->summary);
    each_line(c->details, style->paragraph);
    if (c->options)
        describe_options(style, c->options, false);
    describe_options(style, c->flags, true);
    each_line(c->examples, style->example);
}

void manual_step(const manual_style *style, const operation *type)
{
    char example[LINE_SIZE];
    snprintf(example, sizeof example, "climg run %s", type->example);
    style->heading(type->name, type->summary);
    describe_options(style, type->options, false);
    style->example(example);
}

void manual_overview(void)
{
    printf("climg: image processing on any OpenCL device\n\nUsage:\n");
    for (const command *const *c = commands; *c; c++)
        printf("  climg %s%s%s\n", (*c)->name, *(*c)->arguments ? " " : "", (*c)->arguments);
    printf("  climg --version\n\nCommands:\n");
    for (const command *const *c = commands; *c; c++)
        print_pair((*c)->name, (*c)->summary, SUMMARY_COLUMN);

    const char *title = "";
    for (int i = 0; catalog_at(i); i++) {
        if (strcmp(title, catalog_title(i)) != 0)
            printf("\n%s steps:\n", title = catalog_title(i));
        if (catalog_at(i)->summary)
            print_pair(catalog_at(i)->name, catalog_at(i)->summary, SUMMARY_COLUMN);
    }
    terminal_style.example(
        "climg run photo.jpg out.png crop x=100 y=50 w=320 h=240 gray rotate angle=45");
    terminal_style.paragraph(
        "'climg help NAME' gives the options of a step or a command, and an example.");
}
