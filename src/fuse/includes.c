#include "fuse/includes.h"

#include "base/error.h"
#include "base/hash.h"
#include "fuse/bodies.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DEPTH = 16, MAX_KNOWN = 64 };

static const char once[] = "#pragma once";

typedef struct expansion {
    text *out;
    int depth, conditions; /* how many files and how many #ifs are open */
    /* Files with #pragma once that the compiler must have read if it gets here. */
    struct {
        uint64_t path_hash;
        int conditions;
    } known[MAX_KNOWN];
    int known_count;
} expansion;

static bool starts_with(const char *line, const char *prefix)
{
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

static void follow_conditions(expansion *self, const char *line)
{
    if (starts_with(line, "#el") || starts_with(line, "#endif"))
        while (self->known_count > 0 &&
               self->known[self->known_count - 1].conditions >= self->conditions)
            self->known_count--;
    self->conditions += starts_with(line, "#if") - starts_with(line, "#endif");
}

static climg_status expand(expansion *self, const char *lines, const char *name);

/* An earlier copy under an #if may have been compiled too, so each has a guard. */
static climg_status expand_once(expansion *self, const char *lines, const char *path)
{
    const uint64_t hash = hash_bytes(0, path, strlen(path));
    for (int i = 0; i < self->known_count; i++)
        if (self->known[i].path_hash == hash)
            return CLIMG_OK;
    if (self->known_count < MAX_KNOWN) {
        self->known[self->known_count].path_hash = hash;
        self->known[self->known_count++].conditions = self->conditions;
    }
    text_printf(self->out, "#ifndef ONCE_%" PRIx64 "\n#define ONCE_%" PRIx64 "\n", hash, hash);
    TRY(expand(self, lines, path));
    text_append(self->out, "#endif\n");
    return CLIMG_OK;
}

static climg_status expand_file(expansion *self, const char *path)
{
    if (self->depth == MAX_DEPTH)
        return FAIL(CLIMG_ERROR_BUILD, "cl/%s includes itself", path);
    text file = { 0 };
    climg_status status = source_append_text(&file, path);
    self->depth++;
    if (status == CLIMG_OK)
        status = (strstr(file.chars, once) ? expand_once : expand)(self, file.chars, path);
    self->depth--;
    text_free(&file);
    return status;
}

static climg_status paste(expansion *self, const char *lines, const char *name)
{
    static const char directive[] = "#include \"";
    text_printf(self->out, "#line 1 \"%s\"\n", name);
    for (int number = 1; *lines; number++) {
        const int length = (int)strcspn(lines, "\n");
        follow_conditions(self, lines);
        if (starts_with(lines, directive)) {
            const char *start = lines + sizeof directive - 1;
            char path[128];
            (void)snprintf(path, sizeof path, "%.*s", (int)strcspn(start, "\"\n"), start);
            TRY(expand_file(self, path));
            text_printf(self->out, "#line %d \"%s\"\n", number + 1, name);
        } else {
            text_printf(self->out, "%.*s\n", starts_with(lines, once) ? 0 : length, lines);
        }
        /* A skipped branch skips its #line too. */
        if (starts_with(lines, "#el") || starts_with(lines, "#endif"))
            text_printf(self->out, "#line %d \"%s\"\n", number + 1, name);
        lines += length + (lines[length] == '\n');
    }
    return text_status(self->out);
}

static climg_status expand(expansion *self, const char *lines, const char *name)
{
    text wrapped = { 0 };
    climg_status status = bodies_wrap(lines, name, &wrapped);
    if (status == CLIMG_OK && wrapped.chars)
        status = paste(self, wrapped.chars, name);
    text_free(&wrapped);
    return status;
}

climg_status includes_expand(const char *lines, const char *name, text *out)
{
    return expand(&(expansion){ .out = out }, lines, name);
}
