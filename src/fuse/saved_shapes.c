#include "fuse/saved_shapes.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/platform.h"
#include "fuse/stack.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const char first_line[] = "climg-shapes 1\n";

static bool append_folder(text *path)
{
    const char *chosen = platform_variable("CLIMG_TUNING_DIR");
    if (chosen)
        text_append(path, chosen);
    else if (platform_append_config_home(path))
        text_append(path, "/climg");
    return path->length > 0 && !path->out_of_memory;
}

/* The driver's version is left out, so that tuning outlives an update. */
static void append_file_name(const climg_context *context, text *path)
{
    const climg_device_info *device = &context->info;
    const uint64_t platform = hash_bytes(0, device->platform, strlen(device->platform));
    text_printf(path, "/%016" PRIx64 "-%s.shapes",
                hash_bytes(platform, device->name, strlen(device->name)),
                context->skeleton == CLIMG_SKELETON_GPU ? "gpu" : "cpu");
}

static void load_line(const climg_context *context, char *line, shape_table *shapes)
{
    char *rest = strchr(line, ' ');
    if (!rest)
        return;
    *rest++ = '\0';
    int numbers[4];
    for (int i = 0; i < 4; i++) {
        const long number = strtol(rest, &rest, 10);
        numbers[i] = number > 0 && number <= INT_MAX ? (int)number : 0;
    }
    const climg_work_shape shape = { numbers[0], numbers[1], numbers[2], numbers[3] };
    const shape_class which = shape_class_named(line);
    const bool is_whole_line = rest[strspn(rest, " \r")] == '\n';
    if (is_whole_line && which != SHAPE_CLASS_COUNT && !shape_fault(context, shape))
        shapes->of[which] = shape_within_stack(context, shape);
}

void shapes_load(const climg_context *context, shape_table *shapes)
{
    text path = { 0 };
    const bool has_folder = append_folder(&path);
    append_file_name(context, &path);
    FILE *file = has_folder && !path.out_of_memory ? fopen(path.chars, "r") : NULL;
    text_free(&path);
    if (!file)
        return;
    char line[512];
    if (fgets(line, sizeof line, file) && strcspn(line, "\r\n") == strlen(first_line) - 1 &&
        strncmp(line, first_line, strlen(first_line) - 1) == 0)
        while (fgets(line, sizeof line, file))
            load_line(context, line, shapes);
    (void)fclose(file);
}

static bool write_and_close(const climg_context *context, const shape_table *shapes, FILE *file)
{
    const shape_table built_in = shapes_for_device(context);
    (void)fprintf(file, "%s# %s\n", first_line, context->info.name);
    for (int c = 0; c < SHAPE_CLASS_COUNT; c++) {
        const climg_work_shape *shape = &shapes->of[c];
        if (memcmp(shape, &built_in.of[c], sizeof *shape) != 0)
            (void)fprintf(file, "%s %d %d %d %d\n", climg_shape_class(c), shape->span, shape->rows,
                          shape->group_width, shape->group_height);
    }
    const bool written = !ferror(file);
    return fclose(file) == 0 && written;
}

static climg_status save_at(const climg_context *context, const shape_table *shapes, text *path,
                            text *temporary)
{
    if (!append_folder(path))
        return FAIL(CLIMG_ERROR_FILE, "no folder for settings is known; set CLIMG_TUNING_DIR");
    (void)platform_make_private_folder(path->chars);
    append_file_name(context, path);
    TRY(text_status(path));
    text_printf(temporary, "%s.XXXXXX", path->chars);
    TRY(text_status(temporary));

    FILE *file = platform_create_temporary(temporary->chars);
    if (file && write_and_close(context, shapes, file) &&
        platform_replace_file(temporary->chars, path->chars))
        return CLIMG_OK;
    error_record("cannot write %s: %s", path->chars, strerror(errno));
    if (file)
        (void)remove(temporary->chars);
    return CLIMG_ERROR_FILE;
}

climg_status shapes_save(const climg_context *context, const shape_table *shapes)
{
    text path = { 0 }, temporary = { 0 };
    const climg_status status = save_at(context, shapes, &path, &temporary);
    text_free(&path);
    text_free(&temporary);
    return status;
}
