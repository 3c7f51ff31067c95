/* NumPy's .npy: a header that gives a type and a shape, and then the samples. */
#include "npy_header.h"
#include "reader.h"
#include "writer.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { MAGIC_BYTES = 6, MAX_HEADER_BYTES = 1 << 20, MAX_AXES = 4 };

static const char *const axes_letters[] = {
    [CLIMG_AXES_HW] = "HW",   [CLIMG_AXES_HWC] = "HWC",   [CLIMG_AXES_CHW] = "CHW",
    [CLIMG_AXES_NHW] = "NHW", [CLIMG_AXES_NHWC] = "NHWC", [CLIMG_AXES_NCHW] = "NCHW",
};

static const char *const type_codes[] = {
    [CLIMG_U8] = "u1",  [CLIMG_U16] = "u2", [CLIMG_S16] = "i2",
    [CLIMG_F16] = "f2", [CLIMG_F32] = "f4", [CLIMG_S32] = "i4",
};

/* Codes that are read as one of those types. A bool is a mask of 0 and 1. */
static const struct {
    const char *code;
    climg_type type;
} other_codes[] = { { "b1", CLIMG_U8 },  { "f8", CLIMG_F32 }, { "i1", CLIMG_S32 },
                    { "u4", CLIMG_S32 }, { "i8", CLIMG_S32 }, { "u8", CLIMG_S32 } };

static bool is_planar(const char *letters)
{
    return strstr(letters, "CH") != NULL;
}

typedef struct shape_text {
    char text[160];
} shape_text;

/* As Python writes a tuple. */
static shape_text format_shape(const npy_header *header)
{
    enum { SHOWN = 6 };
    shape_text out = { "(" };
    size_t length = 1;
    for (int i = 0; i < header->rank && i < SHOWN; i++)
        length += (size_t)snprintf(out.text + length, sizeof out.text - length, "%s%" PRIu64,
                                   i ? ", " : "", header->shape[i]);
    (void)snprintf(out.text + length, sizeof out.text - length, "%s%s)",
                   header->rank == 1 ? "," : "", header->rank > SHOWN ? ", ..." : "");
    return out;
}

static climg_status read_header(io_reader *reader, npy_header *header, size_t *data_offset)
{
    const uint8_t *version = reader->head + MAGIC_BYTES;
    const size_t start = version[0] == 1 ? 10 : 12;
    IO_TRY(io_need(reader, 0, start));
    if (version[0] < 1 || version[0] > 3)
        return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED,
                       ".npy version %d is not supported, only 1 to 3", version[0]);
    const size_t length = version[0] == 1 ? io_le16(version + 2) : io_le32(version + 2);
    if (length > MAX_HEADER_BYTES)
        return IO_FAIL(reader, CLIMG_ERROR_LIMIT,
                       "the .npy header claims %zu bytes, past the limit of %d", length,
                       MAX_HEADER_BYTES);

    char *text = calloc(length + 1, 1);
    if (!text)
        return IO_FAIL_NO_MEMORY(reader);
    climg_status status = io_read_at(reader, start, text, length);
    if (status == CLIMG_OK && !io_parse_npy_header(text, header))
        status =
            io_damaged(reader, "its header is no dictionary of descr, fortran_order and shape");
    free(text);
    *data_offset = start + length;
    return status;
}

/* Such as "complex64" for "c8". */
static climg_status refuse_type(io_reader *reader, const char *descr, const char *code)
{
    static const char kinds[] = "uifc";
    static const char *const names[] = { "uint", "int", "float", "complex" };
    const char *kind = code[0] ? strchr(kinds, code[0]) : NULL;
    char name[48] = "";
    if (kind)
        (void)snprintf(name, sizeof name, " (%s%lu)", names[kind - kinds],
                       8 * strtoul(code + 1, NULL, 10));
    return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED,
                   "dtype '%s'%s is not supported; use astype to make it an integer type, float16, "
                   "float32 or float64",
                   descr, name);
}

static climg_status find_type(io_reader *reader, const char *descr, const char *code,
                              climg_type *type)
{
    for (*type = CLIMG_U8; *type <= CLIMG_S32; ++*type) {
        if (strcmp(code, type_codes[*type]) == 0)
            return CLIMG_OK;
    }
    for (size_t i = 0; i < sizeof other_codes / sizeof *other_codes; i++) {
        *type = other_codes[i].type;
        if (strcmp(code, other_codes[i].code) == 0)
            return CLIMG_OK;
    }
    return refuse_type(reader, descr, code);
}

static climg_axes guess_axes(const npy_header *header)
{
    if (header->rank != 3 && header->rank != 4)
        return CLIMG_AXES_HW;
    const uint64_t last = header->shape[header->rank - 1];
    const uint64_t before_rows = header->shape[header->rank - 3];
    const bool may_be_planar = before_rows == 1 || before_rows == 3;
    /* A last axis of 2 is far more often two channels than two columns. */
    const bool channels_last = last <= 4 && !(last == 2 && may_be_planar);
    if (header->rank == 4)
        return !channels_last && may_be_planar ? CLIMG_AXES_NCHW : CLIMG_AXES_NHWC;
    if (channels_last)
        return CLIMG_AXES_HWC;
    return may_be_planar ? CLIMG_AXES_CHW : CLIMG_AXES_NHW;
}

/* Whether three axes that are no usual picture could as well be one of many bands as a batch. */
static bool may_be_bands(const uint64_t *shape)
{
    return (shape[2] <= shape[0] && shape[2] < shape[1]) ||
           (shape[0] == shape[1] && shape[1] != shape[2]);
}

/* 1 for an axis that the array lacks. */
static uint64_t extent(const npy_header *header, const char *letters, char axis)
{
    const char *found = strchr(letters, axis);
    return found ? header->shape[found - letters] : 1;
}

static climg_status accept_shape(io_reader *reader, const npy_header *header, climg_type type)
{
    const climg_axes axes = reader->params.axes ? reader->params.axes : guess_axes(header);
    const char *letters = axes_letters[axes];
    if ((size_t)header->rank != strlen(letters))
        return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED, "shape %s does not have %s%s",
                       format_shape(header).text,
                       reader->params.axes ? "the axes " : "the 2 to 4 axes of an image",
                       reader->params.axes ? letters : "");

    if (!reader->params.axes && axes == CLIMG_AXES_NHW && may_be_bands(header->shape))
        return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED,
                       "shape %s may be one picture of %" PRIu64 " bands, and an image has at most "
                       "4; if it is a batch of gray images, set axes (--axes nhw)",
                       format_shape(header).text, header->shape[2]);

    const uint64_t channels = extent(header, letters, 'C');
    const bool planar = is_planar(letters);
    if (channels != 1 && channels != 3 && ((channels != 2 && channels != 4) || planar))
        return IO_FAIL(reader, CLIMG_ERROR_UNSUPPORTED,
                       "shape %s, read as %s, has %" PRIu64 " channels, and an image has 1, 3 or "
                       "(as its last axis) 2 or 4; set axes (--axes) to read it another way",
                       format_shape(header).text, letters, channels);
    const io_claim claim = { extent(header, letters, 'W'), extent(header, letters, 'H'),
                             extent(header, letters, 'N') };
    reader->picture.axes = axes;
    const climg_layout layout = channels == 2             ? CLIMG_RG
                                : planar && channels == 3 ? CLIMG_RGB_PLANAR
                                                          : io_layout_for((int)channels);
    return io_accept(reader, claim, layout, type);
}

/* In Fortran order the first axis varies fastest. */
static climg_status reorder_from_fortran(io_reader *reader, const npy_header *header)
{
    const size_t sample = climg_type_size(reader->picture.desc.type);
    size_t size[MAX_AXES], step[MAX_AXES];
    for (int i = 0; i < MAX_AXES; i++) {
        size[i] = i < header->rank ? (size_t)header->shape[i] : 1;
        step[i] = i == 0 ? sample : step[i - 1] * size[i - 1];
    }
    uint8_t *stored = reader->picture.pixels;
    const climg_status status = io_allocate(reader);
    uint8_t *out = reader->picture.pixels;
    for (size_t outer = 0; out && outer < size[0] * size[1]; outer++) {
        const uint8_t *from = stored + outer / size[1] * step[0] + outer % size[1] * step[1];
        for (size_t i = 0; i < size[2]; i++) {
            for (size_t j = 0; j < size[3]; j++, out += sample)
                memcpy(out, from + i * step[2] + j * step[3], sample);
        }
    }
    free(stored);
    return status;
}

climg_status io_read_npy(io_reader *reader)
{
    npy_header header = { 0 };
    size_t offset = 0;
    climg_type type = CLIMG_TYPE_NONE;
    IO_TRY(read_header(reader, &header, &offset));
    const char *code = header.descr + (header.descr[0] && strchr("<>|=", header.descr[0]));
    IO_TRY(find_type(reader, header.descr, code, &type));
    IO_TRY(accept_shape(reader, &header, type));

    const size_t sample = (size_t)(code[1] - '0');
    const size_t bytes = reader->picture.bytes / climg_type_size(type) * sample;
    const size_t present = reader->source.size - offset;
    if (present != bytes)
        return IO_FAIL(reader, CLIMG_ERROR_FORMAT,
                       "the .npy file is %s: shape %s takes %zu bytes, and it has %zu",
                       present < bytes ? "cut short" : "too long", format_shape(&header).text,
                       bytes, present);
    IO_TRY(io_allocate_stored(reader,
                              sample * (size_t)climg_layout_channels(reader->picture.desc.layout)));
    IO_TRY(io_read_at(reader, offset, reader->picture.pixels, bytes));
    if (header.descr[0] == (io_host_is_little_endian() ? '>' : '<'))
        io_swap_samples(reader->picture.pixels, bytes, sample);
    if (type == CLIMG_S32)
        IO_TRY(io_fit_integers(reader, sample, code[0] == 'i'));
    else if (sample == sizeof(double))
        IO_TRY(io_narrow_doubles(reader));
    return header.fortran_order ? reorder_from_fortran(reader, &header) : CLIMG_OK;
}

/* Video layouts take OpenCV's shapes: (H, W, 2) with one plane, and otherwise rows of W samples, so
   (H * 3 / 2, W) for 4:2:0. */
static int array_channels(climg_layout layout)
{
    if (io_is_video(layout))
        return climg_layout_planes(layout) == 1 ? 2 : 1;
    return climg_layout_channels(layout);
}

/* 0 if the samples make no whole rows. */
static size_t array_rows(climg_desc desc)
{
    desc.count = 1;
    const size_t bytes = climg_desc_bytes(desc);
    const size_t row =
        (size_t)desc.width * (size_t)array_channels(desc.layout) * climg_type_size(desc.type);
    const bool has_blocks = climg_layout_type(desc.layout) && desc.layout != CLIMG_I444;
    return io_is_mipi(desc.layout) || (has_blocks && desc.width % 2) ? 0 : bytes / row;
}

static const char *letters_to_write(const io_writer *writer)
{
    const climg_desc desc = writer->picture.desc;
    if (writer->params.axes)
        return axes_letters[writer->params.axes];
    if (array_channels(desc.layout) == 1)
        return desc.count > 1 ? "NHW" : "HW";
    if (io_is_planar(desc.layout))
        return desc.count > 1 ? "NCHW" : "CHW";
    return desc.count > 1 ? "NHWC" : "HWC";
}

climg_status io_check_npy(io_writer *writer)
{
    const climg_desc desc = writer->picture.desc;
    if (array_rows(desc) == 0)
        return IO_FAIL(writer, CLIMG_ERROR_UNSUPPORTED,
                       "the samples of %s make no whole rows of an array; save as .raw or .yuv",
                       io_describe(desc).text);
    const char *letters = letters_to_write(writer);
    const bool channels_fit =
        array_channels(desc.layout) == 1 ||
        (strchr(letters, 'C') && is_planar(letters) == io_is_planar(desc.layout));
    IO_REQUIRE(writer, channels_fit && (desc.count <= 1 || letters[0] == 'N'),
               "the axes %s do not describe %s; they name the samples' order and do not change it",
               letters, io_describe(desc).text);
    return CLIMG_OK;
}

static npy_header header_to_write(const io_writer *writer)
{
    static const char order[] = "NCHW";
    const climg_desc desc = writer->picture.desc;
    const int extents[] = { desc.count ? desc.count : 1, array_channels(desc.layout),
                            (int)array_rows(desc), desc.width };

    npy_header header = { .descr = { io_host_is_little_endian() ? '<' : '>' } };
    if (desc.type == CLIMG_U8)
        header.descr[0] = '|';
    memcpy(header.descr + 1, type_codes[desc.type], 2);
    for (const char *axis = letters_to_write(writer); *axis; axis++)
        header.shape[header.rank++] = (uint64_t)extents[strchr(order, *axis) - order];
    return header;
}

climg_status io_write_npy(io_writer *writer)
{
    /* Version 1, with the samples at byte 128. The longest dictionary here has 88 characters. */
    enum { TEXT_BYTES = 118 };
    static const uint8_t start[] = { 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, TEXT_BYTES, 0 };
    const npy_header header = header_to_write(writer);
    char text[256];
    const int length =
        snprintf(text, sizeof text, "{'descr': '%s', 'fortran_order': False, 'shape': %s, }",
                 header.descr, format_shape(&header).text);
    memset(text + length, ' ', sizeof text - (size_t)length);
    text[TEXT_BYTES - 1] = '\n';
    (void)io_put(writer, start, sizeof start);
    (void)io_put(writer, text, TEXT_BYTES);
    return io_write_raw(writer);
}
