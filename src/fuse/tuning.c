#include "base/error.h"
#include "fuse/fuser.h"
#include "fuse/saved_shapes.h"
#include "fuse/stack.h"

static climg_status find_class(const char *name, shape_class *out)
{
    REQUIRE_NOT_NULL(name);
    *out = shape_class_named(name);
    REQUIRE(*out != SHAPE_CLASS_COUNT, "\"%s\" is no shape class; climg_shape_class lists them",
            name);
    return CLIMG_OK;
}

climg_status fuse_shape(climg_context *context, shape_class which, climg_work_shape *out)
{
    fuser *self = NULL;
    TRY(fuser_lock(context, &self));
    *out = self->shapes.of[which];
    context_unlock(context);
    return CLIMG_OK;
}

climg_status climg_context_shape(climg_context *context, const char *name, climg_work_shape *shape)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(context);
    REQUIRE_NOT_NULL(shape);
    shape_class which = SHAPE_CLASS_COUNT;
    TRY(find_class(name, &which));
    return fuse_shape(context, which, shape);
}

climg_status climg_context_set_shape(climg_context *context, const char *name,
                                     const climg_work_shape *shape)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(context);
    shape_class which = SHAPE_CLASS_COUNT;
    TRY(find_class(name, &which));
    REQUIRE(!shape || !shape_fault(context, *shape),
            "shape is %dx%d in groups of %dx%d, but this skeleton takes %s", shape->span,
            shape->rows, shape->group_width, shape->group_height, shape_fault(context, *shape));

    fuser *self = NULL;
    TRY(fuser_lock(context, &self));
    self->shapes.of[which] =
        shape ? shape_within_stack(context, *shape) : shapes_for_device(context).of[which];
    context_unlock(context);
    return CLIMG_OK;
}

climg_status climg_context_save_shapes(climg_context *context)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(context);
    fuser *self = NULL;
    TRY(fuser_lock(context, &self));
    const shape_table shapes = self->shapes;
    context_unlock(context);
    return shapes_save(context, &shapes);
}
