#include "interop/tokens.h"

#include <string.h>

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/* Not isalnum, which follows the locale. */
static bool is_name_part(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' ||
           c == '$' || (unsigned char)c >= 0x80;
}

/* The length of a backslash that joins two lines, or 0. */
static size_t splice_length(const char *at)
{
    return strncmp(at, "\\\n", 2) == 0 ? 2 : strncmp(at, "\\\r\n", 3) == 0 ? 3 : 0;
}

static const char *skip_comment(const char *at)
{
    if (at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end ? end + 2 : at + strlen(at);
    }
    while (*at && *at != '\n')
        at += splice_length(at) ? splice_length(at) : 1;
    return at;
}

static const char *skip_blanks(const char *at, bool *starts_line)
{
    for (;;) {
        if (splice_length(at)) {
            at += splice_length(at);
        } else if (at[0] == '/' && (at[1] == '*' || at[1] == '/')) {
            at = skip_comment(at);
        } else if (*at && strchr(" \t\r\n\v\f", *at)) {
            *starts_line |= *at++ == '\n';
        } else {
            return at;
        }
    }
}

static const char *skip_token(const char *start)
{
    const char *at = start;
    if (*start == '"' || *start == '\'') {
        for (at++; *at && *at != *start && *at != '\n'; at++)
            at += at[0] == '\\' && at[1];
        return *at == *start ? at + 1 : at;
    }
    if (strncmp(start, "->", 2) == 0 || strncmp(start, "--", 2) == 0)
        return start + 2;
    while (is_name_part(*at) || (is_digit(*start) && *at == '.'))
        at++;
    return at == start && *at ? at + 1 : at;
}

static token read_token(const char *from, bool starts_line, int previous_place)
{
    const char *start = skip_blanks(from, &starts_line);
    const int following_place = previous_place ? previous_place + 1 : 0;
    return (token){ .start = start,
                    .length = (size_t)(skip_token(start) - start),
                    .is_name = is_name_part(*start) && !is_digit(*start),
                    .directive_place = starts_line ? *start == '#' : following_place };
}

token token_first(const char *source)
{
    return read_token(source, true, 0);
}

token token_after(token previous)
{
    return read_token(previous.start + previous.length, false, previous.directive_place);
}

bool token_is(token self, const char *spelling)
{
    return strlen(spelling) == self.length && memcmp(self.start, spelling, self.length) == 0;
}

bool token_among(token self, const char *characters)
{
    return self.length == 1 && strchr(characters, *self.start);
}

int tokens_compare(const void *left, const void *right)
{
    const token *a = left, *b = right;
    if (a->length != b->length)
        return a->length < b->length ? -1 : 1;
    return memcmp(a->start, b->start, a->length);
}
