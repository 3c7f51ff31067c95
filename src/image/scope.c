/* A list of handles that are released together. */
#include "base/error.h"
#include "runtime/context.h"

#include <climg/scope.h>

#include <stdio.h>
#include <stdlib.h>

struct climg_scope {
    climg_context *context;
    climg_image **images;
    size_t count, capacity;
    climg_status status; /* of the first failure */
    char message[512];
};

climg_status climg_scope_create(climg_context *context, climg_scope **out)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(out);
    *out = NULL;
    REQUIRE_NOT_NULL(context);
    *out = calloc(1, sizeof **out);
    if (!*out)
        return FAIL_NO_MEMORY();
    (*out)->context = context_retain(context);
    return CLIMG_OK;
}

void climg_scope_clear(climg_scope *scope)
{
    if (!scope)
        return;
    while (scope->count > 0)
        climg_image_release(scope->images[--scope->count]);
    scope->status = CLIMG_OK;
}

void climg_scope_release(climg_scope *scope)
{
    if (!scope)
        return;
    climg_scope_clear(scope);
    climg_context_release(scope->context);
    free(scope->images);
    free(scope);
}

static climg_status append(climg_scope *scope, climg_image *image)
{
    REQUIRE_NOT_NULL(scope);
    REQUIRE_NOT_NULL(image);
    if (scope->count == scope->capacity) {
        const size_t capacity = 2 * scope->capacity + 16;
        climg_image **images = realloc(scope->images, capacity * sizeof *images);
        if (!images)
            return FAIL_NO_MEMORY();
        scope->images = images;
        scope->capacity = capacity;
    }
    scope->images[scope->count++] = image;
    return CLIMG_OK;
}

/* `made` is the status of the constructor that has just set *image. */
static climg_image *keep(climg_scope *scope, climg_status made, climg_image *const *image)
{
    const climg_status status = made == CLIMG_OK ? append(scope, *image) : made;
    if (status == CLIMG_OK)
        return *image;
    if (scope && scope->status == CLIMG_OK) {
        scope->status = status;
        snprintf(scope->message, sizeof scope->message, "%s", climg_last_error());
    }
    climg_image_release(*image);
    return NULL;
}

static climg_context *context_of(const climg_scope *scope)
{
    return scope ? scope->context : NULL;
}

climg_image *climg_scope_stored(climg_scope *scope, climg_desc desc)
{
    climg_image *image = NULL;
    return keep(scope, climg_image_create_desc(context_of(scope), desc, &image), &image);
}

climg_image *climg_scope_virtual(climg_scope *scope, climg_desc desc)
{
    climg_image *image = NULL;
    return keep(scope, climg_image_virtual_desc(context_of(scope), desc, &image), &image);
}

climg_image *climg_scope_constant(climg_scope *scope, climg_desc desc, climg_scalar value)
{
    climg_image *image = NULL;
    return keep(scope, climg_image_constant_desc(context_of(scope), desc, value, &image), &image);
}

climg_image *climg_scope_roi(climg_scope *scope, const climg_image *parent, climg_rect rect)
{
    climg_image *image = NULL;
    return keep(scope, climg_image_roi(parent, rect, &image), &image);
}

climg_image *climg_scope_items(climg_scope *scope, const climg_image *parent, int first, int count)
{
    climg_image *image = NULL;
    return keep(scope, climg_image_items(parent, first, count, &image), &image);
}

climg_image *climg_scope_adopt(climg_scope *scope, climg_image *image)
{
    BEGIN_CALL();
    return keep(scope, CLIMG_OK, &image);
}

climg_status climg_scope_status(const climg_scope *scope)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(scope);
    if (scope->status != CLIMG_OK)
        climg_set_last_error(scope->message);
    return scope->status;
}
