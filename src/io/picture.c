#include "picture.h"

#include <stdlib.h>

void climg_picture_release(climg_picture *picture)
{
    if (!picture)
        return;
    free(picture->pixels);
    *picture = (climg_picture){ 0 };
}

climg_status io_upload(climg_context *context, const climg_picture *picture, climg_image **out)
{
    IO_TRY(climg_image_create_desc(context, picture->desc, out));
    const climg_status status = climg_upload(*out, picture->pixels, 0, picture->bytes);
    if (status != CLIMG_OK) {
        climg_image_release(*out);
        *out = NULL;
    }
    return status;
}

climg_status io_download(const io_subject *subject, const climg_image *src, climg_picture *out)
{
    out->desc = climg_image_desc(src);
    out->bytes = climg_desc_bytes(out->desc);
    out->pixels = calloc(out->bytes, 1); /* a chain may leave the last items of a batch alone */
    climg_status status = CLIMG_ERROR_MEMORY;
    if (out->pixels)
        status = io_from_core(subject, climg_download(src, out->pixels, 0, out->bytes));
    else
        io_record(subject, "out of host memory for %s", io_describe(out->desc).text);
    if (status != CLIMG_OK)
        climg_picture_release(out);
    return status;
}

climg_status io_check_picture(const io_subject *subject, const climg_picture *picture)
{
    const io_call job = { *subject };
    const size_t bytes = climg_desc_bytes(picture->desc);
    IO_REQUIRE_NOT_NULL(&job, picture->pixels);
    IO_REQUIRE(&job, bytes != 0, "%s is not a valid image", io_describe(picture->desc).text);
    IO_REQUIRE(&job, picture->bytes >= bytes, "picture->bytes is %zu, but %s takes %zu",
               picture->bytes, io_describe(picture->desc).text, bytes);
    return CLIMG_OK;
}

climg_status climg_picture_upload(climg_context *context, const climg_picture *picture,
                                  climg_image **out)
{
    const io_call job = { { __func__, NULL } };
    IO_REQUIRE_NOT_NULL(&job, out);
    *out = NULL;
    IO_REQUIRE_NOT_NULL(&job, picture);
    return io_from_core(&job.subject, io_upload(context, picture, out));
}

climg_status climg_picture_download(const climg_image *src, climg_picture *out)
{
    const io_call job = { { __func__, NULL } };
    IO_REQUIRE_NOT_NULL(&job, out);
    *out = (climg_picture){ 0 };
    IO_REQUIRE_NOT_NULL(&job, src);
    return io_download(&job.subject, src, out);
}
