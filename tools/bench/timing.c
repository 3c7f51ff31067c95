#include "timing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A run is long enough that its one finish adds well under a hundredth. */
enum { RUN_US = 3000, MIN_RUNS = 3, MAX_RUNS = 255, MAX_CALLS = 4096, MAX_QUEUED = 64 };

/* A runner that has used this many budgets stops even short of MIN_RUNS. */
enum { OVERDRAFT = 8 };

typedef struct run_log {
    int calls; /* in each run */
    int runs;
    double spent_us;
    double us[MAX_RUNS];
    bool failed;
} run_log;

static double clock_us(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e6 + (double)time.tv_nsec / 1e3;
}

double now_us(void)
{
    return clock_us(CLOCK_MONOTONIC);
}

/* OpenMP's threads spin for a while after their work. A nap is longer than the scheduler's tick,
   which is when a running thread's time is counted. */
static void wait_until_idle(void)
{
    enum { NAP_US = 5000, MOST_NAPS = 50 };
    for (int i = 0; i < MOST_NAPS; i++) {
        const double before = clock_us(CLOCK_PROCESS_CPUTIME_ID);
        nanosleep(&(struct timespec){ .tv_nsec = NAP_US * 1000L }, NULL);
        if (clock_us(CLOCK_PROCESS_CPUTIME_ID) - before < 0.1 * NAP_US)
            return;
    }
}

static int compare_doubles(const void *a, const void *b)
{
    const double left = *(const double *)a;
    const double right = *(const double *)b;
    return (left > right) - (left < right);
}

double median(double *values, int count)
{
    qsort(values, (size_t)count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Returns the time per call. */
static double run(bench_runner *runner, run_log *log, int calls)
{
    const double start = now_us();
    for (int i = 0; i < calls && !log->failed; i++)
        log->failed = !runner->call(runner->state);
    const double enqueued = now_us();
    if (!runner->finish(runner->state))
        log->failed = true;
    const double us = (runner->host_only ? enqueued : now_us()) - start;
    if (log->failed && !runner->failure[0])
        snprintf(runner->failure, sizeof runner->failure, "%s", last_problem());
    return us / calls;
}

static void record(run_log *log, double us)
{
    log->us[log->runs++] = us;
    log->spent_us += us * log->calls;
}

/* One call and its finish overstate a short call, so the estimate is refined by a longer run. */
static void choose_calls(bench_runner *runner, run_log *log)
{
    const int least = runner->least_calls > 1 ? runner->least_calls : 1;
    log->calls = least;
    for (int pass = 0; pass < 3 && !log->failed; pass++) {
        const double us = run(runner, log, log->calls);
        if (log->calls == least && us * least >= RUN_US) {
            record(log, us);
            return;
        }
        log->calls =
            (int)fmin(fmax(ceil(RUN_US / us), least), runner->host_only ? MAX_QUEUED : MAX_CALLS);
    }
}

static bool wants_more(const run_log *log, double budget_us)
{
    const double allowed_us = log->runs < MIN_RUNS ? OVERDRAFT * budget_us : budget_us;
    return !log->failed && log->runs < MAX_RUNS && (log->runs == 0 || log->spent_us < allowed_us);
}

static void take_turn(bench_runner *runner, run_log *log, bool waits)
{
    if (waits)
        wait_until_idle();
    /* An untimed call wakes the runner's threads, or switches the GPU over to its context. */
    if (log->calls > 1)
        run(runner, log, 1);
    record(log, run(runner, log, log->calls));
}

void race(bench_runner *runners, int count, double budget_us)
{
    run_log *logs = zeroed_array((size_t)count, sizeof *logs);
    bool waits = false;
    for (int i = 0; i < count; i++)
        waits |= runners[i].leaves_threads;
    for (int i = 0; i < count; i++) {
        if (waits)
            wait_until_idle();
        choose_calls(&runners[i], &logs[i]);
    }
    for (bool busy = true; busy;) {
        busy = false;
        for (int i = 0; i < count; i++)
            if (wants_more(&logs[i], budget_us)) {
                take_turn(&runners[i], &logs[i], waits);
                busy = true;
            }
    }
    for (int i = 0; i < count; i++)
        runners[i].us = logs[i].failed ? 0 : median(logs[i].us, logs[i].runs);
    free(logs);
}
