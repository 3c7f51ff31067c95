/* The contact sheet: a grid of labelled thumbnails. */
#include "demo.h"

enum {
    COLUMNS = 4,
    ROWS = (DEMO_JOB_COUNT + COLUMNS) / COLUMNS,
    MARGIN = 20,
    HEADER = 84,
    INSET = 12,
    PICTURE_WIDTH = 336,
    PICTURE_HEIGHT = 252,
    LABEL_HEIGHT = 56,
    TILE_WIDTH = PICTURE_WIDTH + 2 * INSET,
    TILE_HEIGHT = PICTURE_HEIGHT + 2 * INSET + LABEL_HEIGHT,
    SHEET_WIDTH = MARGIN + COLUMNS * (TILE_WIDTH + MARGIN),
    SHEET_HEIGHT = HEADER + ROWS * (TILE_HEIGHT + MARGIN)
};

static const color page = { 17, 19, 28 };
static const color tile = { 34, 38, 54 };
static const text_style name_style = { 4, { 255, 255, 255 } };
static const text_style title_style = { 2, { 240, 242, 248 } };
static const text_style detail_style = { 2, { 164, 172, 196 } };
static const text_style time_style = { 2, { 255, 184, 96 } };

outcome sheet_create(const char *device_name, climg_picture *out)
{
    TRY(canvas_create(SHEET_WIDTH, SHEET_HEIGHT, out));
    canvas_fill(out, (climg_rect){ 0, 0, SHEET_WIDTH, SHEET_HEIGHT }, page);
    canvas_text(out, MARGIN + INSET, 26, name_style, "climg");
    canvas_text(out, MARGIN + 130, 42, title_style, "image primitives on any OpenCL device");
    canvas_text(out, SHEET_WIDTH - MARGIN - INSET - text_width(detail_style, device_name), 42,
                detail_style, device_name);
    return SUCCEEDED;
}

/* The thumbnail is downloaded straight into its place, with the sheet's row step. */
static climg_status draw_thumbnail(const climg_picture *sheet, const climg_image *image,
                                   climg_rect place, climg_image *links[2])
{
    climg_context *context = climg_image_context(image);
    const climg_layout layout = climg_image_desc(image).layout;
    TRY(climg_image_virtual(context, place.width, place.height, layout, CLIMG_U8, &links[0]));
    TRY(climg_image_virtual(context, place.width, place.height, CLIMG_RGB, CLIMG_U8, &links[1]));
    TRY(climg_resize(image, links[0], CLIMG_WITH(climg_resize_params, .antialias = 1)));
    TRY(climg_convert_color(links[0], links[1], NULL));

    const size_t step = 3 * (size_t)SHEET_WIDTH;
    const size_t offset = (size_t)place.y * step + 3 * (size_t)place.x;
    return climg_download(links[1], (char *)sheet->pixels + offset, step, sheet->bytes - offset);
}

outcome sheet_place(const climg_picture *sheet, int place, const climg_image *image,
                    const char *title, const char *detail, const char *time)
{
    const int x = MARGIN + place % COLUMNS * (TILE_WIDTH + MARGIN);
    const int y = HEADER + place / COLUMNS * (TILE_HEIGHT + MARGIN);
    const int label_y = y + PICTURE_HEIGHT + 2 * INSET + 4;
    canvas_fill(sheet, (climg_rect){ x, y, TILE_WIDTH, TILE_HEIGHT }, tile);
    canvas_text(sheet, x + INSET + 1, label_y, title_style, title);
    canvas_text(sheet, x + INSET + 1, label_y + 25, detail_style, detail);
    canvas_text(sheet, x + TILE_WIDTH - INSET - text_width(time_style, time), label_y, time_style,
                time);

    const climg_desc desc = climg_image_desc(image);
    climg_letterbox box;
    TRY(checked(climg_letterbox_fit(desc.width, desc.height, PICTURE_WIDTH, PICTURE_HEIGHT, &box)));
    box.rect.x += x + INSET;
    box.rect.y += y + INSET;
    climg_image *links[2] = { NULL, NULL };
    const outcome result = checked(draw_thumbnail(sheet, image, box.rect, links));
    climg_image_release(links[0]);
    climg_image_release(links[1]);
    return result;
}
