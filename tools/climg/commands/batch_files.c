#include "batch_files.h"

#include "catalog/op.h"
#include "files.h"
#include "notice.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

/* "folder/name.extension", with the first length bytes of name. Free it. */
static char *joined(const char *folder, const char *name, size_t length, const char *extension)
{
    const size_t size = strlen(folder) + length + strlen(extension) + sizeof "/.";
    char *path = malloc(size);
    if (path)
        snprintf(path, size, "%s%s%.*s%s%s", folder, folder[strlen(folder) - 1] == '/' ? "" : "/",
                 (int)length, name, *extension ? "." : "", extension);
    return path;
}

static const char *chosen_format(const invocation *call)
{
    const char *format = setting(&call->flags, "format")->text;
    return format && *format == '.' ? format + 1 : format;
}

static char *output_for(const invocation *call, const char *input)
{
    const char *slash = strrchr(input, '/');
    const char *name = slash ? slash + 1 : input;
    const char *own = extension_of(name);
    const char *format = chosen_format(call);
    if (!format)
        format = check_writable_format(name) == SUCCEEDED ? own + 1 : "png";
    return joined(setting(&call->flags, "out")->text, name, strlen(name) - strlen(own), format);
}

static outcome add_file(const invocation *call, batch_files *list, const char *input)
{
    if (list->count == list->capacity) {
        const int capacity = 2 * list->capacity + 16;
        batch_file *files = realloc(list->files, (size_t)capacity * sizeof *files);
        if (!files)
            return failure("out of memory");
        list->files = files;
        list->capacity = capacity;
    }
    batch_file *file = &list->files[list->count++];
    *file = (batch_file){ strdup(input), output_for(call, input) };
    return file->input && file->output ? SUCCEEDED : failure("out of memory");
}

static bool is_named(const invocation *call, const char *folder)
{
    for (int i = 0; i < call->separator; i++)
        if (is_same_file(call->words[i], folder))
            return true;
    return is_same_file(setting(&call->flags, "out")->text, folder);
}

static outcome add_entry(const invocation *call, batch_files *list, const char *path)
{
    if (!is_folder(path))
        return add_file(call, list, path);
    if (!is_named(call, path))
        print_notice("skipping the subfolder %s; name it as an input to take its files", path);
    return SUCCEEDED;
}

static outcome add_folder(const invocation *call, batch_files *list, const char *folder)
{
    DIR *entries = opendir(folder);
    if (!entries)
        return failure("cannot list %s: %s", folder, strerror(errno));
    outcome result = SUCCEEDED;
    for (const struct dirent *entry; result == SUCCEEDED && (entry = readdir(entries));) {
        char *path = joined(folder, entry->d_name, strlen(entry->d_name), "");
        if (!path)
            result = failure("out of memory");
        else if (entry->d_name[0] != '.')
            result = add_entry(call, list, path);
        free(path);
    }
    closedir(entries);
    return result;
}

/* Without this, "climg batch --out small *.jpg gray" would copy the photos unchanged. */
static outcome check_is_no_step(const char *word)
{
    struct stat info;
    const operation *type = NULL;
    if (stat(word, &info) != 0 && step_find(word, &type) == SUCCEEDED)
        return misuse("'%s' is a step, not a file; put -- between the files and the steps", word);
    return SUCCEEDED;
}

/* Case is ignored because many file systems ignore it. */
static int by_output(const void *a, const void *b)
{
    return strcasecmp(((const batch_file *)a)->output, ((const batch_file *)b)->output);
}

static outcome check_outputs(batch_files *list, bool in_place)
{
    if (list->count == 0)
        return failure("there are no files to process");
    qsort(list->files, (size_t)list->count, sizeof *list->files, by_output);
    for (const batch_file *file = list->files; file < list->files + list->count; file++) {
        if (file > list->files && by_output(file - 1, file) == 0)
            return misuse("%s and %s would both be written to %s; rename one, or give them "
                          "separate batches",
                          file[-1].input, file->input, file->output);
        if (!in_place && is_same_file(file->input, file->output))
            return misuse("the result would replace %s; choose another --out, or add --in-place",
                          file->input);
    }
    return SUCCEEDED;
}

static outcome check_format(const char *format)
{
    char name[OPTION_TEXT_SIZE];
    snprintf(name, sizeof name, "*.%s", format);
    if (strchr(format, '/'))
        return misuse("'%s' is not an extension", format);
    return check_writable_format(name);
}

outcome batch_files_gather(const invocation *call, batch_files *out)
{
    *out = (batch_files){ 0 };
    if (call->separator == 0)
        return misuse("no input is given before --");
    if (chosen_format(call))
        TRY(problem_about("--format", check_format(chosen_format(call))));
    for (int i = 0; i < call->separator; i++) {
        const char *word = call->words[i];
        TRY(check_is_no_step(word));
        TRY(is_folder(word) ? add_folder(call, out, word) : add_file(call, out, word));
    }
    return check_outputs(out, setting(&call->flags, "in-place")->given);
}

void batch_files_release(batch_files *list)
{
    for (int i = 0; i < list->count; i++) {
        free(list->files[i].input);
        free(list->files[i].output);
    }
    free(list->files);
}
