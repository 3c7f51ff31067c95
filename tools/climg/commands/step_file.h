#ifndef CLIMG_CLI_STEP_FILE_H
#define CLIMG_CLI_STEP_FILE_H

#include "catalog/steps/pipeline.h"

/* For a pipeline's load_file. */
const climg_image *load_step_file(step *s, const char *name, climg_layout layout, climg_type type);

#endif
