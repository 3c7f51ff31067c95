/* The GPU skeleton: neighbouring work-items move a row together, each taking SPAN pixels of ROWS
   rows in registers. */
#pragma once
#include "skeletons/gpu/load.cl"
#include "skeletons/gpu/store.cl"

/* The samples of a span of SELF's pixels. */
#define EACH_SPAN_SAMPLE(k, body) UNROLLED_UP_TO (k, SPAN * CHANNELS, 64, body)

/* For EACH_INPUT: reads a span of each of a block's inputs, and passes pixel i of each. */
#define READ_SPAN(input)                                                                           \
    input##_t input[MAX_SPAN * input##_CHANNELS];                                                  \
    input##_span(f, x, y, count, input);
#define PASS_PIXEL(input) &input[i * input##_CHANNELS],
