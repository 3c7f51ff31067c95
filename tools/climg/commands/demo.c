#include "demo/demo.h"
#include "files.h"
#include "signals.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { TIMED_RUNS = 21, LONGEST_ENLARGED_SIDE = 8192 };

typedef struct demo {
    const char *folder;
    climg_context *context;
    climg_image *input;
    climg_picture sheet;
    bool writes_jpeg;
} demo;

static outcome save(const demo *d, const climg_image *image, const char *name,
                    const char *extension)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.%s", d->folder, name, extension);
    return checked(climg_save(image, path, NULL));
}

/* A thin strip is stretched, since keeping its proportions would make it enormous. */
static int enlarged(int side, double factor)
{
    return (int)fmax(fmin(ceil(side * factor), LONGEST_ENLARGED_SIDE), side);
}

static outcome load_photo(demo *d, const char *path)
{
    TRY(checked(
        climg_load(d->context, path,
                   CLIMG_WITH(climg_load_params, .layout = CLIMG_RGB, .type = CLIMG_U8, .srgb = 1),
                   &d->input)));
    climg_desc desc = climg_image_desc(d->input);
    if (desc.count > 1)
        return failure("%s is a batch of %d images, and the demo takes one", path, desc.count);
    const double factor = DEMO_MIN_SIDE / fmin(desc.width, desc.height);
    if (factor <= 1)
        return SUCCEEDED;

    printf("Enlarging the %dx%d photo, since the jobs need %d pixels a side.\n", desc.width,
           desc.height, DEMO_MIN_SIDE);
    desc.width = enlarged(desc.width, factor);
    desc.height = enlarged(desc.height, factor);
    climg_image *photo = d->input;
    outcome result = checked(climg_image_create_desc(d->context, desc, &d->input));
    if (result == SUCCEEDED)
        result = checked(climg_resize(photo, d->input, NULL));
    climg_image_release(photo);
    return result;
}

static double now_in_microseconds(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

static int ascending(const void *a, const void *b)
{
    const double difference = *(const double *)a - *(const double *)b;
    return (difference > 0) - (difference < 0);
}

/* The first run builds the kernel, and the median leaves it out. */
static climg_status time_job(const demo *d, const demo_job *job, const job_images *images,
                             double *median)
{
    double times[TIMED_RUNS];
    for (int i = 0; i < TIMED_RUNS; i++) {
        const double start = now_in_microseconds();
        TRY(job->run(images));
        TRY(climg_finish(d->context));
        times[i] = now_in_microseconds() - start;
    }
    qsort(times, TIMED_RUNS, sizeof *times, ascending);
    *median = times[TIMED_RUNS / 2];
    return CLIMG_OK;
}

static outcome show_job(const demo *d, int index, job_images *images)
{
    const demo_job *job = &demo_jobs[index];
    double microseconds = 0;
    TRY(checked(job->prepare(d->input, images)));
    TRY(checked(time_job(d, job, images, &microseconds)));

    char time[32];
    snprintf(time, sizeof time, "%.3f ms", microseconds / 1000);
    printf("  %-22s %-35s %11s\n", job->title, job->detail, time);
    fflush(stdout);

    TRY(save(d, images->dst, job->file, job->saves_jpeg_and_yuv ? "yuv" : "png"));
    if (job->saves_jpeg_and_yuv && d->writes_jpeg)
        TRY(save(d, images->dst, job->file, "jpg"));
    return sheet_place(&d->sheet, index + 1, images->dst, job->title, job->detail, time);
}

static outcome show_input(demo *d, const char *photo)
{
    TRY(photo ? load_photo(d, photo) : test_card_create(d->context, &d->input));
    const climg_desc desc = climg_image_desc(d->input);
    char size[64];
    snprintf(size, sizeof size, "%dx%d RGB", desc.width, desc.height);
    printf("Input:  %s, %s\n", photo ? photo : "the test card", size);
    TRY(make_folder(d->folder));
    TRY(save(d, d->input, "0-input", "png"));
    return sheet_place(&d->sheet, 0, d->input, photo ? "Your photo" : "The test card", size, "");
}

static outcome run_demo(demo *d, const invocation *call)
{
    climg_device_info device = CLIMG_INIT(climg_device_info);
    TRY(guard_writes());
    TRY(open_context(call, &d->context));
    TRY(checked(climg_context_device(d->context, &device)));
    printf("Device: %s\n", device.name);
    fflush(stdout);
    TRY(sheet_create(device.name, &d->sheet));
    TRY(show_input(d, call->count > 1 ? call->words[1] : NULL));

    printf("\nEach time is the median of %d runs, with the wait for the device.\n\n", TIMED_RUNS);
    for (int i = 0; i < DEMO_JOB_COUNT; i++) {
        job_images images = { 0 };
        const outcome result = show_job(d, i, &images);
        job_images_release(&images);
        TRY(problem_about(demo_jobs[i].title, result));
    }

    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/contact-sheet.png", d->folder);
    TRY(checked(climg_picture_write(&d->sheet, path, NULL)));
    if (!d->writes_jpeg)
        printf("\nThe JPEG files were skipped, since this build has no libjpeg.\n");
    printf("\nEach result is in %s, and all of them are on %s\n", d->folder, path);
    return SUCCEEDED;
}

static outcome demo_main(const invocation *call)
{
    demo d = { .folder = call->words[0],
               .writes_jpeg = check_writable_format("result.jpg") == SUCCEEDED };
    const outcome result = run_demo(&d, call);
    free(d.sheet.pixels);
    climg_image_release(d.input);
    climg_context_release(d.context);
    return result;
}

const command demo_command = {
    .name = "demo",
    .arguments = "[--device D] DIR [PHOTO]",
    .summary = "run and time the core jobs, and draw a contact sheet",
    .details = "The jobs run on PHOTO, or else on a test card. DIR gets each result, and "
               "contact-sheet.png, which shows them all.",
    .examples = "climg demo demo-output holiday.jpg",
    .min_words = 1,
    .max_words = 2,
    .run = demo_main,
    .flags = { DEVICE_FLAG },
};
