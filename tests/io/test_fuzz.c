/* Seeded fuzzing: any bytes give a whole picture or a proper error. Best run with sanitizers. */
#include "files.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PIXELS = 1 << 16, CAPACITY = 4096 };

static int rounds(void)
{
    return test_is_exhaustive() ? 200000 : test_is_long() ? 20000 : 4000;
}

static bool decodes(blob file)
{
    climg_picture picture;
    climg_set_last_error("");
    const climg_status status =
        decode(file, CLIMG_WITH(climg_load_params, .max_pixels = MAX_PIXELS), &picture);
    if (status != CLIMG_OK) {
        CHECK_THAT(status == CLIMG_ERROR_FORMAT || status == CLIMG_ERROR_UNSUPPORTED ||
                       status == CLIMG_ERROR_LIMIT,
                   "%s", climg_last_error());
        CHECK_CONTAINS(climg_last_error(), "climg_picture_decode: ");
        CHECK(picture.pixels == NULL);
        return false;
    }
    CHECK(picture.desc.width * picture.desc.height * picture.desc.count <= MAX_PIXELS);
    CHECK_INT(picture.bytes, climg_desc_bytes(picture.desc));

    /* Memory that the decoder left unwritten would differ between two runs, sooner or later. */
    climg_picture again;
    climg_metadata metadata = CLIMG_INIT(climg_metadata);
    CHECK_OK(decode(file, CLIMG_WITH(climg_load_params, .metadata = &metadata), &again));
    climg_metadata_release(&metadata);
    CHECK_BYTES(again.pixels, picture.pixels, picture.bytes);
    memset(again.pixels, 0xa5, again.bytes);
    climg_picture_release(&picture);
    climg_picture_release(&again);
    return true;
}

static size_t mutate(rng *random, uint8_t *data, size_t size)
{
    static const uint8_t edges[] = { 0, 1, 2, 3, 4, 8, 16, 32, 0x7f, 0x80, 0xff, '#', ' ', '9' };
    const int reach = size > 128 && rng_one_in(random, 2) ? 128 : (int)size; /* favour headers */
    const size_t at = (size_t)rng_int(random, 0, reach - 1);
    switch (rng_int(random, 0, 7)) {
    case 0:
        memmove(data + at + 1, data + at, size - at);
        return size + 1;
    case 1:
        memmove(data + at, data + at + 1, size - at - 1);
        return size - 1;
    case 2:
    case 3:
        data[at] ^= (uint8_t)(1 << rng_int(random, 0, 7));
        return size;
    default:
        data[at] = rng_one_in(random, 2) ? RNG_PICK(random, edges) : (uint8_t)rng_next(random);
        return size;
    }
}

static void mutated_files(void)
{
    const sample *samples;
    for (size_t i = 0, count = sample_files(&samples); i < count; i++) {
        rng random = rng_named(samples[i].name);
        int accepted = 0;
        for (int round = 0; round < rounds(); round++) {
            uint8_t data[CAPACITY];
            size_t size = samples[i].contents.size;
            CHECK(size + 4 <= sizeof data);
            memcpy(data, samples[i].contents.data, size);
            for (int edits = rng_int(&random, 1, 4); edits > 0; edits--)
                size = mutate(&random, data, size);
            accepted += decodes((blob){ data, size });
        }
        CHECK_THAT(accepted > 0 && accepted < rounds(), "%s: %d accepted", samples[i].name,
                   accepted);
    }
}

/* Whole words reach deeper into the .npy parser than single bytes do. */
static void reworded_npy_headers(void)
{
    static const char *const valid[] = {
        "{", "'descr'", ":", "'>u2'",   ",",  "'fortran_order'",
        ":", "True",    ",", "'shape'", ":",  "(",
        "2", ",",       "3", ",",       "4",  ",",
        "5", ")",       ",", "}",       "\n",
    };
    static const char *const other[] = {
        "",
        " ",
        "[",
        "'",
        "\"descr\"",
        "'<f4'",
        "'|b1'",
        "'|O'",
        "''",
        "'f999999999999999999999'",
        "False",
        "0",
        "1",
        "24",
        "2L",
        "-1",
        "99999999999999999999",
        "1,1,1,1,1,1,1,1,1,1,1,1",
    };
    rng random = rng_named("npy words");
    int accepted = 0;
    for (int round = 0; round < 5 * rounds(); round++) {
        char text[CAPACITY];
        size_t length = 0;
        for (size_t i = 0; i < COUNT_OF(valid); i++) {
            const char *word = valid[i];
            if (rng_one_in(&random, 16))
                word = rng_one_in(&random, 2) ? RNG_PICK(&random, valid) : RNG_PICK(&random, other);
            for (int copies = rng_one_in(&random, 200) ? 6 : 1; copies > 0; copies--)
                length += (size_t)snprintf(text + length, sizeof text - length, "%s", word);
        }
        accepted += decodes(npy_file(text, 240));
    }
    CHECK(accepted > 0 && accepted < 5 * rounds());
}

int main(void)
{
    enter_scratch_directory();
    RUN(mutated_files);
    RUN(reworded_npy_headers);
    return 0;
}
