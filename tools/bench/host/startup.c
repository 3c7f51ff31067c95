/* The wait for a first result, in a new process: a context, an upload, a resize and a download.
   Cold starts with empty kernel caches, climg's and the driver's; warm finds them filled. */
#define _XOPEN_SOURCE 700

#include "check.h"
#include "host/host.h"
#include "rows/rows.h"

#include <errno.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum { RUNS = 3, PATH_SIZE = 1024, OPEN_FOLDERS = 16 };
enum { COLD, WARM };

static const char *const cache_variables[] = {
    "CLIMG_CACHE_DIR", "POCL_CACHE_DIR",        "CUDA_CACHE_PATH",
    "NEO_CACHE_DIR",   "MESA_SHADER_CACHE_DIR", "AMD_COMGR_CACHE_DIR",
};
enum { CACHE_COUNT = sizeof cache_variables / sizeof *cache_variables };

static char drivers[8 * PATH_SIZE];

static void plan_first_result(bench_job *job)
{
    job->width = 640;
    job->height = 480;
    add_input(job, job_desc(job));
    add_output(job, job_desc_sized(job, 427, 320));
    add_link(job, "resize", 0, 1);
}

bool print_first_result(const bench_options *options)
{
    bench_job job = { .row = &startup_rows[COLD], .format = { CLIMG_RGB, CLIMG_U8 } };
    plan_first_result(&job);
    job_make_pixels(&job);
    const climg_desc from = job.operands[0].desc;
    const climg_desc to = job.operands[1].desc;
    void *pixels = zeroed_array(climg_desc_bytes(to), 1);
    climg_context *context = NULL;
    climg_image *src = NULL;
    climg_image *dst = NULL;

    const double start = now_us();
    bool done = succeeded(climg_context_create(
                    CLIMG_WITH(climg_context_params, .device = options->device), &context)) &&
                succeeded(climg_image_create_desc(context, from, &src)) &&
                succeeded(climg_image_create_desc(context, to, &dst)) &&
                succeeded(climg_upload(src, job.operands[0].pixels, 0, climg_desc_bytes(from))) &&
                succeeded(climg_resize(src, dst, NULL)) &&
                succeeded(climg_download(dst, pixels, 0, climg_desc_bytes(to)));
    const double us = now_us() - start;
    done = done && check_strictly(&job, (bench_output){ .pixels = pixels });
    if (done)
        printf("%.0f\n", us);

    climg_image_release(src);
    climg_image_release(dst);
    climg_context_release(context);
    free(pixels);
    pixels_shutdown();
    return done;
}

void remember_drivers(void)
{
    const char *files = getenv("OCL_ICD_FILENAMES");
    if (files)
        snprintf(drivers, sizeof drivers, "OCL_ICD_FILENAMES=%s", files);
}

static bool set_same_variable(const char *a, const char *b)
{
    return strncmp(a, b, strcspn(a, "=") + 1) == 0;
}

/* This process's environment as it began, with every cache in the folder. Free the array only. */
static char **environment_with(const char *folder, char settings[CACHE_COUNT][2 * PATH_SIZE])
{
    size_t count = 0;
    while (environ[count])
        count++;
    char **environment = zeroed_array(count + CACHE_COUNT + 1, sizeof *environment);
    char **next = environment;
    for (int i = 0; i < CACHE_COUNT; i++) {
        snprintf(settings[i], sizeof settings[i], "%s=%s", cache_variables[i], folder);
        *next++ = settings[i];
    }
    for (size_t i = 0; i < count; i++) {
        bool replaced = false;
        for (int j = 0; j < CACHE_COUNT; j++)
            replaced |= set_same_variable(settings[j], environ[i]);
        if (!replaced)
            *next++ = set_same_variable(drivers, environ[i]) ? drivers : environ[i];
    }
    return environment;
}

/* Runs this program again with --first-result, and its standard output in the file. */
static bool run_child(const bench_testbed *testbed, const char *folder, FILE *output)
{
    char program[PATH_SIZE];
    char device[32];
    snprintf(program, sizeof program, "%s", testbed->options->program);
    snprintf(device, sizeof device, "%d:%d", testbed->device.platform_index,
             testbed->device.device_index);
    char *const arguments[] = { program, "--first-result", "--device", device, NULL };
    char settings[CACHE_COUNT][2 * PATH_SIZE];
    char **environment = environment_with(folder, settings);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
    pid_t child = 0;
    const int error = posix_spawnp(&child, program, &actions, NULL, arguments, environment);
    posix_spawn_file_actions_destroy(&actions);
    free(environment);
    if (error)
        return fail("cannot run %s again: %s", program, strerror(error));
    int status = 0;
    return (waitpid(child, &status, 0) == child && status == 0) ||
           fail("%s --first-result failed", program);
}

static bool time_child(const bench_testbed *testbed, const char *folder, double *us)
{
    FILE *output = tmpfile();
    if (!output)
        return fail("cannot make a temporary file: %s", strerror(errno));
    char line[64] = "";
    const bool ran = run_child(testbed, folder, output);
    *us = fseek(output, 0, SEEK_SET) == 0 && fgets(line, sizeof line, output) ? strtod(line, NULL)
                                                                              : 0;
    fclose(output);
    return ran && (*us > 0 || fail("--first-result printed no time"));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

/* Times `count` processes, one after another, that share a new cache folder. */
static bool time_children(const bench_testbed *testbed, int count, double *us)
{
    const char *temporary = getenv("TMPDIR");
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/climg-bench-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    if (!mkdtemp(folder))
        return fail("cannot make the folder %s: %s", folder, strerror(errno));
    bool timed = true;
    for (int i = 0; i < count && timed; i++)
        timed = time_child(testbed, folder, &us[i]);
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    return timed;
}

static void measure_startup(bench_testbed *testbed, bench_job *job, bench_result *result)
{
    double us[1 + RUNS]; /* a warm series starts with a cold run, which is left out */
    bool timed = job->row->variant == COLD || time_children(testbed, 1 + RUNS, us);
    for (int run = 1; run <= RUNS && timed && job->row->variant == COLD; run++)
        timed = time_children(testbed, 1, &us[run]);
    if (timed)
        result->us = median(us + 1, RUNS);
    else
        result_note(result, "climg", last_problem());
}

#define STARTUP                                                                                    \
    STARTUP_ROWS, "rgb-u8", .plan = plan_first_result, .tolerance = 1, .measure = measure_startup

const bench_row startup_rows[] = {
    { "first-result-cold", STARTUP, .variant = COLD },
    { "first-result-warm", STARTUP, .variant = WARM },
    { 0 },
};
