/* Checks an operation against its reference.

   Each case runs as a series of seeded trials, over sizes, batches, ROIs, steps and kinds of
   pixels. A trial must match the reference, leave its surroundings alone, and build and allocate
   nothing when repeated. It then runs on the other skeleton and in other ways, which must give the
   same bits again. Bad operands must be refused. */
#ifndef CLIMG_TESTS_REFERENCE_HARNESS_H
#define CLIMG_TESTS_REFERENCE_HARNESS_H

#include "catalog/op.h"
#include "support/canvas.h"

/* Failures are counted, for fixture_finish. */
void check_operation(const operation *op);

/* One case's trials. Its position among the cases picks its skeleton and its ways. */
void run_case(const operation *op, const op_case *row, size_t position, const char *name);

int trial_count(bool with_large);
trial trial_draw(const operation *op, const op_case *row, int index, rng *random);

/* Gives a trial whose sizes are settled its arguments and pixels. */
void trial_fill(const operation *op, trial *t, rng *random);

/* Reports a failure, with all that identifies the trial. Always false. */
PRINTF_LIKE(3) bool trial_fail(const operation *op, const trial *t, const char *format, ...);

bool judge_accuracy(const operation *op, const trial *t, const picture *result);
void check_refusals(const operation *op, const op_case *row);

#endif
