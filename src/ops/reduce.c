#include "ops/reduce.h"

#include "fuse/read.h"
#include "image/geometry.h"
#include "image/transfer.h"

#include <limits.h>

climg_status require_room(const climg_image *src, const char *name, const void *array,
                          size_t length, int each)
{
    REQUIRE_OPERAND(src, src, 0);
    REQUIRE(array, "%s is NULL", name);
    const uint64_t needed = (uint64_t)each * (uint64_t)src->desc.count *
                            (uint64_t)layout_of(src->desc.layout)->channels;
    REQUIRE(length >= needed,
            "length is %zu, but %s needs %llu elements: %d for each channel and item of the %s src",
            length, name, (unsigned long long)needed, each, desc_name(src->desc).chars);
    return CLIMG_OK;
}

climg_status reduce_shape(const climg_image *src, climg_work_shape *out)
{
    TRY(fuse_shape(src->context, SHAPE_REDUCE, out));
    /* As for pointwise chains, no lane of a GPU takes more than a 16-byte word of a channel. */
    const layout_info *layout = layout_of(src->desc.layout);
    const int widest = 16 / type_of(src->desc.type)->size / (layout->channels == 4 ? 4 : 1);
    if (src->context->skeleton != CLIMG_SKELETON_GPU || out->span <= widest)
        return CLIMG_OK;
    /* Much narrower tiles are also taller, or there would be too many totals to join. */
    out->rows *= out->span >= 4 * widest ? 2 : 1;
    out->span = widest;
    return CLIMG_OK;
}

typedef struct grid_read {
    cell_grid *grid;
    transfer copy;
} grid_read;

static climg_status start_read(const view *cells, void *user)
{
    grid_read *self = user;
    const size_t bytes = (size_t)desc_packed_bytes(cells->desc);
    self->grid->items = cells->desc.count;
    TRY(host_view_of_block(cells->desc, self->grid->cells.memory, 0, bytes, &self->copy.host));
    return transfer_start(&self->copy, cells);
}

static climg_status store_and_read(const node_spec *spec, climg_desc desc, cell_grid *grid)
{
    climg_context *context = grid->cells.context;
    climg_image cells = temporary_virtual(context, desc);
    grid_read read = { grid, { .context = context, .direction = TO_HOST } };
    climg_status status = fuse_apply(&cells, spec);
    if (status == CLIMG_OK)
        status = transfer_finish(&read.copy, fuse_read(&cells, start_read, &read));
    temporary_discard(&cells);
    return status;
}

static climg_status store_on_host(const node_spec *spec, climg_desc desc, cell_grid *grid)
{
    cl_mem buffer = NULL;
    TRY(landing_lend(&grid->cells, &buffer));
    TRY(fuse_into_buffer(grid->cells.context, buffer, desc, spec, &grid->items));
    return landing_reclaim(&grid->cells);
}

climg_status reduce_into(const node_spec *spec, cell_grid *grid)
{
    const climg_image *src = spec->inputs[0];
    grid->channels = layout_of(src->desc.layout)->channels;
    const int words = grid->across * grid->channels * (int)(grid->cell_bytes / sizeof(cl_float));
    const climg_desc desc = { words, grid->down, CLIMG_GRAY, CLIMG_F32, src->desc.count };
    TRY(require_fits_in_buffer(src->context, desc_packed_bytes(desc)));
    TRY(landing_take(src->context, (size_t)desc_packed_bytes(desc), &grid->cells));

    /* Atomic additions belong in the device's own memory. */
    const climg_status status = landing_takes_kernels(&grid->cells) && !spec->starts_from_zeros
                                    ? store_on_host(spec, desc, grid)
                                    : store_and_read(spec, desc, grid);
    if (status != CLIMG_OK)
        grid_release(grid);
    return status;
}

void grid_release(cell_grid *grid)
{
    landing_return(&grid->cells);
}

static climg_status try_tiles(const climg_image *src, const stage *reduction, bool adds,
                              size_t cell_bytes, climg_work_shape usual, cell_grid *out)
{
    const bool is_ordered = adds && type_of(src->desc.type)->is_float;
    node_spec spec = { .stage = reduction,
                       .inputs = { src },
                       .options = { is_ordered },
                       .shape = usual,
                       .walk_width = src->desc.width,
                       .walk_height = src->desc.height };
    climg_work_shape *shape = &spec.shape;
    *out = (cell_grid){ .cell_bytes = cell_bytes, .tile_width = TILE_WIDTH };

    if (src->context->skeleton == CLIMG_SKELETON_CPU) {
        shape->span = shape->span < TILE_WIDTH ? TILE_WIDTH : shape->span;
        shape->rows = is_ordered ? TILE_HEIGHT : shape->rows;
        out->tile_width = is_ordered ? TILE_WIDTH : shape->span;
    } else if (is_ordered) {
        *shape = (climg_work_shape){ 1, TILE_HEIGHT, shape->group_width * shape->group_height, 1 };
        spec.walk_width = divide_up(src->desc.width, TILE_WIDTH) * shape->group_width;
    } else {
        out->tile_width = shape->span * shape->group_width;
    }
    out->tile_height = shape->rows * shape->group_height;
    out->across = divide_up(src->desc.width, out->tile_width);
    out->down = divide_up(src->desc.height, out->tile_height);
    return reduce_into(&spec, out);
}

/* A kernel that cannot take the class's group lowers it, and tiles are then laid out afresh. */
climg_status reduce_tiles(const climg_image *src, const stage *reduction, bool adds,
                          size_t cell_bytes, cell_grid *out)
{
    climg_status status = CLIMG_ERROR_LIMIT;
    for (int tried_size = INT_MAX; status == CLIMG_ERROR_LIMIT;) {
        climg_work_shape shape;
        TRY(reduce_shape(src, &shape));
        if (shape.group_width * shape.group_height >= tried_size)
            break;
        tried_size = shape.group_width * shape.group_height;
        status = try_tiles(src, reduction, adds, cell_bytes, shape, out);
    }
    return status;
}

uint64_t whole_total(const cell_grid *grid, int result, size_t term)
{
    const size_t terms = grid->cell_bytes / sizeof(cl_ulong);
    uint64_t sum = 0;
    for (size_t place = 0; place < grid_places(grid); place++) {
        const size_t cell = cell_index(grid, result, place);
        sum += terms == 0 ? ((const cl_uint *)grid->cells.memory)[cell]
                          : ((const cl_ulong *)grid->cells.memory)[cell * terms + term];
    }
    return sum;
}

double real_total(const cell_grid *grid, int result, size_t term)
{
    const size_t terms = grid->cell_bytes / sizeof(float_pair);
    const float_pair *pairs = grid->cells.memory;
    double sum = 0;
    for (size_t place = 0; place < grid_places(grid); place++)
        sum += pair_value(pairs[cell_index(grid, result, place) * terms + term]);
    return sum;
}
