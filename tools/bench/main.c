/* climg-bench: checks and times climg's operations, beside other libraries. */
#include "failure.h"
#include "host/host.h"
#include "run.h"
#include "selection.h"
#include "tune.h"

#include <stdlib.h>

enum { EXIT_USAGE = 2 };

static bool run_on_device(const bench_options *options, bench_results *results)
{
    remember_drivers();
    bench_testbed testbed;
    const bool done = testbed_open(&testbed, options) &&
                      (options->mode == MODE_TUNE ? tune : run_benchmark)(&testbed, results);
    testbed_close(&testbed);
    return done;
}

static bool run_mode(const bench_options *options, bench_results *results)
{
    switch (options->mode) {
    case MODE_HELP:
        print_usage();
        return true;
    case MODE_VERSION:
        printf("climg-bench %s\n", climg_version());
        return true;
    case MODE_LIST:
        list_rows(results, stdout);
        return true;
    case MODE_FIRST_RESULT:
        return print_first_result(options);
    default:
        return run_on_device(options, results);
    }
}

int main(int argc, char **argv)
{
    bench_options options;
    bench_results results = { 0 };
    int status = EXIT_SUCCESS;
    if (!options_parse(argc, argv, &options) || !select_rows(&options, &results))
        status = EXIT_USAGE;
    else if (!run_mode(&options, &results) || flushed(stdout) != SUCCEEDED)
        status = EXIT_FAILURE;
    free(results.items);

    fflush(stdout);
    if (status != EXIT_SUCCESS)
        fprintf(stderr, "climg-bench: %s\n", last_problem());
    if (status == EXIT_USAGE)
        fputs("Try 'climg-bench --help'.\n", stderr);
    return status;
}
