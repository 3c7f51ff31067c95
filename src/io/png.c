/* PNG through libpng, which checks every chunk's CRC and keeps 16 bits both ways. */
#include "png_chunks.h"

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

typedef struct png_input {
    io_reader *reader;
    size_t position;
    climg_status status; /* of the failure that libpng jumped out of */
} png_input;

static void on_read_error(png_structp png, png_const_charp message)
{
    png_input *input = png_get_error_ptr(png);
    if (input->status == CLIMG_OK)
        input->status = io_damaged(input->reader, message);
    png_longjmp(png, 1);
}

static void read_bytes(png_structp png, png_bytep out, size_t bytes)
{
    png_input *input = png_get_io_ptr(png);
    input->status = io_read_at(input->reader, input->position, out, bytes);
    if (input->status != CLIMG_OK)
        png_longjmp(png, 1);
    input->position += bytes;
}

/* Asks for gray, RGB or RGBA in 8 or 16 bits. */
static climg_status choose_format(io_reader *reader, png_structp png, png_infop info)
{
    const int color = png_get_color_type(png, info);
    const bool wide = png_get_bit_depth(png, info) == 16;
    climg_layout layout = color & PNG_COLOR_MASK_COLOR ? CLIMG_RGB : CLIMG_GRAY;
    reader->holds_indexes = reader->params.indexed && color == PNG_COLOR_TYPE_PALETTE;
    if (!reader->holds_indexes)
        png_set_expand(png);
    if (reader->holds_indexes) {
        layout = CLIMG_GRAY;
        png_set_packing(png);
    } else if ((color & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS)) {
        layout = CLIMG_RGBA;
        png_set_gray_to_rgb(png);
    }
    if (wide && io_host_is_little_endian())
        png_set_swap(png);
    const io_claim claim = { png_get_image_width(png, info), png_get_image_height(png, info), 1 };
    return io_accept(reader, claim, layout, wide ? CLIMG_U16 : CLIMG_U8);
}

static climg_status decode(io_reader *reader, png_structp png, png_infop info)
{
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* io_accept has climg's own */
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    io_png_choose_chunks(reader, png);
    png_read_info(png, info);
    const io_space space = png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR ? IO_RGB : IO_GRAY;
    IO_TRY(choose_format(reader, png, info));
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);

    const size_t height = (size_t)reader->picture.desc.height;
    const size_t row_bytes = reader->picture.bytes / height;
    if (png_get_rowbytes(png, info) != row_bytes)
        return io_damaged(reader, "its chunks disagree on the pixel format");
    IO_TRY(io_allocate(reader));
    png_set_benign_errors(png, 0); /* or a wrong checksum of the pixels is only a warning */
    for (int pass = 0; pass < passes; pass++) {
        for (size_t y = 0; y < height; y++)
            png_read_row(png, (uint8_t *)reader->picture.pixels + y * row_bytes, NULL);
    }
    png_set_benign_errors(png, 1);
    png_read_end(png, info);
    return io_png_read_chunks(reader, png, info, space);
}

static climg_status guarded_decode(png_input *input, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return input->status;
    png_set_read_fn(png, input, read_bytes);
    return decode(input->reader, png, info);
}

climg_status io_read_png(io_reader *reader)
{
    png_input input = { .reader = reader };
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &input, on_read_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const climg_status status =
        info ? guarded_decode(&input, png, info) : IO_FAIL_NO_MEMORY(reader);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

static void on_write_error(png_structp png, png_const_charp message)
{
    const io_writer *writer = png_get_error_ptr(png);
    io_record(&writer->subject, "libpng failed: %s", message);
    png_longjmp(png, 1);
}

static void write_bytes(png_structp png, png_bytep data, size_t bytes)
{
    if (!io_put(png_get_io_ptr(png), data, bytes))
        png_longjmp(png, 1);
}

static void flush_nothing(png_structp png)
{
    (void)png;
}

static climg_status encode(io_writer *writer, png_structp png, png_infop info)
{
    static const int colors[] = {
        [1] = PNG_COLOR_TYPE_GRAY, [3] = PNG_COLOR_TYPE_RGB, [4] = PNG_COLOR_TYPE_RGBA
    };
    const climg_desc desc = writer->picture.desc;
    png_set_write_fn(png, writer, write_bytes, flush_nothing);
    png_set_user_limits(png, CLIMG_MAX_SIDE, CLIMG_MAX_SIDE);
    /* For speed. On photos this filter alone does within a few percent of trying all five. */
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_UP);
    png_set_IHDR(png, info, (png_uint_32)desc.width, (png_uint_32)desc.height,
                 desc.type == CLIMG_U16 ? 16 : 8, colors[writer->channels], PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    IO_TRY(io_png_write_info(writer, png, info));
    if (io_host_is_little_endian())
        png_set_swap(png);
    for (int y = 0; y < desc.height; y++) {
        io_gather_row(writer, y, writer->row);
        png_write_row(png, writer->row);
    }
    png_write_end(png, info);
    return CLIMG_OK;
}

static climg_status guarded_encode(io_writer *writer, png_structp png, png_infop info)
{
    if (setjmp(png_jmpbuf(png)))
        return CLIMG_ERROR_FILE;
    return encode(writer, png, info);
}

climg_status io_write_png(io_writer *writer)
{
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, writer, on_write_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const climg_status status =
        info ? guarded_encode(writer, png, info) : IO_FAIL_NO_MEMORY(writer);
    png_destroy_write_struct(&png, &info);
    return status;
}
