/* Whether views share memory. The answer is exact when their steps agree, as for parts of one
   image; otherwise it compares their outlines, and errs towards yes. */
#include "base/error.h"
#include "image/geometry.h"
#include "image/storage_state.h"

/* `count` pieces of `span` bytes each, `step` apart: a plane's items, or an item's rows. */
typedef struct run {
    int64_t count, step, span;
} run;

typedef struct shifts {
    int64_t step, first, last;
} shifts;

static int64_t floor_divide(int64_t value, int64_t divisor)
{
    return value / divisor - (value % divisor < 0);
}

static bool steps_agree(run a, run b)
{
    return a.count == 1 || b.count == 1 || a.step == b.step;
}

/* With b starting `distance` bytes after a, the values of k for which piece i of a meets piece
   i + k of b: those where -b.span < distance + k * step < a.span. */
static shifts meeting_shifts(run a, run b, int64_t distance)
{
    const int64_t step = a.count > 1 ? a.step : b.step;
    const int64_t first = floor_divide(-b.span - distance, step) + 1;
    const int64_t last = floor_divide(a.span - distance - 1, step);
    return (shifts){ .step = step,
                     .first = first > 1 - a.count ? first : 1 - a.count,
                     .last = last < b.count - 1 ? last : b.count - 1 };
}

static bool rows_meet(run a, run b, int64_t distance)
{
    if (!steps_agree(a, b))
        return true;
    const shifts meeting = meeting_shifts(a, b, distance);
    return meeting.first <= meeting.last;
}

static run rows_of(const view *self, int index)
{
    return (run){ .count = desc_rows(self->desc, index),
                  .step = (int64_t)self->planes[index].step,
                  .span = (int64_t)desc_row_bytes(self->desc, index) };
}

static int64_t whole_span(run pieces)
{
    return (pieces.count - 1) * pieces.step + pieces.span;
}

static run items_of(const view *self, int index, run rows)
{
    return (run){ .count = self->desc.count,
                  .step = (int64_t)self->planes[index].item_step,
                  .span = whole_span(rows) };
}

static bool planes_overlap(const view *a, int a_index, const view *b, int b_index)
{
    const plane_view *p = &a->planes[a_index], *q = &b->planes[b_index];
    if (!p->storage || !q->storage || p->storage->address.root != q->storage->address.root)
        return false;

    const int64_t distance =
        (int64_t)(q->storage->address.byte + q->offset - (p->storage->address.byte + p->offset));
    const run a_rows = rows_of(a, a_index), a_items = items_of(a, a_index, a_rows);
    const run b_rows = rows_of(b, b_index), b_items = items_of(b, b_index, b_rows);
    if (distance >= whole_span(a_items) || -distance >= whole_span(b_items))
        return false;
    if (!steps_agree(a_items, b_items))
        return true;

    /* An item meets the outlines of at most two others, unless it is far larger than they are. */
    const shifts meeting = meeting_shifts(a_items, b_items, distance);
    if (meeting.last - meeting.first > 1)
        return true;
    for (int64_t k = meeting.first; k <= meeting.last; k++)
        if (rows_meet(a_rows, b_rows, distance + k * meeting.step))
            return true;
    return false;
}

bool views_overlap(const view *a, const view *b)
{
    const int a_planes = desc_planes(a->desc), b_planes = desc_planes(b->desc);
    for (int i = 0; i < a_planes; i++)
        for (int j = 0; j < b_planes; j++)
            if (planes_overlap(a, i, b, j))
                return true;
    return false;
}

climg_status require_separate_planes(const view *self)
{
    for (int i = 1; i < desc_planes(self->desc); i++)
        for (int j = 0; j < i; j++)
            REQUIRE(!planes_overlap(self, i, self, j),
                    "planes %d and %d of the %s image overlap; check where each starts, and give "
                    "an item_step if items hold all their planes together",
                    j, i, desc_name(self->desc).chars);
    return CLIMG_OK;
}

static bool planes_coincide(const view *a, const view *b, int index)
{
    const plane_view *p = &a->planes[index], *q = &b->planes[index];
    return p->buffer == q->buffer && p->offset == q->offset && p->step == q->step &&
           (a->desc.count == 1 || p->item_step == q->item_step) &&
           desc_row_bytes(a->desc, index) == desc_row_bytes(b->desc, index);
}

bool views_coincide(const view *a, const view *b)
{
    const layout_info *p = layout_of(a->desc.layout), *q = layout_of(b->desc.layout);
    if (a->desc.width != b->desc.width || a->desc.height != b->desc.height ||
        a->desc.count != b->desc.count || p->planes != q->planes || p->shift_x != q->shift_x ||
        p->shift_y != q->shift_y)
        return false;
    for (int i = 0; i < p->planes; i++)
        if (!planes_coincide(a, b, i))
            return false;
    return true;
}
