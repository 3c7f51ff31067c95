/* Overlap, against a map of the bytes that each part covers. */
#include "image/image.h"
#include "support/places.h"

#include <stdlib.h>
#include <string.h>

typedef struct part {
    climg_image *image;
    unsigned char *covered; /* 1 for each of its bytes in the whole */
} part;

static part random_part(rng *random, const climg_image *whole, const placement *place)
{
    const climg_rect rect = random_rect(random, place->desc);
    const int first = rng_int(random, 0, place->desc.count - 1);
    const int count = rng_int(random, 1, place->desc.count - first);
    part self = { .covered = zeroed(place->bytes) };
    climg_image *roi = NULL;
    CHECK_OK(climg_image_roi(whole, rect, &roi));
    CHECK_OK(climg_image_items(roi, first, count, &self.image));
    climg_image_release(roi);

    unsigned char *ones = memset(zeroed(place->bytes), 1, place->bytes);
    const placement at = placement_part(place, rect, first, count);
    placement_copy(&at, ones, &at, self.covered);
    free(ones);
    return self;
}

static void check_pair(rng *random, const climg_image *whole, const placement *place)
{
    const part a = random_part(random, whole, place), b = random_part(random, whole, place);
    bool share = false;
    for (size_t i = 0; i < place->bytes; i++)
        share = share || (a.covered[i] && b.covered[i]);
    CHECK_INT(views_overlap(&a.image->pixels, &b.image->pixels), share);
    CHECK_INT(views_coincide(&a.image->pixels, &b.image->pixels),
              memcmp(a.covered, b.covered, place->bytes) == 0);
    climg_image_release(a.image);
    climg_image_release(b.image);
    free(a.covered);
    free(b.covered);
}

static void parts_of_one_image_overlap_exactly_when_they_share_a_byte(void)
{
    climg_context *context = test_context(CLIMG_SKELETON_DEFAULT);
    rng random = rng_named("overlap");
    for (int i = 0; i < 500; i++) {
        const climg_desc desc = random_desc(&random, 8);
        const placement place = placement_random(&random, desc, climg_type_size(desc.type));
        climg_image *whole = NULL;
        CHECK_OK(climg_image_create_strided(context, desc, place.planes, &whole));
        for (int j = 0; j < 40; j++)
            check_pair(&random, whole, &place);
        climg_image_release(whole);
    }
    climg_context_release(context);
}

int main(void)
{
    RUN(parts_of_one_image_overlap_exactly_when_they_share_a_byte);
    return 0;
}
