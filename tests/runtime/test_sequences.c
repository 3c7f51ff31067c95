/* Random calls, valid and not, on a changing set of images. Each must succeed with the right
   pixels, or fail with a message and leave its destination as it was. */
#include "catalog/reference/random.h"
#include "support/check.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SLOTS = 10, LONGEST_SIDE = 6, MOST_BYTES = LONGEST_SIDE * LONGEST_SIDE * 16 };

typedef struct slot {
    climg_image *image;
    bool is_virtual;
} slot;

typedef struct snapshot {
    bool is_readable;
    unsigned char bytes[MOST_BYTES];
} snapshot;

static rng dice;
static climg_context *context, *other_context;
static slot slots[SLOTS];
static int outcomes[CLIMG_ERROR_FORMAT + 1];

static bool succeeded(climg_status status, const char *call)
{
    CHECK_THAT(status == CLIMG_OK || status == CLIMG_ERROR_ARGUMENT ||
                   status == CLIMG_ERROR_LIMIT || status == CLIMG_ERROR_UNSUPPORTED ||
                   status == CLIMG_ERROR_STALE,
               "%s", climg_last_error());
    CHECK_THAT(status == CLIMG_OK || strncmp(climg_last_error(), call, strlen(call)) == 0,
               "%s failed with: %s", call, climg_last_error());
    outcomes[status]++;
    return status == CLIMG_OK;
}

static int sometimes_wild(int sane)
{
    static const int wild[] = { 0, -1, INT_MIN, INT_MAX, CLIMG_MAX_SIDE + 1 };
    return rng_one_in(&dice, 20) ? RNG_PICK(&dice, wild) : sane;
}

static double any_number(void)
{
    static const double wild[] = { (double)NAN, HUGE_VAL, -HUGE_VAL, 1e300, -1e18, 1e-300, 0 };
    return rng_one_in(&dice, 8) ? RNG_PICK(&dice, wild) : rng_real(&dice, -400, 400);
}

static int any_side(void)
{
    return sometimes_wild(rng_one_in(&dice, 2) ? 3 : LONGEST_SIDE);
}

static slot any_slot(void)
{
    return RNG_PICK(&dice, slots);
}

static snapshot take_snapshot(const climg_image *image)
{
    snapshot taken = { 0 };
    taken.is_readable = climg_download(image, taken.bytes, 0, MOST_BYTES) == CLIMG_OK;
    return taken;
}

static void upload_noise(climg_image *image, size_t step, size_t bytes)
{
    unsigned char noise[MOST_BYTES];
    rng_bytes(&dice, noise, sizeof noise);
    (void)succeeded(climg_upload(image, noise, step, bytes), "climg_upload");
}

static void replace_any(climg_status status, slot made)
{
    CHECK(succeeded(status, "climg_image_") == (made.image != NULL));
    if (made.image || rng_one_in(&dice, 10)) {
        slot *old = &RNG_PICK(&dice, slots);
        climg_image_release(old->image);
        *old = made;
    }
}

static void create(void)
{
    climg_desc desc = { .count = sometimes_wild(1) };
    desc.width = any_side();
    desc.height = sometimes_wild(desc.width);
    desc.layout = (climg_layout)sometimes_wild(CLIMG_GRAY);
    desc.type = (climg_type)sometimes_wild(CLIMG_U8);
    const int kind = rng_int(&dice, 0, 4);
    slot made = { .is_virtual = kind == 0 };
    const climg_status status =
        kind == 0   ? climg_image_virtual_desc(context, desc, &made.image)
        : kind == 1 ? climg_image_constant_desc(context, desc, climg_all(any_number()), &made.image)
                    : climg_image_create_desc(context, desc, &made.image);
    if (made.image)
        upload_noise(made.image, 0, MOST_BYTES);
    replace_any(status, made);
}

static void take_part(void)
{
    const slot parent = any_slot();
    climg_rect rect = { .width = sometimes_wild(3), .height = 3 };
    rect.x = sometimes_wild(rng_int(&dice, 0, 3));
    rect.y = sometimes_wild(rng_int(&dice, 0, 3));
    slot part = { .is_virtual = parent.is_virtual };
    const climg_status status =
        rng_one_in(&dice, 4) ? climg_image_items(parent.image, sometimes_wild(0), 1, &part.image)
                             : climg_image_roi(parent.image, rect, &part.image);
    replace_any(status, part);
}

static void upload(void)
{
    static const size_t steps[] = { 0, 0, 1, 7, SIZE_MAX, SIZE_MAX / 2 + 1 };
    const size_t step = RNG_PICK(&dice, steps);
    const size_t bytes = (size_t)rng_int(&dice, 0, 60);
    upload_noise(any_slot().image, step, bytes);
}

static void use_another_context(void)
{
    climg_image *foreign = NULL;
    CHECK_OK(
        climg_image_constant(other_context, 3, 3, CLIMG_GRAY, CLIMG_U8, climg_all(1), &foreign));
    CHECK(!succeeded(climg_copy(foreign, any_slot().image), "climg_copy"));
    climg_image_release(foreign);
    CHECK_OK(climg_context_trim(context));
}

typedef enum operation { COPY, INVERT, MUL, RESIZE, ROTATE } operation;

static bool rotate(const climg_image *src, climg_image *dst)
{
    climg_warp_params params = CLIMG_INIT(climg_warp_params);
    params.filter = (climg_filter)sometimes_wild(CLIMG_FILTER_DEFAULT);
    params.shift_x = any_number();
    params.scale = fabs(any_number());
    return succeeded(climg_rotate(src, dst, any_number(), &params), "climg_rotate");
}

static bool apply(operation which, const climg_image *src, climg_image *dst)
{
    switch (which) {
    case COPY:
        return succeeded(climg_copy(src, dst), "climg_copy");
    case INVERT:
        return succeeded(climg_invert(src, dst), "climg_invert");
    case MUL:
        return succeeded(climg_mul(src, src, dst, rng_one_in(&dice, 8) ? INT_MIN : 8), "climg_mul");
    case RESIZE:
        return succeeded(climg_resize(src, dst, NULL), "climg_resize");
    default:
        return rotate(src, dst);
    }
}

static void check_pointwise(operation which, const snapshot *src, const snapshot *dst, size_t bytes)
{
    for (size_t i = 0; i < bytes; i++) {
        const double v = src->bytes[i];
        CHECK_INT(dst->bytes[i], which == COPY ? v : which == INVERT ? 255 - v : rint(v * v / 256));
    }
}

/* Every new shape of chain is a compilation, so only an exhaustive run records more than
   single inversions. */
static bool is_affordable(operation which, slot src, slot dst)
{
    return !dst.is_virtual || (!src.is_virtual && (which == INVERT || test_is_exhaustive()));
}

static void operate(void)
{
    const operation which = (operation)rng_int(&dice, COPY, ROTATE);
    const slot src = any_slot(), dst = any_slot();
    if (!is_affordable(which, src, dst))
        return;
    const snapshot source = take_snapshot(src.image), before = take_snapshot(dst.image);
    const bool is_done = apply(which, src.image, dst.image);
    const snapshot after = take_snapshot(dst.image);
    if (!is_done) {
        CHECK_BYTES(&after, &before, sizeof before);
        return;
    }
    CHECK(source.is_readable && after.is_readable);
    if (which <= MUL)
        check_pointwise(which, &source, &after, climg_desc_bytes(climg_image_desc(dst.image)));
}

static void run_sequence(climg_skeleton skeleton)
{
    static void (*const actions[])(
        void) = { create,  create,  take_part, upload,  use_another_context,
                  operate, operate, operate,   operate, operate };
    context = test_context(skeleton);
    for (int i = test_is_exhaustive() ? 300000 : 30000; i > 0; i--)
        RNG_PICK(&dice, actions)();
    printf("  %d builds\n", (int)test_counters(context).builds);
    climg_context_release(context);
    for (int i = 0; i < SLOTS; i++)
        climg_image_release(slots[i].image);
    memset(slots, 0, sizeof slots);
}

int main(void)
{
    dice = rng_named("sequences");
    other_context = test_context(CLIMG_SKELETON_DEFAULT);
    run_sequence(CLIMG_SKELETON_DEFAULT);
    if (test_is_long())
        run_sequence(CLIMG_SKELETON_GPU);
    climg_context_release(other_context);
    CHECK(outcomes[CLIMG_OK] > 1000 && outcomes[CLIMG_ERROR_ARGUMENT] > 1000);
    CHECK(outcomes[CLIMG_ERROR_LIMIT] > 0 && outcomes[CLIMG_ERROR_STALE] > 0);
    return 0;
}
