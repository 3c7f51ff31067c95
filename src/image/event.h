/* OpenCL events, and the public handle to one. */
#ifndef CLIMG_IMAGE_EVENT_H
#define CLIMG_IMAGE_EVENT_H

#include "runtime/context.h"

#include <climg/memory.h>

struct climg_event {
    climg_context *context;
    cl_event cl;
};

/* Retains event, and releases what *slot held. Either may be NULL. */
void event_assign(cl_event *slot, cl_event event);

/* The handle takes its own reference to event. */
climg_status event_publish(climg_context *context, cl_event event, climg_event **out);

/* The context should be unlocked. */
climg_status event_wait(climg_context *context, cl_event event);

/* The end of the commands so far on the context's queue. The caller releases *out. */
climg_status event_mark(climg_context *context, cl_event *out);

/* Makes the queue's later commands wait for event, unless it is NULL. */
climg_status queue_wait_for(climg_context *context, cl_command_queue queue, cl_event event);

#endif
