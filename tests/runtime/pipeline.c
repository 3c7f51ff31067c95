#include "runtime/pipeline.h"

#include "base/error.h"
#include "catalog/reference/random.h"
#include "support/check.h"

enum { PHOTO_WIDTH = 70, PHOTO_HEIGHT = 50 };

typedef struct job {
    climg_image *photo, *part, *gray, *small, *gain, *out;
} job;

static climg_status create_images(climg_context *context, int variant, job *self)
{
    const climg_rect part = { 1 + variant % 5, 2, 61, 43 };
    const climg_desc out = { PIPELINE_WIDTH, PIPELINE_HEIGHT, CLIMG_GRAY, CLIMG_U8, 1 };
    TRY(climg_image_create(context, PHOTO_WIDTH, PHOTO_HEIGHT, CLIMG_RGB, CLIMG_U8, &self->photo));
    TRY(climg_image_roi(self->photo, part, &self->part));
    TRY(climg_image_virtual(context, part.width, part.height, CLIMG_GRAY, CLIMG_U8, &self->gray));
    TRY(climg_image_virtual_desc(context, out, &self->small));
    TRY(climg_image_constant_desc(context, out, climg_all(100 + variant), &self->gain));
    return climg_image_create_desc(context, out, &self->out);
}

static climg_status apply_ending(const job *self, int variant)
{
    const double degrees = 12.5 + variant;
    switch (variant % PIPELINE_KINDS) {
    case 0: /* two gathers, with scratch memory between them */
        return climg_rotate(self->small, self->out, degrees, NULL);
    case 1:
        return climg_mul(self->small, self->gain, self->out, 7);
    case 2:
        return climg_invert(self->small, self->out);
    default: /* onto itself */
        TRY(climg_copy(self->small, self->out));
        return climg_rotate(self->out, self->out, degrees, NULL);
    }
}

static climg_status compute(const job *self, int variant, pipeline_result *result)
{
    unsigned char photo[PHOTO_WIDTH * PHOTO_HEIGHT * 3];
    rng_bytes(&(rng){ (uint64_t)variant + 1 }, photo, sizeof photo);
    TRY(climg_upload(self->photo, photo, 0, sizeof photo));
    TRY(climg_convert_color(self->part, self->gray, NULL));
    TRY(climg_resize(self->gray, self->small, NULL));
    TRY(apply_ending(self, variant));
    return climg_download(self->out, result->pixels, 0, sizeof result->pixels);
}

climg_status pipeline_run(climg_context *context, int variant, pipeline_result *result)
{
    job self = { 0 };
    climg_status status = create_images(context, variant, &self);
    if (status == CLIMG_OK)
        status = compute(&self, variant, result);
    climg_image *images[] = { self.photo, self.part, self.gray, self.small, self.gain, self.out };
    for (size_t i = 0; i < COUNT_OF(images); i++)
        climg_image_release(images[i]);
    return status;
}

void pipeline_check(climg_context *context, int variant, const pipeline_result *expected)
{
    pipeline_result result = { { 0 } };
    CHECK_OK(pipeline_run(context, variant, &result));
    CHECK_BYTES(&result, expected, sizeof result);
}
