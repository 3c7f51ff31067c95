/* A climb from the built-in shape: time its neighbours beside it, move to the best, and repeat. */
#include "tune.h"

#include "entrant.h"
#include "run.h"

#include <climg/tuning.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOVE_COUNT = 10, MAX_STEPS = 6, MAX_TRIED = 1 + MAX_STEPS * MOVE_COUNT };

/* A clear winner gains this much over all the rows, and loses little on any. */
static const double clear_gain = 1.03;
static const double bearable_loss = 0.95;

typedef struct shape_search {
    bench_testbed *testbed;
    const char *class_name;
    bench_results rows;
    climg_work_shape tried[MAX_TRIED];
    int tried_count;
} shape_search;

typedef struct candidate {
    climg_work_shape shape;
    double gain;       /* over the first candidate: the geometric mean of the rows */
    double least_gain; /* 0 once it has failed or been wrong */

    const shape_search *search;
    bench_runner row; /* of the row being timed */
} candidate;

static const char *shape_text(climg_work_shape shape, char text[64])
{
    snprintf(text, 64, "%dx%d in groups of %dx%d", shape.span, shape.rows, shape.group_width,
             shape.group_height);
    return text;
}

static bool use_shape(const shape_search *search, const climg_work_shape *shape)
{
    return succeeded(climg_context_set_shape(search->testbed->context, search->class_name, shape));
}

static bool call_with_shape(void *state)
{
    const candidate *self = state;
    return use_shape(self->search, &self->shape) && self->row.call(self->row.state);
}

static bool finish(void *state)
{
    const candidate *self = state;
    return self->row.finish(self->row.state);
}

static void log_candidate(const candidate *self, const bench_result *row, double us,
                          const char *trouble)
{
    char text[64];
    if (!self->search->testbed->options->verbose)
        return;
    show_progress(0, 0, NULL);
    fprintf(stderr, "%s: %s %s: %s: ", self->search->class_name, row->row->op, row->format.name,
            shape_text(self->shape, text));
    if (us > 0)
        fprintf(stderr, "%.2f us\n", us);
    else
        fprintf(stderr, "%s\n", trouble);
}

/* Fails only if the first candidate, which the others are measured against, does. */
static bool race_candidates(const shape_search *search, bench_entrant *entrant,
                            const bench_result *row, candidate *candidates, int count)
{
    bench_runner runners[1 + MOVE_COUNT];
    int running = 0;
    for (candidate *self = candidates; self < candidates + count; self++) {
        bench_output output;
        self->row = entrant_runner(entrant);
        if (self->least_gain == 0)
            continue;
        if (use_shape(search, &self->shape) && entrant_try(entrant, search->testbed, &output) &&
            check_strictly(entrant->job, output)) {
            runners[running++] =
                (bench_runner){ .call = call_with_shape, .finish = finish, .state = self };
            continue;
        }
        if (self == candidates)
            return false;
        self->least_gain = 0;
        log_candidate(self, row, 0, last_problem());
    }

    race(runners, running, search->testbed->options->budget_us);
    for (int i = 0; i < running; i++) {
        candidate *self = runners[i].state;
        const double gain = runners[i].us > 0 ? runners[0].us / runners[i].us : 0;
        self->gain *= pow(gain, 1.0 / search->rows.count);
        self->least_gain = fmin(self->least_gain, gain);
        log_candidate(self, row, runners[i].us, runners[i].failure);
    }
    return candidates[0].least_gain > 0;
}

static bool score(const shape_search *search, candidate *candidates, int count)
{
    for (int i = 0; i < count; i++)
        candidates[i] = (candidate){ candidates[i].shape, 1, INFINITY, search };
    bench_entrant *entrant = zeroed_array(1, sizeof *entrant);
    bool scored = true;
    for (int i = 0; i < search->rows.count && scored; i++) {
        const bench_result *row = &search->rows.items[i];
        show_progress(i, search->rows.count, row);
        bench_job job;
        scored = job_begin(search->testbed, row, &job) &&
                 entrant_bind(entrant, search->testbed, &job, &climg_contender, 0) &&
                 race_candidates(search, entrant, row, candidates, count);
        entrant_unbind(entrant);
        job_end(search->testbed, &job);
    }
    show_progress(0, 0, NULL);
    free(entrant);
    return scored;
}

static bool wins_clearly(const candidate *self)
{
    return self->gain >= clear_gain && self->least_gain >= bearable_loss;
}

static bool is_same(climg_work_shape a, climg_work_shape b)
{
    return memcmp(&a, &b, sizeof a) == 0;
}

/* Adds the shapes one move away that are new and that the context accepts. Returns the new count.
 */
static int add_neighbours(shape_search *search, candidate *candidates)
{
    static const int moves[MOVE_COUNT][4] = {
        { 1, 0, 0, 0 },  { -1, 0, 0, 0 }, { 0, 1, 0, 0 },  { 0, -1, 0, 0 }, { 0, 0, 1, 0 },
        { 0, 0, -1, 0 }, { 0, 0, 0, 1 },  { 0, 0, 0, -1 }, { 0, 0, 1, -1 }, { 0, 0, -1, 1 },
    };
    const climg_work_shape from = candidates[0].shape;
    int count = 1;
    for (int i = 0; i < MOVE_COUNT; i++) {
        const climg_work_shape shape = { (int)ldexp(from.span, moves[i][0]),
                                         (int)ldexp(from.rows, moves[i][1]),
                                         (int)ldexp(from.group_width, moves[i][2]),
                                         (int)ldexp(from.group_height, moves[i][3]) };
        bool is_new = true;
        for (int j = 0; j < search->tried_count; j++)
            is_new = is_new && !is_same(shape, search->tried[j]);
        if (is_new && use_shape(search, &shape))
            candidates[count++].shape = search->tried[search->tried_count++] = shape;
    }
    return count;
}

static bool climb(shape_search *search, climg_work_shape *shape)
{
    search->tried[search->tried_count++] = *shape;
    for (int step = 0; step < MAX_STEPS; step++) {
        candidate candidates[1 + MOVE_COUNT] = { { *shape } };
        const int count = add_neighbours(search, candidates);
        if (!score(search, candidates, count))
            return false;
        const candidate *best = candidates;
        for (int i = 1; i < count; i++)
            if (wins_clearly(&candidates[i]) && candidates[i].gain > best->gain)
                best = &candidates[i];
        if (best == candidates)
            break;
        *shape = best->shape;
    }
    return true;
}

/* The best of many timings is partly luck, so the winner must beat the built-in shape afresh. */
static bool tune_class(shape_search *search)
{
    candidate final[2] = { 0 };
    if (!use_shape(search, NULL) ||
        !succeeded(
            climg_context_shape(search->testbed->context, search->class_name, &final[0].shape)))
        return false;
    final[1].shape = final[0].shape;
    if (!climb(search, &final[1].shape) ||
        (!is_same(final[0].shape, final[1].shape) && !score(search, final, 2)))
        return false;

    char built_in[64];
    char found[64];
    shape_text(final[0].shape, built_in);
    printf("%-10s %d shapes tried: ", search->class_name, search->tried_count);
    if (wins_clearly(&final[1]))
        printf("%s is %.2f times as fast as %s\n", shape_text(final[1].shape, found), final[1].gain,
               built_in);
    else
        printf("keeping %s\n", built_in);
    fflush(stdout);
    return use_shape(search, &final[wins_clearly(&final[1])].shape);
}

/* Unless formats were asked for, whole 8-bit images stand for the rest. */
static bench_results rows_of_class(const bench_options *options, const bench_results *selected,
                                   const char *class_name)
{
    bench_results rows = { zeroed_array((size_t)selected->count, sizeof *rows.items), 0 };
    for (int i = 0; i < selected->count; i++) {
        const bench_result *row = &selected->items[i];
        if (row->row->tunes && strcmp(row->row->tunes, class_name) == 0 &&
            (options->formats || (row->format.type == CLIMG_U8 && !row->format.roi)))
            rows.items[rows.count++] = *row;
    }
    return rows;
}

bool tune(bench_testbed *testbed, bench_results *selected)
{
    int classes_tuned = 0;
    for (int i = 0; climg_shape_class(i); i++) {
        shape_search search = { testbed, climg_shape_class(i),
                                rows_of_class(testbed->options, selected, climg_shape_class(i)) };
        const bool tuned = search.rows.count == 0 || tune_class(&search);
        classes_tuned += search.rows.count > 0;
        free(search.rows.items);
        if (!tuned)
            return false;
    }
    if (classes_tuned == 0)
        return fail("no selected row stands for a class of shapes; leave out --op and --format");
    if (!succeeded(climg_context_save_shapes(testbed->context)))
        return false;
    printf("Saved for %s. New contexts on it use these shapes.\n", testbed->device.name);
    return true;
}
