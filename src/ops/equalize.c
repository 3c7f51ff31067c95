/* A histogram, a table from that, and a lookup. */
#include "ops/levels.h"
#include "ops/slots.h"
#include "ops/team.h"

#include <climg/levels.h>

static const stage stage_table = { TEAM_STAGE("equalizing table", "ops/statistics/layers.cl",
                                              "ops/levels/equalize/table.cl") };

static const stage stage_equalize = { .name = "equalize",
                                      .kind = STAGE_GATHER,
                                      .sample = "ops/levels/equalize/sample.cl",
                                      .gpu = { .file = "ops/levels/equalize/gpu.cl" },
                                      .cpu = { .file = "ops/levels/equalize/cpu.cl" },
                                      .shape = SHAPE_POINTWISE };

climg_status climg_equalize(const climg_image *src, climg_image *dst)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    TRY(require_levels(src));
    slot_layers layers;
    climg_status status = count_slots_to_image(src, NULL, NULL, &layers);
    const int channels = layout_of(src->desc.layout)->channels;
    climg_image tables =
        temporary_virtual(src->context, (climg_desc){ layers.params.slots, channels, CLIMG_GRAY,
                                                      src->desc.type, src->desc.count });
    const node_spec make_tables = { .stage = &stage_table,
                                    .inputs = { &layers.image },
                                    WITH_PARAMS(layers.params) };
    if (status == CLIMG_OK)
        status = apply_in_teams(&tables, make_tables, channels);
    if (status == CLIMG_OK)
        status =
            fuse_apply(dst, &(node_spec){ .stage = &stage_equalize, .inputs = { src, &tables } });
    temporary_discard(&layers.image);
    temporary_discard(&tables);
    return status;
}
