/* A selftest case runs an operation on seeded images of several sizes, and digests the output.
   Each costs a kernel build, and all must fit in two minutes: give an operation one or two. */
#ifndef CLIMG_CLI_SELFTEST_PROBE_H
#define CLIMG_CLI_SELFTEST_PROBE_H

#include "problem.h"

#include <climg/climg.h>

#include <stdbool.h>

typedef struct probe probe;

typedef struct probe_format {
    climg_layout layout;
    climg_type type;
} probe_format;

#define SRC(layout, type) .a = { CLIMG_##layout, CLIMG_##type }
#define SECOND(layout, type) .b = { CLIMG_##layout, CLIMG_##type }
#define DST(layout, type) .dst = { CLIMG_##layout, CLIMG_##type }

typedef struct selftest_case {
    /* "TEST/what": the test ops.TEST, fuse.TEST or interop.TEST vouches for the digest. */
    const char *name;
    climg_status (*run)(probe *p);
    probe_format a, b, dst; /* the last two default to a's */
    climg_filter filter;
    climg_border border;
    bool resizes; /* dst's size differs from the sources' */
} selftest_case;

/* Each family's cases end with one that has no name, and the families with NULL. */
extern const selftest_case *const selftest_families[];

struct probe {
    const selftest_case *row;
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

outcome probe_run(const selftest_case *row, climg_context *context, probe_size size,
                  uint64_t *digest);

#endif
