/* Threads for the peers that have none of their own. */
#ifndef BENCH_STRIPES_H
#define BENCH_STRIPES_H

#include <climg/climg.h>

#include <stdbool.h>

/* As many threads as climg's device has cores, or the host if that device is no CPU. Each start
   takes one stop. Returns their number, or 0 on failure. */
int stripes_start(climg_context *context);
void stripes_stop(void);

int stripes_threads(void);

/* Several for each thread, so that one that starts late holds nobody up. */
int stripes_count(void);

/* The first row of a stripe, which is even. Stripe stripes_count() starts at `height`. */
int stripe_top(int stripe, int height);

/* Runs every stripe once, on the caller's thread and the others. False if any of them was. */
bool stripes_run(bool (*work)(void *state, int stripe), void *state);

#endif
