#include "support/canvas.h"

#include <climg/memory.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef struct mapping {
    char *start;
    size_t bytes;
} mapping;

static void unmap(void *user)
{
    mapping *self = user;
    munmap(self->start, self->bytes);
    free(self);
}

/* Packed pixels that start or end at an unmapped page, where a stray read is a crash. */
static climg_image *new_fenced(climg_context *context, climg_desc desc, bool at_end)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), bytes = climg_desc_bytes(desc);
    const size_t inside = (bytes + page - 1) / page * page;
    mapping *memory = zeroed(sizeof *memory);
    memory->bytes = inside + 2 * page;
    memory->start = mmap(NULL, memory->bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(memory->start != MAP_FAILED);
    CHECK_INT(mprotect(memory->start + page, inside, PROT_READ | PROT_WRITE), 0);

    climg_image *image;
    char *pixels = memory->start + page + (at_end ? inside - bytes : 0);
    CHECK_OK(climg_image_wrap_host(context, desc, pixels, 0, bytes, unmap, memory, &image));
    return fixture_keep(image);
}

static climg_image *new_strided(climg_context *context, climg_desc desc, rng *random)
{
    climg_plane planes[CLIMG_MAX_PLANES] = { { 0 } };
    const size_t sample = type_bytes(desc.type);
    size_t end = 0;
    for (int p = 0; p < layout_planes(desc.layout); p++) {
        planes[p].offset = end + sample * (size_t)rng_int(random, 0, 17);
        planes[p].step = plane_row_bytes(desc, p) + sample * (size_t)rng_int(random, 0, 17);
        planes[p].item_step =
            planes[p].step * (size_t)plane_rows(desc, p) + sample * (size_t)rng_int(random, 0, 5);
        end = planes[p].offset + planes[p].item_step * (size_t)desc.count;
    }
    climg_image *image;
    CHECK_OK(climg_image_create_strided(context, desc, planes, &image));
    return fixture_keep(image);
}

canvas canvas_new(climg_context *context, climg_desc inside, bool poison, rng *random)
{
    const int across = layout_block_width(inside.layout), down = layout_block_height(inside.layout);
    canvas self = { 0 };
    climg_desc desc = inside;
    int shares_memory;
    CHECK_OK(climg_context_shares_host_memory(context, &shares_memory));
    /* Whole packed rows may take a faster path, where only a fence or the next item can stand
     * guard. */
    const int kind = rng_int(random, 0, 7);
    if (kind < 2 && shares_memory) {
        self.whole = new_fenced(context, desc, kind == 0);
    } else if (kind < 3) {
        desc.count += kind == 2 && desc.width * desc.height < 20000;
        self.whole = new_stored(context, desc);
    } else {
        self.x = across * rng_int(random, 0, 6);
        self.y = down * rng_int(random, 0, 2);
        self.first_item = inside.count > 1 && rng_one_in(random, 2);
        /* A block that is cut short can lie only at the edge. */
        desc.width += self.x + (inside.width % across ? 0 : across * rng_int(random, 1, 6));
        desc.height += self.y + (inside.height % down ? 0 : down * rng_int(random, 0, 1));
        desc.count += self.first_item;
        self.whole = new_strided(context, desc, random);
    }
    self.before = picture_random(desc, PATTERN_NOISE, random);
    if (poison && type_is_float(desc.type))
        for (size_t i = 0; i < picture_size(&self.before); i++)
            self.before.samples[i] = NAN;
    return self;
}

void canvas_free(canvas *self)
{
    picture_free(&self->before);
}

climg_image *canvas_roi(const canvas *self, climg_desc desc, int dx, int dy)
{
    return new_roi(new_items(self->whole, self->first_item, desc.count), self->x + dx, self->y + dy,
                   desc.width, desc.height);
}

static void copy_rows(const canvas *self, const picture *whole, const picture *part, int dx, int dy,
                      bool into_whole)
{
    const size_t bytes = (size_t)part->desc.width * (size_t)part->channels * sizeof(double);
    for (int item = 0; item < part->desc.count; item++)
        for (int y = 0; y < part->desc.height; y++) {
            double *outer =
                picture_at(whole, self->first_item + item, self->x + dx, self->y + dy + y);
            double *inner = picture_at(part, item, 0, y);
            memcpy(into_whole ? outer : inner, into_whole ? inner : outer, bytes);
        }
}

climg_image *canvas_put(canvas *self, const picture *pixels, int dx, int dy)
{
    copy_rows(self, &self->before, pixels, dx, dy, true);
    picture_upload(&self->before, self->whole);
    return canvas_roi(self, pixels->desc, dx, dy);
}

picture canvas_cut(const canvas *self, const picture *whole, climg_desc desc, int dx, int dy)
{
    const picture part = picture_new(desc);
    copy_rows(self, whole, &part, dx, dy, false);
    return part;
}

bool canvas_take(const canvas *self, climg_desc desc, int dx, int dy, picture *out)
{
    picture after = picture_download(self->whole);
    picture old = canvas_cut(self, &self->before, desc, dx, dy);
    *out = canvas_cut(self, &after, desc, dx, dy);
    copy_rows(self, &after, &old, dx, dy, true);
    bool intact = true;
    for (size_t i = 0; i < picture_size(&after) && intact; i++)
        intact = same_sample(after.samples[i], self->before.samples[i]);
    picture_free(&after);
    picture_free(&old);
    return intact;
}

climg_image *new_surrounded(climg_context *context, const picture *pixels, rng *random)
{
    canvas around = canvas_new(context, pixels->desc, true, random);
    climg_image *image = canvas_put(&around, pixels, 0, 0);
    canvas_free(&around);
    return image;
}
