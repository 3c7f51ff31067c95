/* A list of steps, parsed once and then run on any number of images. */
#ifndef CLIMG_CLI_PIPELINE_H
#define CLIMG_CLI_PIPELINE_H

#include "step.h"

#include <climg/io.h>

#include <stdio.h>

typedef struct pipeline {
    step *steps;
    int count;

    /* Set these before running. */
    climg_context *context; /* borrowed */
    bool unfused;
    FILE *results;     /* where steps print */
    const char *label; /* printed before each result, unless NULL */
    kept_axes kept;
    climg_load_params load;         /* how the input was read */
    const climg_metadata *metadata; /* of the input, or NULL */
    const char *output;             /* its path */

    bool holds_data; /* a step has turned the colours into something else */
} pipeline;

/* Reads "STEP key=value... STEP...", and checks all that can be checked without an image. Options
   before the first name belong to source, a step that needs no src; it may be NULL. The words must
   outlive the pipeline, which must be released whatever the outcome. */
outcome pipeline_parse(pipeline *out, const step_type *source, char *const *words, int count);

/* *result is borrowed until the next run. It is usually virtual, so reading it does the work. */
outcome pipeline_run(pipeline *p, const climg_image *src, const climg_image **result);

void pipeline_release(pipeline *p);

#endif
