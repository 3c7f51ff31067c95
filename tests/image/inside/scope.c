/* Scopes, and handles with several owners. */
#include "image/image.h"
#include "support/fixture.h"

static const climg_desc gray = { 4, 2, CLIMG_GRAY, CLIMG_U8, 2 };

static int owners_of(const climg_image *image)
{
    return atomic_load(&image->references);
}

static climg_scope *new_scope(climg_context *context)
{
    climg_scope *scope;
    CHECK_OK(climg_scope_create(context, &scope));
    return scope;
}

static void makes_each_kind_of_image(climg_context *context)
{
    climg_scope *scope = new_scope(context);
    climg_image *whole = climg_scope_stored(scope, gray);
    climg_image *link = climg_scope_virtual(scope, gray);
    CHECK_OK(climg_copy(climg_scope_constant(scope, gray, climg_all(7)), link));
    CHECK_OK(climg_copy(link, whole));
    climg_image *last = climg_scope_items(scope, whole, 1, 1);
    CHECK_OK(climg_fill(climg_scope_roi(scope, last, (climg_rect){ 1, 0, 2, 2 }), climg_all(9)));
    CHECK_PIXELS(whole, 7, 7, 7, 7, 7, 7, 7, 7, 7, 9, 9, 7, 7, 9, 9, 7);
    CHECK_OK(climg_scope_status(scope));
    climg_scope_release(scope);
}

static void clearing_releases_all_but_what_is_retained(climg_context *context)
{
    climg_scope *scope = new_scope(context);
    for (int frame = 0; frame < 3; frame++) {
        climg_image *first = climg_scope_stored(scope, gray), *last = NULL;
        for (int i = 0; i < 200; i++)
            last = climg_scope_adopt(scope, climg_image_retain(first));
        CHECK(last == first);
        CHECK_INT(owners_of(first), 201);

        climg_image *kept = climg_image_retain(first);
        climg_scope_clear(scope);
        CHECK_INT(owners_of(kept), 1);
        CHECK_OK(climg_fill(kept, climg_all(frame)));
        CHECK_PIXELS(kept, frame);
        climg_image_release(kept);
    }
    climg_image *kept = climg_image_retain(climg_scope_virtual(scope, gray));
    climg_scope_release(scope);
    CHECK_INT(owners_of(kept), 1);
    climg_image_release(kept);
}

static void remembers_its_first_failure(climg_context *context)
{
    climg_scope *scope = new_scope(context);
    climg_image *whole = climg_scope_stored(scope, gray);
    climg_image *outside = climg_scope_roi(scope, whole, (climg_rect){ 3, 0, 2, 2 });
    CHECK(!outside && !climg_scope_items(scope, whole, 2, 1) && !climg_scope_adopt(scope, NULL));
    CHECK_ERROR(climg_fill(outside, climg_all(0)), CLIMG_ERROR_ARGUMENT, "NULL");
    CHECK_ERROR(climg_scope_status(scope), CLIMG_ERROR_ARGUMENT, "leaves the 4x2 image");
    climg_scope_clear(scope);
    CHECK_OK(climg_scope_status(scope));
    climg_scope_release(scope);
}

static void takes_null(climg_context *context)
{
    climg_scope *scope;
    climg_image *image = new_stored(context, gray);
    CHECK_ERROR(climg_scope_create(NULL, &scope), CLIMG_ERROR_ARGUMENT, "context is NULL");
    CHECK_ERROR(climg_scope_create(context, NULL), CLIMG_ERROR_ARGUMENT, "out is NULL");
    CHECK_ERROR(climg_scope_status(scope), CLIMG_ERROR_ARGUMENT, "scope is NULL");
    CHECK(!climg_scope_virtual(scope, gray) && !climg_image_retain(NULL));
    CHECK(!climg_scope_adopt(scope, climg_image_retain(image)));
    CHECK_INT(owners_of(image), 1);
    climg_scope_clear(scope);
    climg_scope_release(scope);
}

int main(void)
{
    RUN_ON_ONE(makes_each_kind_of_image);
    RUN_ON_ONE(clearing_releases_all_but_what_is_retained);
    RUN_ON_ONE(remembers_its_first_failure);
    RUN_ON_ONE(takes_null);
    return fixture_finish();
}
