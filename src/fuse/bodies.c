#include "fuse/bodies.h"

#include "base/error.h"

#include <string.h>

enum { MAX_NESTING = 8 };

typedef struct line {
    const char *chars;
    int length, indent;
} line;

static line line_at(const char *chars)
{
    return (line){ chars, (int)strcspn(chars, "\n"), (int)strspn(chars, " ") };
}

static line line_after(line self)
{
    return line_at(self.chars + self.length + (self.chars[self.length] == '\n'));
}

static bool starts_with(line self, const char *prefix)
{
    return strncmp(self.chars + self.indent, prefix, strlen(prefix)) == 0;
}

static int last_index(line self, char c)
{
    int index = self.length - 1;
    while (index >= 0 && self.chars[index] != c)
        index--;
    return index;
}

/* A space before the parenthesis tells a loop from a call. */
static bool is_unrolled_loop(line self)
{
    const char *name = self.chars + self.indent;
    const char *after = name + strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZ_");
    const bool unrolls = starts_with(self, "UNROLLED ") || starts_with(self, "UNROLLED_UP_TO ") ||
                         starts_with(self, "EACH_");
    return unrolls && strncmp(after, " (", 2) == 0 && last_index(self, ')') >= 0;
}

static bool ends_loop(line header, line self)
{
    if (last_index(header, '{') > last_index(header, ')'))
        return self.indent == header.indent && starts_with(self, "}");
    return line_after(self).indent <= header.indent;
}

climg_status bodies_wrap(const char *lines, const char *name, text *out)
{
    line loops[MAX_NESTING];
    int depth = 0;
    bool is_inline = false, is_in_macro = false;
    for (line self = line_at(lines); *self.chars; self = line_after(self)) {
        is_inline |= starts_with(self, "INLINE ") && self.indent == 0;
        const bool is_brace = is_inline && strcspn(self.chars, "\r\n") == 1;
        if (!is_in_macro && is_unrolled_loop(self)) {
            if (depth == MAX_NESTING)
                return FAIL(CLIMG_ERROR_BUILD, "%s nests more than %d unrolled loops", name, depth);
            loops[depth++] = self;
            const int close = last_index(self, ')');
            text_printf(out, "%.*s, ({%.*s", close, self.chars, self.length - close - 1,
                        self.chars + close + 1);
        } else if (is_brace && starts_with(self, "{")) {
            text_append(out, "{ KEEPING_CALLS {");
        } else if (is_brace && starts_with(self, "}")) {
            text_append(out, "} }");
            is_inline = false;
        } else {
            text_append_bytes(out, self.chars, (size_t)self.length);
        }
        for (; depth > 0 && ends_loop(loops[depth - 1], self); depth--)
            text_append(out, " }))");
        text_append(out, "\n");
        is_in_macro = last_index(self, '\\') >= 0;
    }
    return text_status(out);
}
