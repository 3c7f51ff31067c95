/* A histogram for each tile, a table from each, and a blend of four lookups. */
#include "image/geometry.h"
#include "ops/gpu_shape.h"
#include "ops/levels.h"
#include "ops/team.h"

#include <climg/levels.h>

#define COUNTER                                                                                    \
    .name = "count tiles", .kind = STAGE_TERMINAL, .file = "ops/levels/clahe/counts.cl",           \
    .options = { "HAS_MASK", "SLOTTING" }, .shape = SHAPE_REDUCE

/* Parts of a tile add to its counts atomically. A native CPU does better with whole tiles. */
static const stage stage_count_parts = { COUNTER,
                                         .gpu = { .file = "ops/levels/clahe/counts_gpu.cl" },
                                         .cpu = { .file = "ops/levels/clahe/counts_shared.cl" } };
static const stage stage_count_tiles = { COUNTER,
                                         .cpu = { .file = "ops/levels/clahe/counts_cpu.cl" } };

static const stage stage_tables = { TEAM_STAGE("tiles' tables", "ops/levels/clahe/params.cl",
                                               "ops/levels/clahe/tables.cl") };

static const stage stage_clahe = { .name = "CLAHE",
                                   .kind = STAGE_GATHER,
                                   .file = "ops/levels/clahe/params.cl",
                                   .sample = "ops/levels/clahe/sample.cl",
                                   .gpu = { .file = "ops/levels/clahe/gpu.cl" },
                                   .cpu = { .file = "ops/levels/clahe/cpu.cl" },
                                   .shape = SHAPE_FILTER };

/* The twin is in cl/ops/levels/clahe/params.cl. */
typedef struct clahe_params {
    cl_int across, down, tile_width, tile_height, part_rows, parts, limit;
    cl_float scale, per_column, per_row;
} clahe_params;

static int level_count(climg_desc desc)
{
    return (int)type_of(desc.type)->highest + 1;
}

/* Unless tiles divide both sides, OpenCV lengthens both: one that they do divide, by a whole pixel
   for each tile. */
static climg_status lay_out(climg_desc desc, double limit, int across, int down, clahe_params *out)
{
    const bool is_padded = desc.width % across != 0 || desc.height % down != 0;
    const int width = desc.width / across + is_padded, height = desc.height / down + is_padded;
    const double area = (double)width * height;
    if (area > INT32_MAX)
        return FAIL(CLIMG_ERROR_LIMIT, "a tile is %dx%d, which is past %d pixels; take more tiles",
                    width, height, INT32_MAX);
    const double most = limit > 0 ? fmax(limit * area / level_count(desc), 1) : area;
    *out = (clahe_params){ across,
                           down,
                           width,
                           height,
                           .part_rows = height,
                           .parts = 1,
                           .limit = (cl_int)fmin(most, area),
                           .scale = (float)(level_count(desc) - 1) / (float)area,
                           .per_column = 1.0F / (float)width,
                           .per_row = 1.0F / (float)height };
    return CLIMG_OK;
}

static climg_status count_tiles(const climg_image *src, clahe_params params, climg_image *counts)
{
    enum { PIXELS_OF_A_GROUP = 16384, PIXELS_OF_A_SHORT_ITEM = 512 };
    climg_work_shape shape;
    TRY(reduce_shape(src, &shape));
    const bool on_gpu = src->context->skeleton == CLIMG_SKELETON_GPU;
    const bool is_shared = on_gpu || has_small_tiles(shape);
    /* Tiles are narrow, so a group is too. */
    shape = shape_overridden(shape, gpu_shape(src, (climg_work_shape){ 0, 1, 8, 32 }));
    shape.rows = 1;
    if (is_shared) {
        const int pixels = on_gpu ? PIXELS_OF_A_GROUP : PIXELS_OF_A_SHORT_ITEM;
        params.part_rows =
            shape.group_height * divide_up(pixels / shape.group_height, 2 * params.tile_width);
        params.parts = divide_up(params.tile_height, params.part_rows);
    }
    return fuse_apply(counts,
                      &(node_spec){ .stage = is_shared ? &stage_count_parts : &stage_count_tiles,
                                    .inputs = { src },
                                    WITH_PARAMS(params),
                                    .shape = shape,
                                    .walk_width = params.across * shape.span * shape.group_width,
                                    .walk_height = params.down * params.parts * shape.group_height,
                                    .starts_from_zeros = is_shared });
}

static climg_status equalize_tiles(const climg_image *src, climg_image *dst, clahe_params params,
                                   climg_image *counts, climg_image *tables)
{
    TRY(require_fits_in_buffer(src->context, desc_packed_bytes(counts->desc)));
    TRY(count_tiles(src, params, counts));
    TRY(apply_in_teams(
        tables, (node_spec){ .stage = &stage_tables, .inputs = { counts }, WITH_PARAMS(params) },
        params.across * params.down));
    return fuse_apply(dst, &(node_spec){ .stage = &stage_clahe,
                                         .inputs = { src, tables },
                                         WITH_PARAMS(params),
                                         .items_to_fill = 1536 });
}

climg_status climg_clahe(const climg_image *src, climg_image *dst, double limit, int tiles_across,
                         int tiles_down)
{
    BEGIN_CALL();
    REQUIRE_OPERAND(src, dst, SAME_SHAPE);
    const climg_desc desc = src->desc;
    if (desc.layout != CLIMG_GRAY)
        return FAIL(CLIMG_ERROR_UNSUPPORTED,
                    "src is %s, but must be gray; put climg_convert_color and a virtual image in "
                    "between (the step `gray`)",
                    desc_name(desc).chars);
    TRY(require_levels(src));
    REQUIRE(limit >= 0, "limit is %g, but must be above 0, or 0 for none", limit);
    REQUIRE(tiles_across >= 1 && tiles_across <= CLIMG_MAX_CLAHE_TILES && tiles_down >= 1 &&
                tiles_down <= CLIMG_MAX_CLAHE_TILES,
            "tiles_across is %d and tiles_down is %d, but both must be from 1 to %d", tiles_across,
            tiles_down, CLIMG_MAX_CLAHE_TILES);
    clahe_params params;
    TRY(lay_out(desc, limit, tiles_across, tiles_down, &params));

    climg_desc rows = { level_count(desc), tiles_across * tiles_down, CLIMG_GRAY, CLIMG_S32,
                        desc.count };
    climg_image counts = temporary_virtual(src->context, rows);
    rows.type = desc.type;
    if (desc.type == CLIMG_U8) {
        rows.width *= 4;
        rows.height = (tiles_across + 1) * (tiles_down + 1);
    }
    climg_image tables = temporary_virtual(src->context, rows);
    const climg_status status = equalize_tiles(src, dst, params, &counts, &tables);
    temporary_discard(&counts);
    temporary_discard(&tables);
    return status;
}
