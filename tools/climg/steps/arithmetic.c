#include "families.h"

#include <stdlib.h>

/* clang-format off */
#define SHIFT_OPTION { "shift", "divide the result by 2^shift", WHOLE(-31, 31), .preset = "0" }
/* clang-format on */

static const choice comparison_choices[] = {
    { "lt", CLIMG_COMPARE_LESS },
    { "le", CLIMG_COMPARE_LESS_EQUAL },
    { "eq", CLIMG_COMPARE_EQUAL },
    { "ne", CLIMG_COMPARE_NOT_EQUAL },
    { "ge", CLIMG_COMPARE_GREATER_EQUAL },
    { "gt", CLIMG_COMPARE_GREATER },
    { 0 },
};

static climg_status invert(step *s)
{
    return climg_invert(s->src, step_output(s, s->desc));
}

static climg_status mul(step *s)
{
    return climg_mul(s->src, step_operand(s), step_output(s, s->desc), step_int(s, "shift"));
}

static climg_status add(step *s)
{
    return climg_add(s->src, step_operand(s), step_output(s, s->desc), step_int(s, "shift"));
}

static climg_status sub(step *s)
{
    return climg_sub(s->src, step_operand(s), step_output(s, s->desc), step_int(s, "shift"));
}

static climg_status absdiff(step *s)
{
    return climg_absdiff(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status least(step *s)
{
    return climg_min(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status greatest(step *s)
{
    return climg_max(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status bitwise_and(step *s)
{
    return climg_and(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status bitwise_or(step *s)
{
    return climg_or(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status bitwise_xor(step *s)
{
    return climg_xor(s->src, step_operand(s), step_output(s, s->desc));
}

static climg_status bitwise_not(step *s)
{
    return climg_not(s->src, step_output(s, s->desc));
}

static climg_status threshold(step *s)
{
    const double value =
        step_has(s, "value") ? step_samples(s, "value").v[0] : climg_type_white(s->desc.type);
    return climg_threshold(s->src, step_output(s, s->desc), step_number(s, "level"), value);
}

static climg_status compare(step *s)
{
    return climg_compare(s->src, step_operand(s), step_output_as(s, s->desc.layout, CLIMG_U8),
                         (climg_comparison)step_int(s, "is"));
}

/* The tables of the library follow each other, while a file's channels are interleaved. */
static climg_status download_tables(step *s, const climg_image *file, char *tables)
{
    climg_desc desc = climg_image_desc(file);
    const int count = climg_layout_channels(desc.layout);
    desc.layout = CLIMG_GRAY;
    climg_image *table = step_temporary(s, desc);
    const size_t bytes = climg_desc_bytes(desc);
    climg_status status = CLIMG_OK;
    for (int c = 0; c < count && status == CLIMG_OK; c++) {
        status = climg_extract_channel(file, table, c);
        if (status == CLIMG_OK)
            status = climg_download(table, tables + (size_t)c * bytes, 0, bytes);
    }
    return status;
}

static climg_status lookup(step *s)
{
    if (s->desc.type != CLIMG_U8 && s->desc.type != CLIMG_U16)
        return step_refuse(s,
                           "the image is %s, but only u8 and u16 index a table (convert type=u8)",
                           climg_type_name(s->desc.type));
    const climg_image *file = step_file_like_src(s, "table");
    const climg_desc desc = climg_image_desc(file);
    const int entries = (int)climg_type_white(s->desc.type) + 1;
    if ((int64_t)desc.width * desc.height != entries || desc.count != 1 ||
        (desc.layout != CLIMG_GRAY && desc.layout != s->desc.layout))
        return step_refuse(s, "the table is %dx%d %s, but must have %d pixels, gray or %s",
                           desc.width, desc.height, file ? climg_layout_name(desc.layout) : "",
                           entries, climg_layout_name(s->desc.layout));

    const size_t bytes = climg_desc_bytes(desc);
    char *tables = malloc(bytes);
    climg_status status = tables ? download_tables(s, file, tables)
                                 : step_refuse(s, "there is no memory for the table");
    if (status == CLIMG_OK)
        status = climg_lookup(s->src, step_output_as(s, s->desc.layout, desc.type), tables, bytes);
    free(tables);
    return status;
}

static const step_type types[] = {
    {
        .name = "invert",
        .summary = "make a negative, leaving alpha alone",
        .example = "photo.jpg negative.png invert",
        .run = invert,
    },
    {
        .name = "mul",
        .summary = "multiply by an image or a constant",
        .example = "photo.jpg darker.png mul value=3 shift=2",
        .run = mul,
        .options = { OPERAND_OPTIONS, SHIFT_OPTION },
    },
    {
        .name = "add",
        .summary = "add an image or a constant",
        .example = "photo.jpg mean.png add with=other.png shift=1",
        .run = add,
        .options = { OPERAND_OPTIONS, SHIFT_OPTION },
    },
    {
        .name = "sub",
        .summary = "subtract an image or a constant",
        .example = "photo.jpg darker.png sub value=40",
        .run = sub,
        .options = { OPERAND_OPTIONS, SHIFT_OPTION },
    },
    {
        .name = "absdiff",
        .summary = "take the distance from an image or a constant",
        .example = "photo.jpg changes.png absdiff with=other.png",
        .run = absdiff,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "min",
        .summary = "keep the lesser of two samples",
        .example = "photo.jpg capped.png min value=235",
        .run = least,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "max",
        .summary = "keep the greater of two samples",
        .example = "photo.jpg lighter.png max with=other.png",
        .run = greatest,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "and",
        .summary = "keep the bits that both samples have",
        .example = "photo.jpg poster.png and value=192",
        .run = bitwise_and,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "or",
        .summary = "keep the bits that either sample has",
        .example = "gray.png both.png or with=mask.png",
        .run = bitwise_or,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "xor",
        .summary = "keep the bits in which two samples differ",
        .example = "photo.jpg bits.png xor with=other.png",
        .run = bitwise_xor,
        .options = { OPERAND_OPTIONS },
    },
    {
        .name = "not",
        .summary = "flip every bit, also of alpha",
        .example = "mask.png outside.png not",
        .run = bitwise_not,
    },
    {
        .name = "threshold",
        .summary = "set samples above a level to one value and the rest to 0",
        .example = "photo.jpg bright.png gray threshold level=128",
        .run = threshold,
        .makes_data = true,
        .options = {
            { "level", "the highest sample that becomes 0", NUMBER, .need = NEED_THIS },
            { "value", "what the others become; by default, the type's white", NUMBER },
        },
    },
    {
        .name = "compare",
        .summary = "make a u8 mask: 255 where a comparison holds, else 0",
        .example = "photo.jpg brighter.png compare is=gt with=other.png",
        .run = compare,
        .makes_data = true,
        .options = {
            { "is", "how this image relates to the second", CHOICE(comparison_choices),
              .need = NEED_THIS },
            OPERAND_OPTIONS,
        },
    },
    {
        .name = "lookup",
        .summary = "replace each sample by its entry in a table",
        .example = "photo.jpg graded.png lookup table=curve.png",
        .run = lookup,
        .options = {
            { "table", "256 pixels (65536 for u16), gray or with a table in each channel; the "
              "result has their type", TEXT("FILE"), .need = NEED_THIS },
        },
    },
};

const step_family arithmetic_steps = { "Arithmetic", types, LENGTH_OF(types) };
