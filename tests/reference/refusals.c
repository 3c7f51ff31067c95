/* The bad operands that every operation must refuse, by name and without touching dst. */
#include "reference/harness.h"

#include <string.h>

typedef struct operands {
    climg_image *src[MAX_SOURCES], *dst;
} operands;

typedef struct scene {
    const operation *op;
    trial t;
    climg_context *context;
    operands good;
} scene;

static void check_refused(const scene *self, operands bad, const char *fault)
{
    const char *name = self->op->function;
    fixture_mark(self->good.dst);
    const climg_status status = op_call(self->op, &self->t.args, bad.src, bad.dst);
    if (status != CLIMG_ERROR_ARGUMENT && status != CLIMG_ERROR_UNSUPPORTED)
        trial_fail(self->op, &self->t, "%s gave %s", fault, climg_status_name(status));
    else if (strncmp(climg_last_error(), name, strlen(name)) != 0)
        trial_fail(self->op, &self->t, "%s gave the message \"%s\"", fault, climg_last_error());
    check_marked(__FILE__, __LINE__, self->good.dst);
}

static void check_source(const scene *self, int i, climg_image *source, const char *fault)
{
    operands bad = self->good;
    bad.src[i] = source;
    check_refused(self, bad, fault);
}

static void check_destination(const scene *self, climg_image *dst, const char *fault)
{
    operands bad = self->good;
    bad.dst = dst;
    check_refused(self, bad, fault);
}

static void check_sources(const scene *self, int i)
{
    const climg_desc desc = self->t.src[i].desc, dst = self->t.dst.desc;
    check_source(self, i, NULL, "a NULL source");
    if (!layout_is_mipi(desc.layout))
        check_source(self, i, new_virtual(self->context, desc), "a source that was never written");
    check_source(self, i, new_stored(fixture_context(CLIMG_SKELETON_GPU), desc),
                 "a source of another context");
    check_source(self, i, new_stored(self->context, batch_of(dst.count + 2, desc)),
                 "a source with more items than dst");
    if (self->op->size == SIZE_SAME && desc.width == dst.width && desc.height == dst.height) {
        climg_desc larger = desc;
        larger.width += 2;
        larger.height += 2;
        check_source(self, i, new_stored(self->context, larger), "a source of another size");
    }
}

/* An operation none of whose cases changes the type or layout must not accept a change. */
static void check_formats(const scene *self)
{
    const op_case *cases = self->op->cases;
    bool keeps_type = true, keeps_layout = true;
    for (int i = 0; i < op_case_count(self->op); i++)
        if (cases[i].dst.layout) {
            keeps_type = keeps_type && cases[i].dst.type == cases[i].src[0].type;
            keeps_layout = keeps_layout && cases[i].dst.layout == cases[i].src[0].layout;
        }
    climg_desc other_type = self->t.src[0].desc, other_layout = other_type;
    other_type.type = other_type.type == CLIMG_U16 ? CLIMG_U8 : CLIMG_U16;
    other_layout.layout = layout_channels(other_layout.layout) == 4 ? CLIMG_RGB : CLIMG_RGBX;
    if (keeps_type && !layout_is_video(other_type.layout))
        check_source(self, 0, new_stored(self->context, other_type), "a source of another type");
    if (keeps_layout)
        check_source(self, 0, new_stored(self->context, other_layout),
                     "a source of other channels");
}

void check_refusals(const operation *op, const op_case *row)
{
    rng random = rng_named(op->function);
    scene self = { .op = op,
                   .t = trial_draw(op, row, 0, &random),
                   .context = fixture_context(CLIMG_SKELETON_CPU) };
    for (int i = 0; i < op->sources; i++)
        self.good.src[i] = new_noise(self.context, self.t.src[i].desc, &random);
    self.good.dst = new_stored(self.context, self.t.dst.desc);

    check_destination(&self, NULL, "a NULL dst");
    check_destination(&self, constant_like(self.good.dst, 0), "a constant dst");
    for (int i = 0; i < op->sources; i++)
        check_sources(&self, i);
    if (op->sources > 0)
        check_formats(&self);
    trial_free(&self.t);
    fixture_release_images();
}
