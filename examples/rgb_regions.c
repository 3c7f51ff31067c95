/* Copies, sets, resizes and masks regions of an RGB image of at least 700x700, and saves each
   result in the current folder. */
#include "check.h"

#include <climg/io.h>

static void copy_and_set(climg_scope *scope, const climg_image *photo)
{
    climg_image *region = climg_scope_roi(scope, photo, (climg_rect){ 200, 200, 400, 400 });
    climg_image *square =
        climg_scope_stored(scope, (climg_desc){ 400, 400, CLIMG_RGB, CLIMG_U8, 1 });
    CHECK(climg_scope_status(scope)); /* a small photo has no such region */
    CHECK(climg_copy(region, square));
    CHECK(climg_save(square, "copied.png", NULL));

    climg_image *corner = climg_scope_roi(scope, square, (climg_rect){ 0, 0, 100, 100 });
    CHECK(climg_fill(square, climg_all(110)));
    CHECK(climg_fill(corner, climg_all(255)));
    CHECK(climg_save(square, "set.png", NULL));
}

static void resize(climg_scope *scope, const climg_image *photo)
{
    climg_image *region = climg_scope_roi(scope, photo, (climg_rect){ 200, 200, 500, 500 });
    climg_image *larger =
        climg_scope_stored(scope, (climg_desc){ 600, 600, CLIMG_RGB, CLIMG_U8, 1 });
    CHECK(climg_scope_status(scope));
    CHECK(climg_resize(region, larger, NULL));
    CHECK(climg_save(larger, "resized.png", NULL));
}

static void keep_window(climg_scope *scope, climg_image *photo)
{
    const climg_desc desc = climg_image_desc(photo);
    climg_image *mask =
        climg_scope_stored(scope, (climg_desc){ desc.width, desc.height, CLIMG_GRAY, CLIMG_U8, 1 });
    climg_image *window = climg_scope_roi(scope, mask, (climg_rect){ 200, 200, 400, 400 });
    CHECK(climg_fill(mask, climg_all(0)));
    CHECK(climg_fill(window, climg_all(1)));

    /* A gray operand spreads over the three channels. */
    climg_image *masked = climg_scope_stored(scope, desc);
    CHECK(climg_mul(photo, mask, masked, 0));
    CHECK(climg_save(masked, "masked.png", NULL));

    CHECK(climg_mul(photo, mask, photo, 0));
    CHECK(climg_save(photo, "masked-in-place.png", NULL));
}

int main(int argc, char **argv)
{
    require(argc == 2, "usage: example_rgb_regions IN");

    climg_context *context;
    climg_image *photo;
    CHECK(climg_context_create(NULL, &context));
    CHECK(climg_load(context, argv[1],
                     CLIMG_WITH(climg_load_params, .layout = CLIMG_RGB, .type = CLIMG_U8), &photo));

    climg_scope *scope;
    CHECK(climg_scope_create(context, &scope));
    copy_and_set(scope, photo);
    resize(scope, photo);
    keep_window(scope, photo);

    climg_scope_release(scope);
    climg_image_release(photo);
    climg_context_release(context);
    return 0;
}
