#include "image/loan.h"

#include "base/error.h"
#include "image/event.h"
#include "runtime/deferred.h"

#include <stdlib.h>

climg_status loan_create(loan **out)
{
    *out = calloc(1, sizeof **out);
    if (!*out)
        return FAIL_NO_MEMORY();
    atomic_init(&(*out)->references, 1);
    return CLIMG_OK;
}

loan *loan_retain(loan *self)
{
    atomic_fetch_add(&self->references, 1);
    return self;
}

static bool has_ended(cl_event event)
{
    cl_int status = CL_QUEUED;
    clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status <= CL_COMPLETE;
}

/* NVIDIA's driver is reported to take 20 ms over each event callback, so where the memory is
   copied, waiting for the copy is the quicker way. */
static bool give_back_later(const loan *self, climg_context *context)
{
    return self->release && !self->is_copied &&
           context_flush(context, context->queue) == CLIMG_OK &&
           defer_until(context, self->last_use, self->release, self->user);
}

void loan_release(loan *self, climg_context *context)
{
    if (!self || atomic_fetch_sub(&self->references, 1) != 1)
        return;
    if (!self->last_use || has_ended(self->last_use) || !give_back_later(self, context)) {
        if (self->last_use)
            clWaitForEvents(1, &self->last_use);
        if (self->release)
            self->release(self->user);
    }
    event_assign(&self->last_use, NULL);
    free(self);
}
