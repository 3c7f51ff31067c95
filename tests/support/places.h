/* Where an image's bytes lie in a block of memory, worked out apart from the library. */
#ifndef CLIMG_TESTS_PLACES_H
#define CLIMG_TESTS_PLACES_H

#include "catalog/reference/random.h"
#include "support/check.h"

CLIMG_BEGIN_DECLS

typedef struct placement {
    climg_desc desc;
    climg_plane planes[CLIMG_MAX_PLANES]; /* with explicit steps */
    size_t bytes;                         /* up to the end of the last row */
} placement;

/* Any layout but MIPI's, and any of its types, with a count of 1 to 3. */
climg_desc random_desc(rng *random, int longest_side);

/* A rectangle inside the image that splits no chroma sample. */
climg_rect random_rect(rng *random, climg_desc desc);

placement placement_packed(climg_desc desc);

/* Offsets and steps are multiples of unit, and sometimes packed. */
placement placement_random(rng *random, climg_desc desc, size_t unit);

placement placement_part(const placement *whole, climg_rect rect, int first, int count);

/* Copies the pixels of one placement to another of the same description, and no other bytes. */
void placement_copy(const placement *from, const void *from_block, const placement *to,
                    void *to_block);

void placement_host_planes(const placement *self, void *block, climg_host_plane *planes);

/* A block of the placement's size, for the caller to free. */
unsigned char *placement_noise(rng *random, const placement *self);

/* Downloads the image, and compares it with the pixels placed in block. */
void check_placed_pixels(const climg_image *image, const placement *where, const void *block);

CLIMG_END_DECLS

#endif
