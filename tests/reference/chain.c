#include "reference/chain.h"

#include <string.h>

enum { BATCH = 3 };

void chain_start(chain *c, int width, int height, int count)
{
    const climg_layout layouts[] = { CLIMG_GRAY, CLIMG_GRAY, CLIMG_RGB,  CLIMG_RGB,       CLIMG_BGR,
                                     CLIMG_RGBA, CLIMG_BGRA, CLIMG_RGBX, CLIMG_RGB_PLANAR };
    climg_desc desc = { width, height, RNG_PICK(&c->structure, layouts), CLIMG_U8, count };
    if (rng_one_in(&c->structure, 5)) {
        desc.layout = (climg_layout)rng_int(&c->structure, CLIMG_NV12, CLIMG_YUYV);
    } else {
        if (!rng_one_in(&c->structure, 3))
            desc.type = (climg_type)rng_int(&c->structure, CLIMG_U8, CLIMG_F32);
        desc.width += rng_int(&c->numbers, -1, 16);
        desc.height += rng_int(&c->numbers, -1, 4);
    }
    picture pixels = picture_random(desc, PATTERN_NOISE, &c->numbers);
    c->head = new_surrounded(c->context, &pixels, &c->numbers);
    c->live = count;
    picture_free(&pixels);
}

static int trim(chain *c, int length, int block)
{
    return rng_int(&c->numbers, 0, (length - 1) / 4 / block) * block;
}

/* Only at an odd edge may a part end inside a block. */
static int trimmed_end(chain *c, int length, int block)
{
    const int cut = trim(c, length, block);
    return cut ? (length - cut) / block * block : length;
}

void chain_crop(chain *c)
{
    const climg_desc desc = climg_image_desc(c->head);
    const int across = layout_block_width(desc.layout), down = layout_block_height(desc.layout);
    const int x = trim(c, desc.width, across), y = trim(c, desc.height, down);
    const int width = trimmed_end(c, desc.width, across) - x;
    const int height = trimmed_end(c, desc.height, down) - y;
    const int first = rng_int(&c->numbers, 0, c->live - 1);
    c->head = new_roi(new_items(c->head, first, desc.count - first), x, y, width, height);
    c->live -= first;
}

/* Where a case's image is like its first source, it now follows the head. */
static void follow_head(picture *image, pixel_format first, climg_desc head)
{
    climg_desc desc = image->desc;
    desc.layout = desc.layout == first.layout ? head.layout : desc.layout;
    desc.type = desc.type == first.type ? head.type : desc.type;
    *image = picture_described(desc);
}

static void size_result(chain *c, const operation *op, climg_desc *dst)
{
    const climg_desc src = *dst;
    if (op->size == SIZE_ANY) {
        dst->width = rng_int(&c->numbers, (src.width + 2) / 3, src.width * 3 / 2 + 2);
        dst->height = rng_int(&c->numbers, (src.height + 2) / 3, src.height * 3 / 2 + 2);
    } else if (op->size == SIZE_LARGER) {
        dst->width += rng_int(&c->numbers, 0, 38);
        dst->height += rng_int(&c->numbers, 0, 18);
    } else if (op->size == SIZE_TURNED) {
        dst->width = src.height;
        dst->height = src.width;
    }
    dst->count = op->fills_batch ? BATCH : src.count;
}

static bool is_like(const climg_image *image, climg_desc desc)
{
    const climg_desc own = climg_image_desc(image);
    return memcmp(&own, &desc, sizeof desc) == 0;
}

/* An earlier node, the head itself, a constant, or new pixels that are virtual or stored. */
static climg_image *other_source(chain *c, const trial *t, int index)
{
    const picture *pixels = &t->src[index];
    if (rng_one_in(&c->structure, 2) && is_like(c->earlier, pixels->desc))
        return c->earlier;
    if (rng_one_in(&c->structure, 4) && is_like(c->head, pixels->desc))
        return c->head;
    if (rng_one_in(&c->structure, 4))
        return new_constant(c->context, pixels->desc, climg_all(pixels->samples[0]));
    climg_image *stored = new_surrounded(c->context, pixels, &c->numbers);
    if (rng_one_in(&c->structure, 2) || !c->fused)
        return stored;
    climg_image *copy = virtual_like(stored);
    CHECK_OK(climg_copy(stored, copy));
    return copy;
}

static void check_rest_untouched(const chain *c, const picture *before)
{
    picture after = picture_download(c->head);
    const size_t size = picture_size(before);
    for (size_t i = size / (size_t)before->desc.count * (size_t)c->live; i < size; i++)
        CHECK_THAT(after.samples[i] == before->samples[i], "an item past the count was written");
    picture_free(&after);
}

static bool call(chain *c, const operation *op, const trial *t, climg_image *first)
{
    climg_image *src[MAX_SOURCES] = { first };
    for (int i = 1; i < op->sources; i++)
        src[i] = other_source(c, t, i);
    const bool is_stored =
        op_needs_stored_dst(op, &t->args) || !c->fused || (c->steps_left == 1 && c->ends_stored);
    climg_image *dst = is_stored ? new_surrounded(c->context, &t->dst, &c->numbers)
                                 : new_virtual(c->context, t->dst.desc);
    const climg_status status = op_call(op, &t->args, src, dst);
    if (status == CLIMG_ERROR_ARGUMENT || status == CLIMG_ERROR_UNSUPPORTED)
        return false;
    CHECK_OK(status);

    /* An earlier node of another batch may lack items that the head has. */
    c->earlier = op->fills_batch ? NULL : c->head;
    c->head = dst;
    c->live = op->fills_batch ? t->args.count : c->live;
    c->skips_the_rest = op->fills_batch || (c->skips_the_rest && op->sources > 0);
    if (is_stored && c->skips_the_rest)
        check_rest_untouched(c, &t->dst);
    c->skips_the_rest &= !is_stored;
    c->kept_a_border |= t->args.border == CLIMG_BORDER_KEEP;
    c->left_items_out |= c->live < t->dst.desc.count;
    return true;
}

bool chain_apply(chain *c, const operation *op)
{
    if (op->sources == 0 && c->earlier) /* it would throw away the chain so far */
        return false;
    const op_case *row = &op->cases[rng_int(&c->structure, 0, op_case_count(op) - 1)];
    climg_image *first = op->fills_batch ? new_items(c->head, 0, 1) : c->head;
    climg_desc head = climg_image_desc(first);
    if (layout_is_video(row->dst.layout) && head.width > 1 && head.height > 1 &&
        (head.width | head.height) % 2 && !layout_is_video(head.layout))
        first = new_roi(first, 0, 0, head.width &= ~1, head.height &= ~1);

    trial t = op_trial(op, row, head.width, head.height, head.count);
    for (int i = 0; i < op->sources; i++) {
        follow_head(&t.src[i], row->src[0], head);
        t.src[i].desc.count = i > 0 && rng_one_in(&c->numbers, 2) ? 1 : head.count;
    }
    follow_head(&t.dst, op->sources ? row->src[0] : row->dst, head);
    size_result(c, op, &t.dst.desc);
    if (climg_desc_bytes(t.dst.desc) == 0 || (op->sources > 1 && !climg_desc_bytes(t.src[1].desc)))
        return false;

    trial_fill(op, &t, &c->numbers);
    if (op->fills_batch)
        t.args.count = rng_int(&c->numbers, 1, BATCH);

    /* Stored images draw margins, which must not put a fused chain out of step. */
    const rng next = { rng_next(&c->numbers) };
    const bool applied = call(c, op, &t, first);
    c->numbers = next;
    trial_free(&t);
    return applied;
}
