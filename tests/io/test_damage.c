/* Cut, damaged, oversized and foreign files are refused, with the reason. */
#include "files.h"

#include <stdlib.h>
#include <string.h>

static void check_refused(blob file, climg_status status, const char *reason)
{
    climg_picture picture;
    put_file("bad file", file);
    CHECK_ERROR(climg_picture_read("bad file", NULL, &picture), status, reason);
    CHECK_CONTAINS(climg_last_error(), "bad file");
    CHECK(picture.pixels == NULL);
}

static void cut_at_every_length(void)
{
    enum { ENOUGH_TO_RECOGNISE = 18 };
    const sample *samples;
    for (size_t i = 0, count = sample_files(&samples); i < count; i++) {
        const blob whole = samples[i].contents;
        for (size_t size = 0; size < whole.size; size++)
            check_refused((blob){ whole.data, size }, CLIMG_ERROR_FORMAT,
                          size >= ENOUGH_TO_RECOGNISE ? "cut short" : "");
    }
}

/* A saved picture of noise, to be edited. */
static uint8_t *editable(const char *name, size_t *size)
{
    rng random = rng_named(name);
    const climg_picture picture =
        random_picture(&random, (climg_desc){ 64, 64, CLIMG_RGB, CLIMG_U8, 1 });
    CHECK_OK(climg_picture_write(&picture, name, NULL));
    free(picture.pixels);
    const blob file = get_file(name);
    *size = file.size;
    return memcpy(zeroed(file.size + 16), file.data, file.size);
}

static int count_stray_bytes(blob file)
{
    climg_picture picture;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    CHECK_OK(decode(file, CLIMG_WITH(climg_load_params, .metadata = &metadata), &picture));
    const int count = metadata.stray_bytes;
    climg_picture_release(&picture);
    climg_metadata_release(&metadata);
    return count;
}

static void a_lost_sector_is_noticed(void)
{
    static const char *const names[] = { "b.png", "b.jpg", "b.tif" };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!has_format(names[i]))
            continue;
        size_t size;
        uint8_t *data = editable(names[i], &size);
        memmove(data + size / 2, data + size / 2 + 512, 1024);
        memset(data + size / 2 + 1024, 0, 512);
        if (strstr(names[i], "jpg")) /* where the bytes left over look like padding */
            CHECK(count_stray_bytes((blob){ data, size }) > 0);
        else
            check_refused((blob){ data, size }, CLIMG_ERROR_FORMAT, "damaged");
        free(data);
    }
}

static void jpeg_endings(void)
{
    if (!has_format("b.jpg"))
        return;
    static const uint8_t padded_end[] = { 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xd9, 'x' };
    size_t size;
    uint8_t *data = editable("b.jpg", &size);
    CHECK_INT(count_stray_bytes((blob){ data, size }), 0);
    memcpy(data + size - 2, padded_end, sizeof padded_end);
    CHECK(count_stray_bytes((blob){ data, size - 2 + sizeof padded_end }) > 0);

    /* Half of the picture, properly ended, which libjpeg would complete in gray. */
    memcpy(data + size / 2, padded_end, sizeof padded_end);
    check_refused((blob){ data, size / 2 + sizeof padded_end }, CLIMG_ERROR_FORMAT, "damaged");
    free(data);
}

static void impossible_contents(void)
{
    check_refused(BLOB("P5 2 1 15\n\1\x10"), CLIMG_ERROR_FORMAT, "above its maximum");
    check_refused(BLOB("P5 2 1 0\n\0\0"), CLIMG_ERROR_FORMAT, "maximum");
    check_refused(BLOB("P5 2 -1 255\n\0\0"), CLIMG_ERROR_FORMAT, "damaged");
    if (reads_gif()) /* a frame of two pixels, with data for one */
        check_refused(BLOB("GIF89a\2\0\1\0\x80\0\0abcdef\x2c\0\0\0\0\2\0\1\0\0\2\2\x44\1\0\x3b"),
                      CLIMG_ERROR_FORMAT, "pixels are missing");
}

static void huge_claims(void)
{
    check_refused(BLOB("P6 60000 60000 255\n"), CLIMG_ERROR_LIMIT, "limit of 1073741824");
    check_refused(BLOB("P5 4294967297 1 255\nz"), CLIMG_ERROR_LIMIT, "limit of 1048576");
    check_refused(npy_file("{'descr':'<f4','fortran_order':False,'shape':(2000,999,999,3)}", 0),
                  CLIMG_ERROR_LIMIT, "limit");
    /* An A3 page at 1200 dpi is within the limit. */
    check_refused(BLOB("P6 14032 19843 65535\n"), CLIMG_ERROR_FORMAT, "cut short");
    if (reads_gif())
        check_refused(BLOB("GIF89a\xff\xff\xff\xff\0\0\0"), CLIMG_ERROR_LIMIT, "65535x65535");
}

static void every_format_obeys_max_pixels(void)
{
    const sample *samples;
    for (size_t i = 0, count = sample_files(&samples); i < count; i++) {
        climg_picture picture;
        CHECK_OK(decode(samples[i].contents, NULL, &picture));
        climg_load_params params = CLIMG_INIT(climg_load_params);
        params.max_pixels = (size_t)picture.desc.width * (size_t)picture.desc.height;
        climg_picture_release(&picture);
        CHECK_OK(decode(samples[i].contents, &params, &picture));
        climg_picture_release(&picture);
        if (--params.max_pixels)
            CHECK_ERROR(decode(samples[i].contents, &params, &picture), CLIMG_ERROR_LIMIT, "limit");
    }
}

static void foreign_formats_are_named(void)
{
    check_refused(BLOB("\0\0\0\x18"
                       "ftypheic\0\0\0\0mif1heic"),
                  CLIMG_ERROR_UNSUPPORTED, "HEIC");
    check_refused(BLOB("\0\0\0\x1c"
                       "ftypavif\0\0\0\0avifmif1"),
                  CLIMG_ERROR_UNSUPPORTED, "AVIF");
    check_refused(BLOB("%PDF-1.7"), CLIMG_ERROR_UNSUPPORTED, "PDF");
    check_refused(BLOB("Dear reader, this is no picture."), CLIMG_ERROR_FORMAT, "--raw");
    check_refused(BLOB(""), CLIMG_ERROR_FORMAT, "empty");
}

int main(void)
{
    enter_scratch_directory();
    RUN(cut_at_every_length);
    RUN(a_lost_sector_is_noticed);
    RUN(jpeg_endings);
    RUN(impossible_contents);
    RUN(huge_claims);
    RUN(every_format_obeys_max_pixels);
    RUN(foreign_formats_are_named);
    return 0;
}
