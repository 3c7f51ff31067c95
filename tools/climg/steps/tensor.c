#include "families.h"

static const choice float_choices[] = { { "f32", CLIMG_F32 }, { "f16", CLIMG_F16 }, { 0 } };

static climg_status convert(step *s)
{
    const climg_type type = (climg_type)step_int_or(s, "type", (int)s->desc.type);
    return climg_convert(s->src, step_output_as(s, s->desc.layout, type), step_number(s, "scale"),
                         step_number(s, "offset"));
}

static climg_status normalize(step *s)
{
    climg_normalize_params params = CLIMG_INIT(climg_normalize_params);
    params.mean = step_scalar(s, "mean");
    params.std = step_scalar(s, "std");
    const climg_type type = (climg_type)step_int(s, "type");
    return climg_normalize(s->src, step_output_as(s, s->desc.layout, type), &params);
}

static climg_status planar(step *s)
{
    s->kept->channel = true;
    switch (s->desc.layout) {
    case CLIMG_GRAY:
    case CLIMG_RGB_PLANAR:
    case CLIMG_BGR_PLANAR:
        return CLIMG_OK;
    case CLIMG_RGB:
        return climg_convert_color(s->src, step_output_as(s, CLIMG_RGB_PLANAR, s->desc.type), NULL);
    case CLIMG_BGR:
        return climg_convert_color(s->src, step_output_as(s, CLIMG_BGR_PLANAR, s->desc.type), NULL);
    default:
        return step_refuse(s, "%s has no planar form; put 'color to=rgb' first",
                           climg_layout_name(s->desc.layout));
    }
}

static const step_type types[] = {
    {
        .name = "convert",
        .summary = "change the sample type, as v * scale + offset",
        .example = "photo.jpg deep.png convert type=u16 scale=257",
        .run = convert,
        .options = {
            { "type", "the new type; by default, the same", CHOICE(type_choices),
              .need = NEED_ANY },
            { "scale", "the factor", NUMBER, .preset = "1", .need = NEED_ANY },
            { "offset", "what to add after scaling", NUMBER, .preset = "0", .need = NEED_ANY },
        },
    },
    {
        .name = "normalize",
        .summary = "make floats for a neural network, as (v - mean) / std",
        .example = "photo.jpg input.npy normalize mean=124,116,104 std=58,57,57 planar",
        .run = normalize,
        .makes_data = true,
        .options = {
            { "mean", "in the source's own units", PER_CHANNEL, .preset = "0" },
            { "std", "in the source's own units", PER_CHANNEL, .nonzero = true, .preset = "1" },
            { "type", "the type of the result", CHOICE(float_choices), .preset = "f32" },
        },
    },
    {
        .name = "planar",
        .summary = "give each channel a plane of its own: (C, H, W) in a .npy file",
        .example = "photo.jpg planes.npy planar",
        .run = planar,
    },
};

const step_family tensor_steps = { "Type and tensor", types, LENGTH_OF(types) };
