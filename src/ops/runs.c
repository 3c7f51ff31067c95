#include "ops/runs.h"

#include "base/error.h"

#include <stdlib.h>

enum { PIECE_NUMBERS = 6, RUN_NUMBERS = 3, MOST_LEVELS = 10 };

typedef struct run {
    int x, y, length;
} run;

static int lesser(int a, int b)
{
    return a < b ? a : b;
}

static int greater(int a, int b)
{
    return a > b ? a : b;
}

static int level_of(int length)
{
    int level = 0;
    while (2 << level < length)
        level++;
    return level;
}

static bool is_inside(shape_cells shape, int x, int y)
{
    const int index = y * shape.width + x;
    return shape.inside[shape.is_mirrored ? shape.width * shape.height - 1 - index : index];
}

/* Moves on to the next run within `part`, in the order of rows. */
static bool next_run(shape_cells shape, climg_rect part, run *at)
{
    /* For runs of three, a third tap costs less than a second level. */
    const int right = part.x + part.width, longest = shape.width == 3 ? 2 : shape.width;
    for (at->x += at->length; at->y < part.y + part.height; at->y++, at->x = part.x) {
        while (at->x < right && !is_inside(shape, at->x, at->y))
            at->x++;
        at->length = 0;
        while (at->length < longest && at->x + at->length < right &&
               is_inside(shape, at->x + at->length, at->y))
            at->length++;
        if (at->length > 0)
            return true;
    }
    return false;
}

typedef struct survey {
    int left, top, right, bottom; /* of the box around the runs */
    int levels, runs, runs_at[MOST_LEVELS];
} survey;

static survey survey_of(shape_cells shape, climg_rect part)
{
    survey found = { .left = shape.width, .top = shape.height };
    for (run at = { part.x, part.y, 0 }; next_run(shape, part, &at); found.runs++) {
        found.left = lesser(found.left, at.x);
        found.top = lesser(found.top, at.y);
        found.right = greater(found.right, at.x + at.length);
        found.bottom = at.y + 1;
        found.levels = greater(found.levels, level_of(at.length) + 1);
        found.runs_at[level_of(at.length)]++;
    }
    return found;
}

static void write_piece(shape_cells shape, climg_rect part, const survey *found, int32_t *to)
{
    *to++ = found->left - (shape.width - shape.is_mirrored) / 2;
    *to++ = found->top - (shape.height - shape.is_mirrored) / 2;
    *to++ = found->right - found->left;
    *to++ = found->bottom - found->top;
    *to++ = found->levels;
    *to++ = found->runs;
    ptrdiff_t next_at[MOST_LEVELS] = { 0 }, used = 0;
    for (int level = 0; level < found->levels; level++) {
        to[used++] = found->runs_at[level];
        next_at[level] = used;
        used += (ptrdiff_t)found->runs_at[level] * RUN_NUMBERS;
    }
    for (run at = { part.x, part.y, 0 }; next_run(shape, part, &at);) {
        const int level = level_of(at.length);
        to[next_at[level]++] = at.y - found->top;
        to[next_at[level]++] = at.x - found->left;
        to[next_at[level]++] = at.x - found->left + at.length - (1 << level);
    }
}

/* Without memory for the numbers, this only counts them. */
static run_table write_pieces(shape_cells shape, int piece_width, int piece_height,
                              int32_t *numbers)
{
    run_table table = { numbers, .length = 1 };
    for (int y = 0; y < shape.height; y += piece_height)
        for (int x = 0; x < shape.width; x += piece_width) {
            const climg_rect part = { x, y, lesser(piece_width, shape.width - x),
                                      lesser(piece_height, shape.height - y) };
            const survey found = survey_of(shape, part);
            if (found.runs == 0)
                continue;
            if (numbers)
                write_piece(shape, part, &found, numbers + table.length);
            table.length += (size_t)(PIECE_NUMBERS + found.levels + found.runs * RUN_NUMBERS);
            table.runs += found.runs;
            table.pieces++;
        }
    return table;
}

climg_status run_table_of(shape_cells shape, int piece_width, int piece_height, run_table *out)
{
    const size_t length = write_pieces(shape, piece_width, piece_height, NULL).length;
    int32_t *numbers = malloc(length * sizeof *numbers);
    if (!numbers)
        return FAIL_NO_MEMORY();
    *out = write_pieces(shape, piece_width, piece_height, numbers);
    numbers[0] = out->pieces;
    return CLIMG_OK;
}
