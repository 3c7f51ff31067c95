#include "base/format.h"

#include "base/error.h"

#include <float.h>
#include <stdio.h>

#define PACKED(samples) .channels = (samples), .planes = 1, .plane = { { (samples), 0, 0 } }
#define PLANAR .channels = 3, .planes = 3, .plane = { { 1, 0, 0 }, { 1, 0, 0 }, { 1, 0, 0 } }
#define VIDEO(across, down, depth)                                                                 \
    .channels = 3, .is_video = true, .shift_x = (across), .shift_y = (down), .bits = (depth),      \
    .type = (depth) > 8 ? CLIMG_U16 : CLIMG_U8
#define CHROMA_PAIRS(depth) VIDEO(1, 1, depth), .planes = 2, .plane = { { 1, 0, 0 }, { 2, 1, 1 } }
#define CHROMA_PLANES(across, down, depth)                                                         \
    VIDEO(across, down, depth), .planes = 3,                                                       \
                                .plane = { { 1, 0, 0 }, { 1, across, down }, { 1, across, down } }
#define CHROMA_WOVEN VIDEO(1, 0, 8), .planes = 1, .plane = { { 4, 1, 0 } }
#define MIPI(depth, across)                                                                        \
    .channels = 1, .is_mipi = true, .shift_x = (across), .bits = (depth), .type = CLIMG_U16,       \
    .planes = 1, .plane = { { ((depth) << (across)) / 8, across, 0 } }

static const layout_info layouts[] = {
    [CLIMG_GRAY] = { "gray", PACKED(1) },
    [CLIMG_RGB] = { "rgb", PACKED(3) },
    [CLIMG_BGR] = { "bgr", PACKED(3), .is_bgr = true },
    [CLIMG_RGBA] = { "rgba", PACKED(4), .has_alpha = true },
    [CLIMG_BGRA] = { "bgra", PACKED(4), .has_alpha = true, .is_bgr = true },
    [CLIMG_RGBX] = { "rgbx", PACKED(4) },
    [CLIMG_BGRX] = { "bgrx", PACKED(4), .is_bgr = true },
    [CLIMG_RGB_PLANAR] = { "rgb-planar", PLANAR },
    [CLIMG_BGR_PLANAR] = { "bgr-planar", PLANAR, .is_bgr = true },
    [CLIMG_NV12] = { "nv12", CHROMA_PAIRS(8) },
    [CLIMG_I420] = { "i420", CHROMA_PLANES(1, 1, 8) },
    [CLIMG_YUYV] = { "yuyv", CHROMA_WOVEN },
    [CLIMG_NV21] = { "nv21", CHROMA_PAIRS(8), .has_v_first = true },
    [CLIMG_UYVY] = { "uyvy", CHROMA_WOVEN, .has_luma_second = true },
    [CLIMG_I422] = { "i422", CHROMA_PLANES(1, 0, 8) },
    [CLIMG_I444] = { "i444", CHROMA_PLANES(0, 0, 8) },
    [CLIMG_P010] = { "p010", CHROMA_PAIRS(10), .low_bits = 6 },
    [CLIMG_I010] = { "i010", CHROMA_PLANES(1, 1, 10) },
    [CLIMG_RG] = { "rg", PACKED(2) },
    [CLIMG_RAW10] = { "raw10", MIPI(10, 2) },
    [CLIMG_RAW12] = { "raw12", MIPI(12, 1) },
};

static const type_info types[] = {
    [CLIMG_U8] = { "u8", 1, false, 0, UINT8_MAX, UINT8_MAX },
    [CLIMG_U16] = { "u16", 2, false, 0, UINT16_MAX, UINT16_MAX },
    [CLIMG_S16] = { "s16", 2, false, INT16_MIN, INT16_MAX, INT16_MAX },
    [CLIMG_F16] = { "f16", 2, true, -65504, 65504, 1 },
    [CLIMG_F32] = { "f32", 4, true, (double)-FLT_MAX, (double)FLT_MAX, 1 },
    [CLIMG_S32] = { "s32", 4, false, INT32_MIN, INT32_MAX, INT32_MAX },
};

/* An unknown value gets the first entry of its table, which is all zeros. */
static const layout_info *layout_entry(climg_layout layout)
{
    return &layouts[(size_t)layout < sizeof layouts / sizeof *layouts ? layout : CLIMG_LAYOUT_NONE];
}

static const type_info *type_entry(climg_type type)
{
    return &types[(size_t)type < sizeof types / sizeof *types ? type : CLIMG_TYPE_NONE];
}

const layout_info *layout_of(climg_layout layout)
{
    const layout_info *entry = layout_entry(layout);
    return entry->name ? entry : NULL;
}

const type_info *type_of(climg_type type)
{
    const type_info *entry = type_entry(type);
    return entry->name ? entry : NULL;
}

const char *climg_layout_name(climg_layout layout)
{
    return layout_entry(layout)->name;
}

int climg_layout_channels(climg_layout layout)
{
    return layout_entry(layout)->channels;
}

int climg_layout_planes(climg_layout layout)
{
    return layout_entry(layout)->planes;
}

climg_type climg_layout_type(climg_layout layout)
{
    return layout_entry(layout)->type;
}

const char *climg_type_name(climg_type type)
{
    return type_entry(type)->name;
}

size_t climg_type_size(climg_type type)
{
    return (size_t)type_entry(type)->size;
}

double climg_type_white(climg_type type)
{
    return type_entry(type)->white;
}

static climg_status check_format(climg_desc desc)
{
    const layout_info *layout = layout_of(desc.layout);
    REQUIRE(layout, "layout is %d, which is no climg_layout", (int)desc.layout);
    REQUIRE(type_of(desc.type), "type is %d, which is no climg_type", (int)desc.type);
    if (layout->type && desc.type != layout->type)
        return FAIL(CLIMG_ERROR_UNSUPPORTED, "the layout %s has %s samples, not %s", layout->name,
                    climg_type_name(layout->type), climg_type_name(desc.type));
    return CLIMG_OK;
}

/* Below 2^60 for any size and count within the limits. */
static uint64_t packed_bytes(climg_desc desc)
{
    uint64_t bytes = 0;
    for (int plane = 0; plane < climg_layout_planes(desc.layout); plane++)
        bytes += (uint64_t)desc_row_bytes(desc, plane) * (uint64_t)desc_rows(desc, plane);
    return bytes * (uint64_t)desc.count;
}

climg_status desc_check(climg_desc *desc)
{
    REQUIRE(desc->width > 0 && desc->height > 0,
            "size is %dx%d; width and height must be at least 1", desc->width, desc->height);
    REQUIRE(desc->count >= 0, "count is %d; it must not be negative", desc->count);
    if (desc->width > CLIMG_MAX_SIDE || desc->height > CLIMG_MAX_SIDE)
        return FAIL(CLIMG_ERROR_LIMIT, "size %dx%d is past the limit of %d pixels on a side",
                    desc->width, desc->height, CLIMG_MAX_SIDE);
    if (desc->count > CLIMG_MAX_COUNT)
        return FAIL(CLIMG_ERROR_LIMIT, "count %d is past the limit of %d items in a batch",
                    desc->count, CLIMG_MAX_COUNT);
    TRY(check_format(*desc));
    if (desc->count == 0)
        desc->count = 1;
    if (packed_bytes(*desc) > PTRDIFF_MAX)
        return FAIL(CLIMG_ERROR_LIMIT, "%s is past the limit of this process's address space",
                    desc_name(*desc).chars);
    return CLIMG_OK;
}

static int blocks_over(int pixels, int shift)
{
    return (pixels + (1 << shift) - 1) >> shift;
}

int desc_columns(climg_desc desc, int plane)
{
    return blocks_over(desc.width, layout_entry(desc.layout)->plane[plane].shift_x);
}

int desc_rows(climg_desc desc, int plane)
{
    return blocks_over(desc.height, layout_entry(desc.layout)->plane[plane].shift_y);
}

size_t desc_sample_bytes(climg_desc desc)
{
    return layout_entry(desc.layout)->is_mipi ? 1 : climg_type_size(desc.type);
}

size_t desc_row_bytes(climg_desc desc, int plane)
{
    const size_t samples = (size_t)layout_entry(desc.layout)->plane[plane].samples;
    return (size_t)desc_columns(desc, plane) * samples * desc_sample_bytes(desc);
}

climg_desc desc_of_plane(climg_desc desc, int plane)
{
    const layout_info *layout = layout_entry(desc.layout);
    if (layout->is_mipi)
        return (climg_desc){ (int)desc_row_bytes(desc, 0), desc.height, CLIMG_GRAY, CLIMG_U8,
                             desc.count };
    if (layout->planes == 1 && !layout->is_video)
        return desc;
    const int samples = layout->plane[plane].samples;
    const climg_layout own = samples == 1 ? CLIMG_GRAY : samples == 2 ? CLIMG_RG : CLIMG_RGBX;
    return (climg_desc){ desc_columns(desc, plane), desc_rows(desc, plane), own, desc.type,
                         desc.count };
}

int layout_channel_at(const layout_info *layout, int plane, int place)
{
    if (layout->is_video && layout->planes == 1)
        return place % 2 == layout->has_luma_second ? 0 : 1 + place / 2;
    return plane + (plane > 0 && layout->has_v_first ? 1 - place : place);
}

desc_label desc_name(climg_desc desc)
{
    const char *layout = climg_layout_name(desc.layout);
    const char *type = climg_type_name(desc.type);
    char batch[16] = "";
    if (desc.count > 1)
        snprintf(batch, sizeof batch, "%d of ", desc.count);
    desc_label label;
    snprintf(label.chars, sizeof label.chars, "%s%dx%d %.10s %.3s", batch, desc.width, desc.height,
             layout ? layout : "?", type ? type : "?");
    return label;
}
