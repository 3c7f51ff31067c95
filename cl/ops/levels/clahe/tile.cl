/* Where a part of a tile lies. Columns from `edge` to `right` are reflected. */
#pragma once

typedef struct {
    int left, edge, right, top, bottom;
} tile_part;

/* `down` counts the parts of all the tiles above. Returns the tile's counts. */
INLINE global uint *find_part(const frame *f, int across, int down, tile_part *out)
{
    const int row = (uint)down / PARAMS->parts, top = row * PARAMS->tile_height;
    out->left = across * PARAMS->tile_width;
    out->right = out->left + PARAMS->tile_width;
    out->edge = clamp(SOURCE_WIDTH, out->left, out->right);
    out->top = top + (down - row * PARAMS->parts) * PARAMS->part_rows;
    out->bottom = min(out->top + PARAMS->part_rows, top + PARAMS->tile_height);
    return (global uint *)dst_row(f, 0, row * PARAMS->across + across);
}

INLINE int reflected_row(const frame *f, int y)
{
    return border_index(y, SOURCE_HEIGHT, BORDER_REFLECT);
}

INLINE a_t reflected_at(const frame *f, int x, int row)
{
    a_t pixel[1];
    A(at)(f, border_index(x, SOURCE_WIDTH, BORDER_REFLECT), row, pixel);
    return pixel[0];
}
