#include "files.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char directory[] = "/tmp/climg-io-XXXXXX";

static int visit_files(int (*visit)(const char *))
{
    int count = 0;
    DIR *listing = opendir(".");
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            count += !visit || visit(entry->d_name) == 0;
    }
    if (listing)
        closedir(listing);
    return count;
}

static void leave_scratch_directory(void)
{
    visit_files(remove);
    if (chdir("..") == 0)
        rmdir(directory);
}

void enter_scratch_directory(void)
{
    CHECK(mkdtemp(directory) && chdir(directory) == 0);
    atexit(leave_scratch_directory);
}

int count_files(void)
{
    return visit_files(NULL);
}

void put_file(const char *name, blob contents)
{
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(contents.data, 1, contents.size, file) == contents.size);
    CHECK(fclose(file) == 0);
}

blob get_file(const char *name)
{
    static uint8_t data[1 << 20];
    FILE *file = fopen(name, "rb");
    CHECK_THAT(file, "cannot open %s", name);
    const size_t size = fread(data, 1, sizeof data, file);
    CHECK(feof(file) && fclose(file) == 0);
    return (blob){ data, size };
}

bool was_built(climg_status status)
{
    const bool missing =
        status == CLIMG_ERROR_UNSUPPORTED && strstr(climg_last_error(), "built without");
    if (missing)
        printf("not tested: %s\n", climg_last_error());
    return !missing;
}

bool has_format(const char *name)
{
    return was_built(climg_save_check((climg_desc){ 1, 1, CLIMG_GRAY, CLIMG_U8, 1 }, name, NULL));
}

bool reads_gif(void)
{
    climg_picture picture;
    return was_built(decode(BLOB("GIF89a"), NULL, &picture));
}

/* With tags in each of its directories, so that they too are cut and mutated. */
static const char exif[] = "II*\0\x08\0\0\0\3\0"
                           "\x12\1\3\0\1\0\0\0\6\0\0\0"             /* orientation */
                           "\x3b\1\2\0\6\0\0\0\x44\0\0\0"           /* artist */
                           "\x69\x87\4\0\1\0\0\0\x32\0\0\0\0\0\0\0" /* the next directory */
                           "\1\0\2\xa0\3\0\1\0\0\0\1\0\0\0\0\0\0\0" /* width */
                           "Annie\0";

static sample saved_sample(const char *name)
{
    rng random = rng_named(name);
    climg_picture picture = random_picture(&random, (climg_desc){ 12, 9, CLIMG_RGB, CLIMG_U8, 1 });
    const climg_metadata *metadata = CLIMG_WITH(climg_metadata, .dpi_x = 72, .dpi_y = 96,
                                                .exif = exif, .exif_bytes = sizeof exif - 1);
    CHECK_OK(climg_picture_write(
        &picture, name, CLIMG_WITH(climg_save_params, .metadata = metadata, .keep_exif = 1)));
    free(picture.pixels);
    const blob file = get_file(name);
    return (sample){ name, { memcpy(zeroed(file.size), file.data, file.size), file.size } };
}

size_t sample_files(const sample **out)
{
    static const char *const saved[] = { "a.png", "a.jpg", "a.tif", "a.bmp", "a.ppm", "a.npy" };
    const sample spelled_out[] = {
        { "a.pbm", BLOB("P4\n9 2\n\x55\x80\xaa\0") },
        { "text.pgm", BLOB("P2\n# note\n3 1\n1023\n1000 512 7") },
        { "a.tga", BLOB("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0abcdefghijkl") },
        { "runs.tga", BLOB("\0\1\x09\0\0\2\0\x18\0\0\0\0\3\0\2\0\x08\0abcdef\x83\1\1\0\1") },
        { "os2.bmp", BLOB("BM\x28\0\0\0\0\0\0\0\x20\0\0\0\x0c\0\0\0\2\0\2\0\1\0\1\0abcdef\x80\0\0\0"
                          "\x40\0\0\0") },
        { "a.gif", BLOB("GIF89a\1\0\1\0\x80\0\0abcdef\x21\xf9\4\1\0\0\0\0\x2c\0\0\0\0\1\0\1\0\0\2\2"
                        "\x44\1\0\x3b") },
        { "a.webp", BLOB("RIFF\x1a\0\0\0WEBPVP8L\x0d\0\0\0\x2f\0\0\0\x10\x07\x10\x11\x11\x88\x88"
                         "\xfe\x07\0") },
    };
    static sample samples[COUNT_OF(saved) + COUNT_OF(spelled_out)];
    static size_t count;
    *out = samples;
    if (count)
        return count;
    for (size_t i = 0; i < COUNT_OF(saved); i++) {
        if (has_format(saved[i]))
            samples[count++] = saved_sample(saved[i]);
    }
    for (size_t i = 0; i < COUNT_OF(spelled_out); i++) {
        climg_picture picture;
        const climg_status status = decode(spelled_out[i].contents, NULL, &picture);
        if (was_built(status)) {
            CHECK_THAT(status == CLIMG_OK, "%s: %s", spelled_out[i].name, climg_last_error());
            samples[count++] = spelled_out[i];
        }
        climg_picture_release(&picture);
    }
    return count;
}

blob npy_file(const char *dictionary, size_t sample_bytes)
{
    static uint8_t data[1 << 16];
    const size_t length = strlen(dictionary);
    CHECK(10 + length + sample_bytes < sizeof data);
    memset(data, 0, 10 + length + sample_bytes);
    sprintf((char *)data, "\x93NUMPY\1%c%c%c%s", 0, (int)(length % 256), (int)(length / 256),
            dictionary);
    return (blob){ data, 10 + length + sample_bytes };
}

climg_picture random_picture(rng *random, climg_desc desc)
{
    const size_t bytes = climg_desc_bytes(desc);
    const climg_picture picture = { .desc = desc, .pixels = zeroed(bytes), .bytes = bytes };
    rng_bytes(random, picture.pixels, bytes);
    return picture;
}

climg_status decode(blob file, const climg_load_params *params, climg_picture *out)
{
    /* A copy of the exact size, so that a sanitizer sees any read past its end. */
    void *copy = memcpy(zeroed(file.size + !file.size), file.data, file.size);
    const climg_status status = climg_picture_decode(copy, file.size, params, out);
    free(copy);
    return status;
}

void check_desc(climg_desc actual, climg_desc expected)
{
    CHECK_INT(actual.width, expected.width);
    CHECK_INT(actual.height, expected.height);
    CHECK_INT(actual.layout, expected.layout);
    CHECK_INT(actual.type, expected.type);
    CHECK_INT(actual.count, expected.count);
}
