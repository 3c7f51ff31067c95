#include "support/places.h"

#include "catalog/reference/picture.h"

#include <stdlib.h>
#include <string.h>

static size_t bytes_across(climg_desc desc, int plane, int pixels)
{
    desc.width = pixels;
    return plane_row_bytes(desc, plane);
}

static size_t rows_down(climg_desc desc, int plane, int pixels)
{
    desc.height = pixels;
    return (size_t)plane_rows(desc, plane);
}

climg_desc random_desc(rng *random, int longest_side)
{
    climg_desc desc = { .layout = (climg_layout)rng_int(random, CLIMG_GRAY, CLIMG_RG) };
    const int bits = layout_bits(desc.layout);
    desc.type = bits > 8 ? CLIMG_U16
                : bits   ? CLIMG_U8
                         : (climg_type)rng_int(random, CLIMG_U8, CLIMG_F32);
    desc.width = rng_int(random, 1, longest_side);
    desc.height = rng_int(random, 1, longest_side);
    desc.count = rng_int(random, 1, 3);
    return desc;
}

/* Whole blocks, of which the last may be cut short. */
static void random_run(rng *random, int length, int block, int *start, int *count)
{
    *start = block * rng_int(random, 0, (length - 1) / block);
    const int room = length - *start, wanted = block * rng_int(random, 1, (room - 1) / block + 1);
    *count = wanted < room ? wanted : room;
}

climg_rect random_rect(rng *random, climg_desc desc)
{
    climg_rect rect;
    random_run(random, desc.width, layout_block_width(desc.layout), &rect.x, &rect.width);
    random_run(random, desc.height, layout_block_height(desc.layout), &rect.y, &rect.height);
    return rect;
}

static size_t row_start(const placement *self, int plane, size_t item, size_t row)
{
    const climg_plane *at = &self->planes[plane];
    return at->offset + item * at->item_step + row * at->step;
}

static size_t gap(rng *random, size_t unit)
{
    return !random || rng_one_in(random, 2) ? 0 : unit * (size_t)rng_int(random, 1, 9);
}

placement placement_random(rng *random, climg_desc desc, size_t unit)
{
    placement self = { .desc = desc };
    const int planes = climg_layout_planes(desc.layout);
    const bool items_hold_planes = !random || rng_one_in(random, 2);
    size_t end = 0;
    for (int i = 0; i < planes; i++) {
        climg_plane *plane = &self.planes[i];
        plane->offset = end + gap(random, unit);
        plane->step = bytes_across(desc, i, desc.width) + gap(random, unit);
        plane->item_step = plane->step * rows_down(desc, i, desc.height) + gap(random, unit);
        end = plane->offset + plane->item_step * (size_t)(items_hold_planes ? 1 : desc.count);
    }
    for (int i = 0; items_hold_planes && i < planes; i++)
        self.planes[i].item_step = end;

    const int last = planes - 1;
    self.bytes =
        row_start(&self, last, (size_t)desc.count - 1, rows_down(desc, last, desc.height) - 1) +
        bytes_across(desc, last, desc.width);
    return self;
}

placement placement_packed(climg_desc desc)
{
    return placement_random(NULL, desc, 1);
}

placement placement_part(const placement *whole, climg_rect rect, int first, int count)
{
    const climg_desc desc = whole->desc;
    placement part = *whole;
    part.desc = (climg_desc){ rect.width, rect.height, desc.layout, desc.type, count };
    for (int i = 0; i < climg_layout_planes(desc.layout); i++)
        part.planes[i].offset = row_start(whole, i, (size_t)first, rows_down(desc, i, rect.y)) +
                                bytes_across(desc, i, rect.x);
    return part;
}

void placement_copy(const placement *from, const void *from_block, const placement *to,
                    void *to_block)
{
    const climg_desc desc = from->desc;
    for (int i = 0; i < climg_layout_planes(desc.layout); i++)
        for (size_t item = 0; item < (size_t)desc.count; item++)
            for (size_t row = 0; row < rows_down(desc, i, desc.height); row++)
                memcpy((char *)to_block + row_start(to, i, item, row),
                       (const char *)from_block + row_start(from, i, item, row),
                       bytes_across(desc, i, desc.width));
}

void placement_host_planes(const placement *self, void *block, climg_host_plane *planes)
{
    for (int i = 0; i < climg_layout_planes(self->desc.layout); i++) {
        const climg_plane *at = &self->planes[i];
        planes[i] = (climg_host_plane){ (char *)block + at->offset, at->step, at->item_step,
                                        self->bytes - at->offset };
    }
}

unsigned char *placement_noise(rng *random, const placement *self)
{
    unsigned char *block = zeroed(self->bytes);
    rng_bytes(random, block, self->bytes);
    return block;
}

void check_placed_pixels(const climg_image *image, const placement *where, const void *block)
{
    const placement packed = placement_packed(where->desc);
    unsigned char *actual = zeroed(packed.bytes), *expected = zeroed(packed.bytes);
    placement_copy(where, block, &packed, expected);
    CHECK_OK(climg_download(image, actual, 0, packed.bytes));
    CHECK_BYTES(actual, expected, packed.bytes);
    free(actual);
    free(expected);
}
