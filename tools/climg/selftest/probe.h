/* A selftest case runs an operation on seeded images of several sizes, and digests the output.
   Each costs a kernel build, and all must fit in two minutes: give an operation one or two. */
#ifndef CLIMG_CLI_SELFTEST_PROBE_H
#define CLIMG_CLI_SELFTEST_PROBE_H

#include "catalog/op.h"

typedef struct probe probe;

typedef struct selftest_case {
    climg_status (*run)(probe *p);
    op_case row;
    const operation *op; /* NULL for a hand-written case */
} selftest_case;

/* Each ends with a case that has no `run`. */
extern const selftest_case own_operand_cases[], measure_cases[], sequence_cases[], maths_cases[],
    match_cases[];

/* False past the last. After a change to the cases, run tools/update-digests. */
bool selftest_case_at(int index, selftest_case *out);

struct probe {
    const op_case *row;
    const operation *op;
    climg_context *context;
    climg_scope *scope;       /* for further images; it is cleared after each round */
    climg_image *a, *b, *dst; /* ROIs full of noise; dst and its surroundings are digested */
    climg_desc desc;          /* a's */
    int round;                /* from 0 to 4, for varying what costs no build */

    uint64_t digest;
    climg_status status; /* of the first helper that failed */
};

/* In the scope. On failure it is NULL, and the probe fails. */
climg_image *probe_noise(probe *p, climg_desc desc, int seed);

/* A pixel that suits dst's type. */
climg_scalar probe_value(const probe *p);

/* For results that are not in dst. */
void probe_digest_image(probe *p, const climg_image *image);
void probe_digest_numbers(probe *p, const double *numbers, size_t count);

/* Small images suit a simulator. Large ones cross work-groups and tiles. */
typedef enum probe_size { PROBE_SMALL, PROBE_LARGE, PROBE_SIZES } probe_size;

outcome probe_run(const selftest_case *which, climg_context *context, probe_size size,
                  uint64_t *digest);

#endif
