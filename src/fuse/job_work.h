#ifndef CLIMG_FUSE_JOB_WORK_H
#define CLIMG_FUSE_JOB_WORK_H

#include "fuse/recipe.h"

/* Roughly how much a kernel computes, and rather too much than too little. The unit is that of
   launch_work in device_limits. */
double job_work(const kernel_job *job);

#endif
