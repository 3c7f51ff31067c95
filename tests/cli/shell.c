#include "shell.h"

#include <ftw.h>
#include <spawn.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[4096];
static char command[8192];

static int remove_entry(const char *path, const struct stat *info, int kind, struct FTW *walk)
{
    (void)info, (void)kind, (void)walk;
    return remove(path);
}

static void remove_scratch_folder(void)
{
    nftw(scratch, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

/* Khronos's loader cuts this variable at its first colon, and would hide drivers from children. */
static char drivers[4096];

void enter_scratch_folder(void)
{
    const char *files = getenv("OCL_ICD_FILENAMES");
    snprintf(drivers, sizeof drivers, "%s", files ? files : "");

    const char *temporary = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/climg-test-XXXXXX", temporary ? temporary : "/tmp");
    CHECK(mkdtemp(scratch) && chdir(scratch) == 0 && atexit(remove_scratch_folder) == 0);

    char *path = NULL;
    const char *usual = getenv("PATH");
    CHECK(asprintf(&path, "%s:%s", PROGRAMS_DIR, usual ? usual : "/usr/bin:/bin") > 0);
    CHECK(setenv("PATH", path, 1) == 0);
    free(path);
}

shell_result shell_try(const char *format, ...)
{
    static char *out, *err;
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(command, sizeof command, format, arguments);
    va_end(arguments);
    CHECK(length < (int)sizeof command);
    CHECK(!*drivers || setenv("OCL_ICD_FILENAMES", drivers, 1) == 0);

    char *words[] = {
        "sh", "-c", "exec </dev/null >.out 2>.err; eval \"$1\"", "sh", command, NULL
    };
    pid_t child = 0;
    int status = 0;
    struct rusage usage;
    CHECK(posix_spawnp(&child, "sh", NULL, NULL, words, environ) == 0);
    CHECK(wait4(child, &status, 0, &usage) == child);

    free(out);
    free(err);
    out = read_file(".out", NULL);
    err = read_file(".err", NULL);
    return (shell_result){ WIFEXITED(status) ? WEXITSTATUS(status) : -1, out, err,
                           usage.ru_maxrss };
}

shell_result shell_expect(const char *file, int line, shell_result result, int status,
                          const char *part)
{
    /* A sanitizer's report also exits with 1, and must not pass for the failure expected. */
    const bool is_clean = !strstr(result.err, "Sanitizer") && !strstr(result.err, "runtime error");
    if (result.status != status || !strstr(result.err, part) || !is_clean)
        test_fail(file, line, "%s\nshould exit with %d and say \"%s\", and exited with %d:\n%s",
                  command, status, part, result.status, result.err);
    return result;
}

bool has_program(const char *name)
{
    return shell_try("command -v %s", name).status == 0;
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

void *read_file(const char *path, size_t *size)
{
    struct stat info;
    FILE *file = fopen(path, "rb");
    CHECK_THAT(file && fstat(fileno(file), &info) == 0, "cannot open %s", path);
    void *bytes = zeroed((size_t)info.st_size + 1);
    CHECK_INT(fread(bytes, 1, (size_t)info.st_size, file), info.st_size);
    fclose(file);
    if (size)
        *size = (size_t)info.st_size;
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    CHECK_THAT(file, "cannot create %s", path);
    CHECK(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}
