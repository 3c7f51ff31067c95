/* A scope owns images, and releases them all with one call. Its constructors return the image, so
   that a temporary is an expression:

       climg_image *gray = climg_scope_virtual(scope, desc);

   The scope holds that handle, so do not release it. climg_image_retain keeps one for longer.
   A scope is for one thread at a time. */
#ifndef CLIMG_SCOPE_H
#define CLIMG_SCOPE_H

#include <climg/image.h>

CLIMG_BEGIN_DECLS

typedef struct climg_scope climg_scope;

CLIMG_CHECKED climg_status climg_scope_create(climg_context *context, climg_scope **out);

/* Releases every image in the scope and forgets any failure. The scope can then serve again. */
CLIMG_API void climg_scope_clear(climg_scope *scope);

/* Releases every image in the scope, and the scope. */
CLIMG_API void climg_scope_release(climg_scope *scope);

/* As climg_image_create_desc, _virtual_desc, _constant_desc, _roi and _items. One that fails
   returns NULL, which every operation refuses. */
CLIMG_API climg_image *climg_scope_stored(climg_scope *scope, climg_desc desc);
CLIMG_API climg_image *climg_scope_virtual(climg_scope *scope, climg_desc desc);
CLIMG_API climg_image *climg_scope_constant(climg_scope *scope, climg_desc desc,
                                            climg_scalar value);
CLIMG_API climg_image *climg_scope_roi(climg_scope *scope, const climg_image *parent,
                                       climg_rect rect);
CLIMG_API climg_image *climg_scope_items(climg_scope *scope, const climg_image *parent, int first,
                                         int count);

/* Takes over a handle made in any other way, and returns it. If that fails, it releases the
   handle and returns NULL. */
CLIMG_API climg_image *climg_scope_adopt(climg_scope *scope, climg_image *image);

/* The first failure of the calls above since the scope was made or cleared. Its message becomes
   climg_last_error() again. */
CLIMG_CHECKED climg_status climg_scope_status(const climg_scope *scope);

CLIMG_END_DECLS

#endif
