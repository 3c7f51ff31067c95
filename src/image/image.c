/* Making, describing and releasing images. */
#include "image/image.h"

#include "base/error.h"
#include "image/geometry.h"
#include "image/storage_state.h"

#include <stdlib.h>

climg_status image_check_new(const climg_context *context, climg_desc *desc, climg_image **out)
{
    REQUIRE_NOT_NULL(out);
    *out = NULL;
    REQUIRE_NOT_NULL(context);
    return desc_check(desc);
}

climg_status image_new(climg_context *context, image_kind kind, climg_desc desc, climg_image **out)
{
    climg_image *image = calloc(1, sizeof *image);
    if (!image)
        return FAIL_NO_MEMORY();
    atomic_init(&image->references, 1);
    image->context = context_retain(context);
    image->kind = kind;
    image->desc = desc;
    *out = image;
    return CLIMG_OK;
}

climg_status image_of_view(climg_context *context, const view *pixels, climg_image **out)
{
    TRY(image_new(context, IMAGE_STORED, pixels->desc, out));
    (*out)->pixels = *pixels;
    for (int i = 0; i < CLIMG_MAX_PLANES; i++)
        storage_retain(pixels->planes[i].storage);
    return CLIMG_OK;
}

/* Puts all the planes of `pixels` in one new buffer. */
static climg_status allocate(climg_context *context, view pixels, uint64_t bytes, climg_image **out)
{
    storage *memory = NULL;
    TRY(storage_create(context, bytes, &memory));
    for (int i = 0; i < desc_planes(pixels.desc); i++) {
        pixels.planes[i].storage = memory;
        pixels.planes[i].buffer = memory->buffer;
    }
    climg_status status = require_separate_planes(&pixels);
    if (status == CLIMG_OK)
        status = image_of_view(context, &pixels, out);
    storage_release(memory);
    return status;
}

static climg_status create_packed(climg_context *context, climg_desc desc, climg_image **out)
{
    TRY(image_check_new(context, &desc, out));
    return allocate(context, view_packed(desc, NULL), desc_packed_bytes(desc), out);
}

climg_status climg_image_create(climg_context *context, int width, int height, climg_layout layout,
                                climg_type type, climg_image **out)
{
    BEGIN_CALL();
    return create_packed(context, (climg_desc){ width, height, layout, type, 1 }, out);
}

climg_status climg_image_create_desc(climg_context *context, climg_desc desc, climg_image **out)
{
    BEGIN_CALL();
    return create_packed(context, desc, out);
}

climg_status climg_image_create_strided(climg_context *context, climg_desc desc,
                                        const climg_plane *planes, climg_image **out)
{
    BEGIN_CALL();
    TRY(image_check_new(context, &desc, out));
    REQUIRE_NOT_NULL(planes);

    view pixels = { .desc = desc };
    size_t bytes = 0;
    for (int i = 0; i < desc_planes(desc); i++) {
        climg_plane plane = planes[i];
        TRY(plane_resolve_for_device(desc, i, &plane));
        pixels.planes[i] = (plane_view){ NULL, NULL, plane.offset, plane.step, plane.item_step };

        /* The last row gets its padding too, for callers who treat the buffer as whole steps. */
        const size_t padding = plane.step - desc_row_bytes(desc, i);
        const size_t end =
            plane.offset + plane_span(desc, i, plane.step, plane.item_step) + padding;
        bytes = end > bytes ? end : bytes;
    }
    return allocate(context, pixels, bytes, out);
}

static climg_status check_without_memory(const climg_context *context, climg_desc *desc,
                                         climg_image **out)
{
    TRY(image_check_new(context, desc, out));
    if (layout_of(desc->layout)->is_mipi)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "layout is %s, which only a stored image can have; use gray u16",
                    climg_layout_name(desc->layout));
    return CLIMG_OK;
}

static climg_status create_virtual(climg_context *context, climg_desc desc, climg_image **out)
{
    TRY(check_without_memory(context, &desc, out));
    return image_new(context, IMAGE_VIRTUAL, desc, out);
}

climg_status climg_image_virtual(climg_context *context, int width, int height, climg_layout layout,
                                 climg_type type, climg_image **out)
{
    BEGIN_CALL();
    return create_virtual(context, (climg_desc){ width, height, layout, type, 1 }, out);
}

climg_status climg_image_virtual_desc(climg_context *context, climg_desc desc, climg_image **out)
{
    BEGIN_CALL();
    return create_virtual(context, desc, out);
}

static climg_status create_constant(climg_context *context, climg_desc desc, climg_scalar value,
                                    climg_image **out)
{
    TRY(check_without_memory(context, &desc, out));
    TRY(image_new(context, IMAGE_CONSTANT, desc, out));
    (*out)->value = scalar_bits(value, desc.layout, desc.type);
    return CLIMG_OK;
}

climg_status climg_image_constant(climg_context *context, int width, int height,
                                  climg_layout layout, climg_type type, climg_scalar value,
                                  climg_image **out)
{
    BEGIN_CALL();
    return create_constant(context, (climg_desc){ width, height, layout, type, 1 }, value, out);
}

climg_status climg_image_constant_desc(climg_context *context, climg_desc desc, climg_scalar value,
                                       climg_image **out)
{
    BEGIN_CALL();
    return create_constant(context, desc, value, out);
}

climg_image *climg_image_retain(const climg_image *image)
{
    climg_image *shared = (climg_image *)image;
    if (shared)
        atomic_fetch_add(&shared->references, 1);
    return shared;
}

static void destroy(climg_image *image)
{
    if (image->node)
        image->release_node(image->node);
    for (int i = 0; i < CLIMG_MAX_PLANES; i++)
        storage_release(image->pixels.planes[i].storage);
    climg_context_release(image->context);
    free(image);
}

void climg_image_release(climg_image *image)
{
    while (image && atomic_fetch_sub(&image->references, 1) == 1) {
        climg_image *whole = image->whole;
        destroy(image);
        image = whole;
    }
}

climg_desc climg_image_desc(const climg_image *image)
{
    return image ? image->desc : (climg_desc){ 0 };
}

climg_context *climg_image_context(const climg_image *image)
{
    return image ? image->context : NULL;
}

climg_status require_stored(const climg_image *image, const char *name)
{
    REQUIRE(image != NULL, "%s is NULL", name);
    REQUIRE(image->kind == IMAGE_STORED,
            "%s is a %s %s image, which has no memory; use one from climg_image_create", name,
            image->kind == IMAGE_CONSTANT ? "constant" : "virtual", desc_name(image->desc).chars);
    return CLIMG_OK;
}
