/* The help as plain text, 80 columns wide. */
#include "help.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { COLUMNS = 80, OPTION_COLUMN = 22 };

typedef enum part { HEADING, PARAGRAPH, ITEM, EXAMPLE } part;

/* Sets each run of items or examples apart, under a title. */
static void begin(part next)
{
    static part previous = HEADING;
    if (next == PARAGRAPH)
        printf("\n");
    else if (next == ITEM && previous != ITEM)
        printf("\nOptions:\n");
    else if (next == EXAMPLE && previous != EXAMPLE)
        printf("\nExample:\n");
    previous = next;
}

/* The cursor is at the column indent already. */
static void print_wrapped(const char *text, int indent)
{
    int column = indent;
    while (*text) {
        const int length = (int)strcspn(text, " ");
        if (column > indent && column + 1 + length > COLUMNS)
            column = printf("\n%*s", indent, "") - 1;
        column += printf("%s%.*s", column > indent ? " " : "", length, text);
        text += length + (text[length] == ' ');
    }
    printf("\n");
}

void print_pair(const char *term, const char *meaning, int column)
{
    const int used = printf("  %s", term);
    if (used + 2 > column)
        printf("\n%*s", column, "");
    else
        printf("%*s", column - used, "");
    print_wrapped(meaning, column);
}

static void heading(const char *usage, const char *summary)
{
    begin(HEADING);
    printf("%s\n\n%c%s.\n", usage, toupper((unsigned char)summary[0]), summary + 1);
}

static void paragraph(const char *text)
{
    begin(PARAGRAPH);
    print_wrapped(text, 0);
}

static void item(const char *term, const char *meaning)
{
    begin(ITEM);
    print_pair(term, meaning, OPTION_COLUMN);
}

static void example(const char *line)
{
    begin(EXAMPLE);
    printf("  %s\n", line);
}

const manual_style terminal_style = { heading, paragraph, item, example };
