/* Every operation either refuses s32 by name, or meets its reference with it. */
#include "reference/harness.h"

#include <stdio.h>
#include <string.h>

static bool has_own_case(const operation *op)
{
    for (int i = 0; i < op_case_count(op); i++)
        if (op->cases[i].src[0].type == CLIMG_S32)
            return true;
    return false;
}

/* One of the operation's cases, with s32 for its type. In a 16-bit one, masks and maps differ from
   the image, and so stay as they are. */
static op_case in_s32(const operation *op)
{
    op_case row = op->cases[0];
    for (int i = op_case_count(op); i-- > 0;) {
        const pixel_format own = op->sources ? op->cases[i].src[0] : op->cases[i].dst;
        if (type_bytes(own.type) == 2 && !layout_bits(own.layout) &&
            !layout_bits(op->cases[i].dst.layout))
            row = op->cases[i];
    }
    const climg_type type = op->sources ? row.src[0].type : row.dst.type;
    for (int i = 0; i < MAX_SOURCES; i++)
        row.src[i].type = row.src[i].type == type ? CLIMG_S32 : row.src[i].type;
    row.dst.type = row.dst.type == type ? CLIMG_S32 : row.dst.type;
    row.selftest = NULL;
    row.also = 0;
    return row;
}

/* A virtual dst builds no kernel. */
static bool is_accepted(const operation *op, const op_case *row)
{
    climg_context *context = fixture_context(CLIMG_SKELETON_CPU);
    rng random = rng_named(op->function);
    trial t = trial_draw(op, row, 0, &random);
    climg_image *src[MAX_SOURCES] = { NULL };
    for (int i = 0; i < op->sources; i++)
        src[i] = new_noise(context, t.src[i].desc, &random);
    climg_image *dst = op_needs_stored_dst(op, &t.args) ? new_stored(context, t.dst.desc)
                                                        : new_virtual(context, t.dst.desc);
    const bool accepted = op_call(op, &t.args, src, dst) == CLIMG_OK;
    if (!accepted && !strstr(climg_last_error(), "s32"))
        trial_fail(op, &t, "s32 gave the message \"%s\"", climg_last_error());
    trial_free(&t);
    fixture_release_images();
    return accepted;
}

static void check(const operation *op, const op_case *row, size_t turn)
{
    char name[96];
    snprintf(name, sizeof name, "%s in s32, filter %d", op->function, row->args.filter);
    /* From 3 on, a position takes stored images alone. */
    if (test_begin(name) && is_accepted(op, row))
        run_case(op, row, 4 + turn % 2, name);
}

int main(void)
{
    for (int i = 0; catalog_at(i); i++) {
        const operation *op = catalog_at(i);
        if (!op->function || op->tally || has_own_case(op))
            continue;
        op_case row = in_s32(op);
        if (layout_bits(row.src[0].layout) || layout_bits(row.dst.layout))
            continue;
        check(op, &row, (size_t)i);
        if (row.args.filter > CLIMG_FILTER_NEAREST) {
            row.args.filter = CLIMG_FILTER_NEAREST;
            row.args.antialias = 0;
            check(op, &row, (size_t)i);
        }
    }
    return fixture_finish();
}
