#include "ops/strips.h"

#include "base/error.h"
#include "fuse/apply.h"

#include <stdlib.h>
#include <string.h>

/* On a GPU a tile's rows start up to SKEW bytes early, to be aligned. */
enum { TILE_BYTES = 256, TILE_ROWS = 64, UNIT = 16, SKEW = UNIT - 1, LARGEST_TABLE = 1 << 28 };

static const stage stage_boxes = { .name = "boxes",
                                   .kind = STAGE_TERMINAL,
                                   .gpu = { .file = "ops/boxes/gpu.cl" },
                                   .cpu = { .file = "ops/boxes/cpu.cl" },
                                   .shape = SHAPE_POINTWISE };

typedef struct table_tile {
    cl_int left, top, plane, period;
    cl_uint first, end;
} table_tile;

typedef struct table_strip {
    cl_int left, top, right, bottom;
    cl_uint pattern;
} table_strip;

/* A tile of the image, whether or not anything is painted on it. */
typedef struct bin {
    size_t first_seen; /* this strip hides all earlier ones */
    size_t count;
    table_tile *tile;
} bin;

typedef struct grid {
    climg_desc desc;
    bin *bins;
    size_t across, down;   /* in each plane */
    size_t tiles, entries; /* the bins that are not empty, and the sum of their counts */
} grid;

int strip_period(climg_desc desc, int plane)
{
    return layout_of(desc.layout)->plane[plane].samples * type_of(desc.type)->size;
}

static climg_status grid_create(climg_desc desc, grid *out)
{
    size_t widest = 0;
    for (int p = 0; p < layout_of(desc.layout)->planes; p++)
        widest = desc_row_bytes(desc, p) > widest ? desc_row_bytes(desc, p) : widest;
    *out = (grid){ .desc = desc,
                   .across = (widest + SKEW - 1) / TILE_BYTES + 1,
                   .down = (size_t)(desc.height - 1) / TILE_ROWS + 1 };
    out->bins =
        calloc(out->across * out->down * (size_t)layout_of(desc.layout)->planes, sizeof(bin));
    return out->bins ? CLIMG_OK : FAIL_NO_MEMORY();
}

static bin *bin_at(const grid *self, int plane, int x, int y)
{
    const size_t row = (size_t)plane * self->down + (size_t)y / TILE_ROWS;
    return &self->bins[row * self->across + (size_t)x / TILE_BYTES];
}

/* Declares x and y, which become the corner of each tile that the strip touches. */
#define EACH_TILE(of)                                                                              \
    for (int y = (of)->top / TILE_ROWS * TILE_ROWS; y < (of)->bottom; y += TILE_ROWS)              \
        for (int x = (of)->left / TILE_BYTES * TILE_BYTES; x < (of)->right + SKEW; x += TILE_BYTES)

static void count_strip(grid *self, const strip *own, size_t index)
{
    EACH_TILE (own) {
        bin *into = bin_at(self, own->plane, x, y);
        self->tiles += into->count == 0;
        if (own->left <= x - SKEW && own->right >= x + TILE_BYTES && own->top <= y &&
            own->bottom >= y + TILE_ROWS) {
            self->entries -= into->count;
            *into = (bin){ .first_seen = index };
        }
        into->count++;
        self->entries++;
    }
}

/* Where each part of the table starts, after the tiles. */
typedef struct table_plan {
    size_t list, strips, patterns, size;
} table_plan;

static void write_table(const grid *self, const strip_list *list, table_plan plan,
                        unsigned char *table)
{
    table_tile *next_tile = (table_tile *)table;
    cl_uint next_entry = (cl_uint)plan.list;
    for (size_t i = 0; i < list->count; i++) {
        const strip *own = &list->strips[i];
        const cl_uint place = (cl_uint)(plan.strips + i * sizeof(table_strip));
        *(table_strip *)(table + place) = (table_strip){
            own->left, own->top, own->right, own->bottom,
            (cl_uint)(plan.patterns + (size_t)own->pattern * sizeof(strip_pattern))
        };
        EACH_TILE (own) {
            bin *into = bin_at(self, own->plane, x, y);
            if (i < into->first_seen)
                continue;
            if (!into->tile) {
                into->tile = next_tile++;
                *into->tile = (table_tile){ x,          y,
                                            own->plane, strip_period(self->desc, own->plane),
                                            next_entry, next_entry };
                next_entry += (cl_uint)(into->count * sizeof place);
            }
            *(cl_uint *)(table + into->tile->end) = place;
            into->tile->end += sizeof place;
        }
    }
    memcpy(table + plan.patterns, list->patterns, plan.size - plan.patterns);
}

static climg_status launch(climg_image *dst, const grid *tiles, table_spec table)
{
    climg_context *context = dst->context;
    const climg_work_shape on_gpu = { UNIT, 4, TILE_BYTES / UNIT, TILE_ROWS / 4 };
    const climg_work_shape on_cpu = { TILE_BYTES, TILE_ROWS, 1, 1 };
    /* A walker's work is measured by its input, so this stands for the row of tiles. */
    const climg_desc area = { (int)tiles->tiles * TILE_BYTES, TILE_ROWS, CLIMG_GRAY, CLIMG_U8, 1 };
    const climg_image walked = temporary_constant(context, area, climg_all(0));
    return fuse_apply(dst,
                      &(node_spec){ .stage = &stage_boxes,
                                    .inputs = { &walked },
                                    .table = table,
                                    .cost = (double)tiles->entries / (double)tiles->tiles,
                                    .shape = context->skeleton == CLIMG_SKELETON_GPU
                                                 ? shape_within(on_gpu, context->limits.group_size)
                                                 : on_cpu,
                                    .walk_width = area.width,
                                    .walk_height = area.height });
}

static climg_status paint_tiles(climg_image *dst, const strip_list *list, const grid *tiles)
{
    table_plan plan = { .list = tiles->tiles * sizeof(table_tile) };
    plan.strips = plan.list + tiles->entries * sizeof(cl_uint);
    plan.patterns = plan.strips + list->count * sizeof(table_strip);
    plan.size = plan.patterns + list->pattern_count * sizeof(strip_pattern);
    if (plan.size > LARGEST_TABLE || tiles->tiles > INT32_MAX / TILE_BYTES - 1)
        return FAIL(CLIMG_ERROR_LIMIT,
                    "the boxes take %zu bytes to describe, and the limit is %d; draw them in "
                    "several calls",
                    plan.size, LARGEST_TABLE);
    unsigned char *table = malloc(plan.size);
    if (!table)
        return FAIL_NO_MEMORY();
    write_table(tiles, list, plan, table);
    const climg_status status = launch(dst, tiles, table_of_bytes(table, plan.size));
    free(table);
    return status;
}

climg_status strips_paint(climg_image *dst, const strip_list *list)
{
    grid tiles;
    TRY(grid_create(dst->desc, &tiles));
    for (size_t i = 0; i < list->count; i++)
        count_strip(&tiles, &list->strips[i], i);
    const climg_status status = tiles.tiles > 0 ? paint_tiles(dst, list, &tiles) : CLIMG_OK;
    free(tiles.bins);
    return status;
}
