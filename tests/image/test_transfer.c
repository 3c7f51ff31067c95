/* Uploads and downloads move the right bytes and no others. */
#include "support/places.h"

#include <stdlib.h>
#include <string.h>

static climg_context *context;

static void check_download(rng *random, const climg_image *image, const placement *place,
                           const void *block, bool is_async)
{
    const placement host = placement_random(random, place->desc, 1);
    unsigned char *actual = placement_noise(random, &host);
    unsigned char *expected = memcpy(zeroed(host.bytes), actual, host.bytes);
    placement_copy(place, block, &host, expected);

    climg_host_plane planes[CLIMG_MAX_PLANES];
    climg_event *done = NULL;
    placement_host_planes(&host, actual, planes);
    CHECK_OK(is_async ? climg_download_planes_async(image, planes, &done)
                      : climg_download_planes(image, planes));
    CHECK_OK(climg_event_wait(done));
    CHECK_BYTES(actual, expected, host.bytes);
    climg_event_release(done);
    free(actual);
    free(expected);
}

/* Uploads to a random part of the image, and does the same to its model on the host. */
static void check_part(rng *random, const climg_image *whole, const placement *place, void *model)
{
    const climg_rect rect = random_rect(random, place->desc);
    const int first = rng_int(random, 0, place->desc.count - 1);
    const int count = rng_int(random, 1, place->desc.count - first);
    const placement at = placement_part(place, rect, first, count);
    climg_image *items = NULL, *part = NULL;
    CHECK_OK(climg_image_items(whole, first, count, &items));
    CHECK_OK(climg_image_roi(items, rect, &part));

    const placement host = placement_random(random, at.desc, 1);
    unsigned char *pixels = placement_noise(random, &host);
    climg_host_plane planes[CLIMG_MAX_PLANES];
    placement_host_planes(&host, pixels, planes);
    CHECK_OK(rng_one_in(random, 2) ? climg_upload_planes_async(part, planes, NULL)
                                   : climg_upload_planes(part, planes));
    placement_copy(&host, pixels, &at, model);

    check_download(random, part, &at, model, rng_one_in(random, 2));
    check_placed_pixels(whole, place, model);
    free(pixels);
    climg_image_release(items);
    climg_image_release(part);
}

static void any_part_of_any_image_makes_the_round_trip(void)
{
    rng random = rng_named("transfer");
    for (int i = 0; i < 300; i++) {
        const climg_desc desc = random_desc(&random, 12);
        const placement device = placement_random(&random, desc, climg_type_size(desc.type));
        climg_image *image = NULL;
        CHECK_OK(i % 2 ? climg_image_create_desc(context, desc, &image)
                       : climg_image_create_strided(context, desc, device.planes, &image));

        const placement packed = placement_packed(desc);
        unsigned char *model = placement_noise(&random, &packed);
        CHECK_INT(climg_desc_bytes(desc), packed.bytes);
        CHECK_OK(climg_upload(image, model, 0, packed.bytes));
        check_download(&random, image, &packed, model, false);
        check_part(&random, image, &packed, model);
        check_part(&random, image, &packed, model);
        free(model);
        climg_image_release(image);
    }
}

static void chroma_rows_of_i420_take_half_the_step(void)
{
    const unsigned char padded[] = { 1, 2, 3, 4, 0, 0, 5, 6, 7, 8, 0, 0, 9, 10, 0, 11, 12 };
    const unsigned char packed[] = { 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12 };
    unsigned char actual[sizeof packed];
    climg_image *image = NULL;
    CHECK_OK(climg_image_create(context, 4, 2, CLIMG_I420, CLIMG_U8, &image));
    CHECK_OK(climg_upload(image, padded, 6, sizeof padded));
    CHECK_OK(climg_download(image, actual, 0, sizeof actual));
    CHECK_BYTES(actual, packed, sizeof packed);
    CHECK_ERROR(climg_upload(image, padded, 5, sizeof padded), CLIMG_ERROR_ARGUMENT, "is odd");
    climg_image_release(image);
}

static void bad_transfers_are_refused_and_change_nothing(void)
{
    const unsigned char before[] = { 1, 2, 3, 4, 5, 6 };
    unsigned char bytes[sizeof before] = { 0 };
    climg_image *image = NULL;
    CHECK_OK(climg_image_create(context, 3, 2, CLIMG_GRAY, CLIMG_U8, &image));
    CHECK_OK(climg_upload(image, before, 0, 6));

    CHECK_ERROR(climg_upload(NULL, bytes, 0, 6), CLIMG_ERROR_ARGUMENT, "climg_upload: dst is NULL");
    CHECK_ERROR(climg_upload(image, NULL, 0, 6), CLIMG_ERROR_ARGUMENT, "pixels is NULL");
    CHECK_ERROR(climg_upload(image, bytes, 0, 5), CLIMG_ERROR_ARGUMENT, "needs 6");
    CHECK_ERROR(climg_upload(image, bytes, 4, 6), CLIMG_ERROR_ARGUMENT, "needs 7");
    CHECK_ERROR(climg_upload(image, bytes, 2, 6), CLIMG_ERROR_ARGUMENT, "step 2 is less than");
    CHECK_ERROR(climg_upload(image, bytes, (size_t)-3, 6), CLIMG_ERROR_LIMIT, "beyond any address");
    CHECK_ERROR(climg_upload_planes(image, NULL), CLIMG_ERROR_ARGUMENT, "planes is NULL");
    CHECK_ERROR(climg_download(NULL, bytes, 0, 6), CLIMG_ERROR_ARGUMENT, "src is NULL");
    CHECK_ERROR(climg_download(image, bytes, 0, 5), CLIMG_ERROR_ARGUMENT, "needs 6");
    CHECK_ERROR(climg_download_planes(image, &(climg_host_plane){ bytes, .bytes = 5 }),
                CLIMG_ERROR_ARGUMENT, "planes[0].bytes is 5");

    climg_event *done = (climg_event *)image;
    CHECK_ERROR(climg_upload_async(image, bytes, 0, 5, &done), CLIMG_ERROR_ARGUMENT, "needs 6");
    CHECK(done == NULL);
    CHECK_OK(climg_download(image, bytes, 0, 6));
    CHECK_BYTES(bytes, before, 6);
    climg_image_release(image);
}

static void only_stored_images_take_uploads(void)
{
    const unsigned char pixel = 0;
    climg_image *constant = NULL, *unstored = NULL;
    CHECK_OK(climg_image_constant(context, 1, 1, CLIMG_GRAY, CLIMG_U8, climg_all(1), &constant));
    CHECK_OK(climg_image_virtual(context, 1, 1, CLIMG_GRAY, CLIMG_U8, &unstored));
    CHECK_ERROR(climg_upload(constant, &pixel, 0, 1), CLIMG_ERROR_ARGUMENT, "dst is a constant");
    CHECK_ERROR(climg_upload(unstored, &pixel, 0, 1), CLIMG_ERROR_ARGUMENT, "dst is a virtual");
    climg_image_release(constant);
    climg_image_release(unstored);
}

int main(void)
{
    context = test_context(CLIMG_SKELETON_DEFAULT);
    RUN(any_part_of_any_image_makes_the_round_trip);
    RUN(chroma_rows_of_i420_take_half_the_step);
    RUN(bad_transfers_are_refused_and_change_nothing);
    RUN(only_stored_images_take_uploads);
    climg_context_release(context);
    return 0;
}
