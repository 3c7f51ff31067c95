#include "ops/forest.h"

#include "image/geometry.h"
#include "ops/reduce.h"

#include <climg/regions.h>

/* As in cl/ops/regions/forest.cl and gpu/tiles.cl. */
enum { WORD_PIXELS = 32, WORD_NODES = 16 };
enum { GPU_TILE_WORDS = 8, GPU_TILE_STRIPS = 32 };

static const stage stage_tiles = { FOREST_STAGE("join in tiles", STAGE_TERMINAL,
                                                "ops/regions/gpu/tiles.cl",
                                                "ops/regions/cpu/tiles.cl"),
                                   .carries_on = true };
static const stage stage_seams = FOREST_PASS("join tiles", "ops/regions/seams.cl");

/* The rows are whole multiples of 64 bytes, so scratch memory does not pad them. */
static climg_desc lay_out(forest_params *p, int count)
{
    while (1 << p->row_shift < p->words * WORD_NODES)
        p->row_shift++;
    const int rows = p->strips << p->is_tall, length = 1 << p->row_shift;
    p->pixels_at = (1 + rows) * length;
    p->seeds_at = p->pixels_at + rows * p->words;
    p->counts_at = p->seeds_at + (p->has_seeds ? rows * p->words : 0);
    return (climg_desc){ length, divide_up(p->counts_at + 1 + rows, length), CLIMG_GRAY, CLIMG_S32,
                         count };
}

climg_status forest_start(forest *self, const climg_image *src, bool are_tall, bool has_seeds)
{
    const climg_desc desc = src->desc;
    if ((int64_t)desc.width * desc.height > CLIMG_MAX_REGION_PIXELS)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "src is %dx%d, but may have at most %d pixels; work on the image in parts",
                    desc.width, desc.height, CLIMG_MAX_REGION_PIXELS);
    climg_work_shape tile;
    TRY(fuse_shape(src->context, SHAPE_REDUCE, &tile));
    const bool on_gpu = src->context->skeleton == CLIMG_SKELETON_GPU;
    forest_params params = { .width = desc.width,
                             .height = desc.height,
                             .words = divide_up(desc.width, WORD_PIXELS),
                             .strips = divide_up(desc.height, 1 + are_tall),
                             .is_tall = are_tall,
                             .tile_words = on_gpu ? GPU_TILE_WORDS : tile.span / WORD_PIXELS,
                             .tile_strips = on_gpu ? GPU_TILE_STRIPS : tile.rows / 2,
                             .has_seeds = has_seeds };
    const climg_desc workspace = lay_out(&params, desc.count);
    TRY(require_fits_in_buffer(src->context, desc_packed_bytes(workspace)));
    *self = (forest){ temporary_virtual(src->context, workspace), params, on_gpu,
                      !on_gpu && has_small_tiles(tile) };
    return CLIMG_OK;
}

node_spec forest_reader(const forest *self, const stage *reader, climg_work_shape on_gpu,
                        climg_work_shape on_cpu)
{
    const size_t largest_group = self->workspace.context->limits.group_size;
    return (node_spec){ .stage = reader,
                        .inputs = { &self->workspace },
                        WITH_PARAMS(self->params),
                        .shape = self->on_gpu ? shape_within(on_gpu, largest_group) : on_cpu };
}

climg_status forest_pass(forest *self, const stage *pass, int across, int down,
                         climg_work_shape on_gpu, climg_work_shape on_cpu)
{
    node_spec spec = forest_reader(self, pass, on_gpu, on_cpu);
    spec.walk_width = across;
    spec.walk_height = down;
    return fuse_apply(&self->workspace, &spec);
}

/* A GPU gives each tile a group. If the kernel needs smaller ones, those left over do nothing. */
static climg_status join_in_tiles(forest *self)
{
    const forest_params *p = &self->params;
    const climg_work_shape tile = { p->tile_words, p->tile_strips, 1, 1 };
    const climg_work_shape group =
        shape_within((climg_work_shape){ 1, 1, GPU_TILE_WORDS * GPU_TILE_STRIPS, 1 },
                     self->workspace.context->limits.group_size);
    if (!self->on_gpu)
        return forest_pass(self, &stage_tiles, p->words, p->strips, group, tile);
    return forest_pass(self, &stage_tiles, divide_up(p->words, tile.span) * group.group_width,
                       divide_up(p->strips, tile.rows), group, tile);
}

/* One tile has no seams, but gets the pass too, so that a larger image builds nothing new. */
static climg_status join_tiles(forest *self)
{
    const forest_params *p = &self->params;
    const int words =
        (p->strips - 1) / p->tile_strips * p->words + (p->words - 1) / p->tile_words * p->strips;
    return forest_pass(self, &stage_seams, words > 0 ? words : 1, 1,
                       (climg_work_shape){ 1, 1, 64, 1 },
                       (climg_work_shape){ self->has_small_tiles ? 4 : 512, 1, 1, 1 });
}

climg_status forest_grow(forest *self, node_spec fill)
{
    const forest_params *p = &self->params;
    fill.params = p;
    fill.params_size = sizeof *p;
    fill.walk_width = self->on_gpu ? p->words * WORD_PIXELS : p->width;
    fill.walk_height = p->strips << p->is_tall;
    TRY(fuse_apply(&self->workspace, &fill));
    TRY(join_in_tiles(self));
    return join_tiles(self);
}
