/* Writing pictures: what comes back, what is refused, and what survives a failure. */
#include "files.h"

#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

static const climg_picture dot = { { 1, 1, CLIMG_GRAY, CLIMG_U8, 1 }, .pixels = "z", .bytes = 1 };

/* Each layout's channels in memory; lower case for planes. Gray is 'R', 'G' and 'B' at once. */
static const char *const orders[] = {
    [CLIMG_GRAY] = "Y",    [CLIMG_RGB] = "RGB",        [CLIMG_BGR] = "BGR",
    [CLIMG_RGBA] = "RGBA", [CLIMG_BGRA] = "BGRA",      [CLIMG_RGBX] = "RGBX",
    [CLIMG_BGRX] = "BGRX", [CLIMG_RGB_PLANAR] = "rgb", [CLIMG_BGR_PLANAR] = "bgr",
};

static const uint8_t *find_sample(const climg_picture *picture, size_t pixel, char channel)
{
    const char *order = orders[picture->desc.layout];
    const char *interleaved = strchr(order, channel), *plane = strchr(order, channel + 'a' - 'A');
    size_t index = pixel;
    if (interleaved)
        index = pixel * strlen(order) + (size_t)(interleaved - order);
    if (plane)
        index += (size_t)(plane - order) * (size_t)(picture->desc.width * picture->desc.height);
    return (const uint8_t *)picture->pixels + index * climg_type_size(picture->desc.type);
}

static void check_colors_return(const char *name, climg_desc desc, rng *random)
{
    const climg_picture saved = random_picture(random, desc);
    climg_picture loaded;
    CHECK_OK(climg_picture_write(&saved, name, NULL));
    CHECK_OK(climg_picture_read(name, NULL, &loaded));
    const bool alpha = strchr(orders[desc.layout], 'A');
    const bool gray = desc.layout == CLIMG_GRAY && !strstr(name, "bmp") && !strstr(name, "ppm") &&
                      !strstr(name, "webp");
    const bool band = strchr(orders[desc.layout], 'X') && strstr(name, "TIFF");
    const climg_layout opaque = band ? CLIMG_RGBX : CLIMG_RGB, color = alpha ? CLIMG_RGBA : opaque;
    check_desc(loaded.desc,
               (climg_desc){ desc.width, desc.height, gray ? CLIMG_GRAY : color, desc.type, 1 });
    for (size_t pixel = 0; pixel < (size_t)desc.width * (size_t)desc.height; pixel++) {
        for (const char *channel = orders[color]; *channel; channel++)
            CHECK_BYTES(find_sample(&loaded, pixel, *channel), find_sample(&saved, pixel, *channel),
                        climg_type_size(desc.type));
    }
    free(saved.pixels);
    climg_picture_release(&loaded);
}

static void every_layout_keeps_its_colors(void)
{
    static const struct {
        const char *name;
        climg_type last_type;
        bool alpha;
    } formats[] = {
        { "a.PNG", CLIMG_U16, true },  { "a.TIFF", CLIMG_F32, true }, { "a.bmp", CLIMG_U8, true },
        { "a.ppm", CLIMG_U16, false }, { "a.Pnm", CLIMG_U16, false }, { "a.webp", CLIMG_U8, true },
    };
    rng random = rng_named("colors");
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (!has_format(formats[i].name))
            continue;
        for (climg_layout layout = CLIMG_GRAY; layout <= CLIMG_BGR_PLANAR; layout++) {
            for (climg_type type = CLIMG_U8; type <= formats[i].last_type; type++) {
                const climg_desc desc = { rng_int(&random, 1, 19), rng_int(&random, 1, 9), layout,
                                          type, 1 };
                if (formats[i].alpha || !strchr(orders[layout], 'A'))
                    check_colors_return(formats[i].name, desc, &random);
            }
        }
    }
}

static void check_npy(climg_desc desc, climg_axes axes, const char *text)
{
    rng random = rng_named(text);
    const climg_picture saved = random_picture(&random, desc);
    CHECK_OK(climg_picture_write(&saved, "a.npy", CLIMG_WITH(climg_save_params, .axes = axes)));
    const blob file = get_file("a.npy");
    CHECK_INT(file.size, 128 + saved.bytes);
    CHECK_BYTES(file.data + 128, saved.pixels, saved.bytes);
    char header[118] = "";
    CHECK_CONTAINS(memcpy(header, file.data + 10, sizeof header - 1), text);

    CHECK_OK(climg_picture_write(&saved, "a.raw", NULL));
    CHECK_INT(get_file("a.raw").size, saved.bytes);
    CHECK_BYTES(get_file("a.raw").data, saved.pixels, saved.bytes);
    free(saved.pixels);
}

static void npy_and_raw_keep_the_samples(void)
{
    check_npy((climg_desc){ 7, 5, CLIMG_GRAY, CLIMG_U8, 0 }, 0, "(5, 7)");
    check_npy((climg_desc){ 7, 5, CLIMG_BGRX, CLIMG_S16, 1 }, 0, "(5, 7, 4)");
    check_npy((climg_desc){ 7, 5, CLIMG_GRAY, CLIMG_F16, 2 }, 0, "(2, 5, 7)");
    check_npy((climg_desc){ 7, 5, CLIMG_RGB_PLANAR, CLIMG_F32, 2 }, 0, "(2, 3, 5, 7)");
    check_npy((climg_desc){ 7, 5, CLIMG_GRAY, CLIMG_U8, 1 }, CLIMG_AXES_NCHW, "(1, 1, 5, 7)");
    check_npy((climg_desc){ 8, 4, CLIMG_NV12, CLIMG_U8, 1 }, 0, "(6, 8)");
    check_npy((climg_desc){ 8, 4, CLIMG_YUYV, CLIMG_U8, 1 }, 0, "(4, 8, 2)");
    CHECK_ERROR(climg_save_check((climg_desc){ 7, 5, CLIMG_RGB, CLIMG_U8, 1 }, "a.npy",
                                 CLIMG_WITH(climg_save_params, .axes = CLIMG_AXES_CHW)),
                CLIMG_ERROR_ARGUMENT, "axes CHW do not describe 7x5 rgb u8");
}

static void jpeg_quality(void)
{
    if (!has_format("a.jpg"))
        return;
    rng random = rng_named("quality");
    const climg_picture saved =
        random_picture(&random, (climg_desc){ 32, 24, CLIMG_BGR, CLIMG_U8, 1 });
    CHECK_OK(climg_picture_write(&saved, "low.jpg", CLIMG_WITH(climg_save_params, .quality = 20)));
    CHECK_OK(
        climg_picture_write(&saved, "top.jpeg", CLIMG_WITH(climg_save_params, .quality = 100)));
    const size_t low_size = get_file("low.jpg").size;
    CHECK(2 * low_size < get_file("top.jpeg").size);
    climg_picture loaded;
    CHECK_OK(climg_picture_read("top.jpeg", NULL, &loaded));
    for (size_t pixel = 0; pixel < saved.bytes / 3; pixel++)
        CHECK_NEAR(*find_sample(&loaded, pixel, 'R'), *find_sample(&saved, pixel, 'R'), 4);
    climg_picture_release(&loaded);
    free(saved.pixels);
}

static void refusals_name_the_way_out(void)
{
    static const struct {
        const char *name;
        climg_desc desc;
        const char *advice;
    } cases[] = {
        { "b.jpg", { 2, 2, CLIMG_RGB, CLIMG_F32, 1 }, "`convert type=u8 scale=255`" },
        { "b.jpg", { 2, 2, CLIMG_RGB, CLIMG_U16, 1 }, "`convert type=u8 scale=0.00389105`" },
        { "b.jpg", { 2, 2, CLIMG_BGRA, CLIMG_U8, 1 }, "alpha; add the step `color to=rgb`" },
        { "b.png", { 2, 2, CLIMG_GRAY, CLIMG_S16, 1 }, "`convert type=u8" },
        { "b.png", { 2, 2, CLIMG_NV12, CLIMG_U8, 1 }, "`color to=rgb`" },
        { "b.png", { 2, 2, CLIMG_RGB, CLIMG_U8, 2 }, "batch of 2; save as .npy" },
        { "b.pgm", { 2, 2, CLIMG_RGB, CLIMG_U8, 1 }, "`gray`" },
        { "b.gif", { 2, 2, CLIMG_RGB, CLIMG_U8, 1 }, "climg writes .png" },
        { "b.png/c", { 2, 2, CLIMG_RGB, CLIMG_U8, 1 }, "climg writes .png" },
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_ERROR(climg_save_check(cases[i].desc, cases[i].name, NULL), CLIMG_ERROR_UNSUPPORTED,
                    cases[i].advice);
    CHECK_ERROR(climg_save_check((climg_desc){ 70000, 2, CLIMG_RGB, CLIMG_U8, 1 }, "b.jpg", NULL),
                CLIMG_ERROR_LIMIT, "limit of 65500");
    CHECK_ERROR(climg_picture_write(&dot, "b.jpg", CLIMG_WITH(climg_save_params, .quality = 101)),
                CLIMG_ERROR_ARGUMENT, "quality is 101");
    CHECK_ERROR(climg_picture_write(&(climg_picture){ dot.desc, .pixels = "" }, "b.raw", NULL),
                CLIMG_ERROR_ARGUMENT, "takes 1");
    CHECK_ERROR(climg_picture_write(&dot, "absent/b.raw", NULL), CLIMG_ERROR_FILE, "No such file");
    CHECK_ERROR(climg_picture_write(&dot, NULL, NULL), CLIMG_ERROR_ARGUMENT, "path is NULL");
}

static climg_status write_with_room_for(size_t bytes, const climg_picture *picture,
                                        const char *name)
{
    struct rlimit usual;
    CHECK(getrlimit(RLIMIT_FSIZE, &usual) == 0 && signal(SIGXFSZ, SIG_IGN) != SIG_ERR);
    CHECK(setrlimit(RLIMIT_FSIZE, &(struct rlimit){ bytes, usual.rlim_max }) == 0);
    const climg_status status = climg_picture_write(picture, name, NULL);
    CHECK(setrlimit(RLIMIT_FSIZE, &usual) == 0);
    return status;
}

static void a_full_disk_loses_nothing(void)
{
    static const char *const names[] = { "c.png",  "c.jpg", "c.tif", "c.bmp",
                                         "c.webp", "c.ppm", "c.npy", "c.yuv" };
    rng random = rng_named("full disk");
    const climg_picture picture =
        random_picture(&random, (climg_desc){ 99, 99, CLIMG_RGB, CLIMG_U8, 1 });
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (!has_format(names[i]))
            continue;
        CHECK_OK(climg_picture_write(&picture, names[i], NULL));
        const size_t size = get_file(names[i]).size, rooms[] = { 0, size / 2, size - 1 };
        put_file(names[i], BLOB("earlier"));
        const int files = count_files();
        for (size_t j = 0; j < COUNT_OF(rooms); j++) {
            CHECK_ERROR(write_with_room_for(rooms[j], &picture, names[i]), CLIMG_ERROR_FILE,
                        "cannot write: File too large");
            CHECK_BYTES(get_file(names[i]).data, "earlier", 7);
            CHECK_INT(count_files(), files);
        }
    }
    free(picture.pixels);
}

static void links_and_modes_survive(void)
{
    struct stat info;
    umask(022);
    CHECK(symlink("real.raw", "link.raw") == 0);
    CHECK_OK(climg_picture_write(&dot, "link.raw", NULL));
    CHECK(stat("real.raw", &info) == 0 && (info.st_mode & 0777) == 0644);
    CHECK(chmod("real.raw", 0600) == 0);
    CHECK_OK(climg_picture_write(&dot, "./link.raw", NULL));
    CHECK(stat("real.raw", &info) == 0 && (info.st_mode & 0777) == 0600);
    CHECK(lstat("link.raw", &info) == 0 && S_ISLNK(info.st_mode));

    char longest[256] = "";
    memset(longest, 'n', 251);
    memcpy(longest + 251, ".raw", 5);
    CHECK_OK(climg_picture_write(&dot, longest, NULL));
}

static void pieces_take_the_place_of_a_file_only_when_committed(void)
{
    climg_file *file;
    put_file("pieces.raw", BLOB("earlier"));
    const int files = count_files();
    for (int commits = 0; commits < 2; commits++) {
        CHECK_OK(climg_file_create("pieces.raw", &file));
        CHECK_OK(climg_file_write(file, "new ", 4));
        CHECK_OK(climg_file_write(file, "one", 3));
        if (commits) {
            CHECK_OK(climg_file_commit(file));
            CHECK_ERROR(climg_file_write(file, "!", 1), CLIMG_ERROR_ARGUMENT, "was committed");
        }
        climg_file_release(file);
        CHECK_BYTES(get_file("pieces.raw").data, commits ? "new one" : "earlier", 7);
        CHECK_INT(count_files(), files);
    }
    CHECK_OK(climg_file_create("/dev/full", &file));
    CHECK_ERROR(climg_file_write(file, "!", 1), CLIMG_ERROR_FILE, "No space left");
    CHECK_ERROR(climg_file_commit(file), CLIMG_ERROR_ARGUMENT, "a write to it failed");
    climg_file_release(file);
    CHECK_ERROR(climg_file_create("absent/b.raw", &file), CLIMG_ERROR_FILE, "No such file");
    CHECK(file == NULL);
}

/* Nothing can be saved after this. */
static void abandoned_writes_leave_nothing(void)
{
    climg_file *first, *second;
    const int files = count_files();
    CHECK_OK(climg_file_create("first.raw", &first));
    CHECK_OK(climg_file_create("second.raw", &second));
    CHECK_INT(count_files(), files + 2);
    climg_abandon_writes();
    CHECK_ERROR(climg_file_commit(first), CLIMG_ERROR_FILE, "canceled");
    CHECK_ERROR(climg_picture_write(&dot, "third.raw", NULL), CLIMG_ERROR_FILE, "canceled");
    CHECK_INT(count_files(), files);
    climg_file_release(first);
    climg_file_release(second);
}

static void *write_and_read(void *name)
{
    rng random = rng_named(name);
    for (int i = 0; i < 40; i++)
        check_colors_return(name, (climg_desc){ 40, 30, CLIMG_BGR, CLIMG_U8, 1 }, &random);
    return NULL;
}

static void threads_work_at_once(void)
{
    static char names[][8] = {
        "t1.png", "t2.png", "t1.tif", "t2.tif", "t1.bmp", "t2.bmp", "t1.ppm"
    };
    pthread_t threads[COUNT_OF(names)];
    size_t started = 0;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (has_format(names[i]))
            CHECK(pthread_create(&threads[started++], NULL, write_and_read, names[i]) == 0);
    }
    while (started > 0)
        CHECK(pthread_join(threads[--started], NULL) == 0);
}

int main(void)
{
    enter_scratch_directory();
    RUN(every_layout_keeps_its_colors);
    RUN(npy_and_raw_keep_the_samples);
    RUN(jpeg_quality);
    RUN(refusals_name_the_way_out);
    RUN(a_full_disk_loses_nothing);
    RUN(links_and_modes_survive);
    RUN(threads_work_at_once);
    RUN(pieces_take_the_place_of_a_file_only_when_committed);
    RUN(abandoned_writes_leave_nothing);
    return 0;
}
