/* Help, printed from tables of options. */
#ifndef CLIMG_OPTIONS_HELP_H
#define CLIMG_OPTIONS_HELP_H

#include "option.h"

/* How the parts of an entry reach standard output. */
typedef struct manual_style {
    void (*heading)(const char *usage, const char *summary);
    void (*paragraph)(const char *text);
    void (*item)(const char *term, const char *meaning);
    void (*example)(const char *line);
} manual_style;

extern const manual_style terminal_style;

/* A term and its meaning on the terminal, with the meaning from this column on. */
void print_pair(const char *term, const char *meaning, int column);

void describe_options(const manual_style *style, const option *options, bool are_flags);

#endif
