#ifndef CLIMG_CLI_SIGNALS_H
#define CLIMG_CLI_SIGNALS_H

#include "problem.h"

/* For a command that writes files, before it starts a thread or opens a device. From then on an
   interruption leaves no unfinished file, and a closed pipe is a write error like any other. */
outcome guard_writes(void);

#endif
