#include "image/event.h"

#include "base/error.h"
#include "runtime/watch.h"

#include <stdlib.h>

void event_assign(cl_event *slot, cl_event event)
{
    if (event)
        clRetainEvent(event);
    if (*slot)
        clReleaseEvent(*slot);
    *slot = event;
}

climg_status event_publish(climg_context *context, cl_event event, climg_event **out)
{
    climg_event *handle = calloc(1, sizeof *handle);
    if (!handle)
        return FAIL_NO_MEMORY();
    handle->context = context_retain(context);
    event_assign(&handle->cl, event);
    *out = handle;
    return CLIMG_OK;
}

climg_status event_wait(climg_context *context, cl_event event)
{
    TRY(context_check(context, clWaitForEvents(1, &event), "clWaitForEvents"));
    return watch_report(context);
}

climg_status event_mark(climg_context *context, cl_event *out)
{
    return context_check(context, clEnqueueMarkerWithWaitList(context->queue, 0, NULL, out),
                         "clEnqueueMarkerWithWaitList");
}

climg_status queue_wait_for(climg_context *context, cl_command_queue queue, cl_event event)
{
    if (!event)
        return CLIMG_OK;
    return context_check(context, clEnqueueBarrierWithWaitList(queue, 1, &event, NULL),
                         "clEnqueueBarrierWithWaitList");
}

climg_status climg_event_record(climg_context *context, climg_event **out)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(out);
    *out = NULL;
    REQUIRE_NOT_NULL(context);
    TRY(context_require_alive(context));

    cl_event marker = NULL;
    TRY(event_mark(context, &marker));
    climg_status status = context_flush(context, context->queue);
    if (status == CLIMG_OK)
        status = event_publish(context, marker, out);
    clReleaseEvent(marker);
    return status;
}

climg_status climg_event_wait(const climg_event *event)
{
    BEGIN_CALL();
    if (!event)
        return CLIMG_OK;
    TRY(context_require_alive(event->context));
    return event_wait(event->context, event->cl);
}

climg_status climg_event_poll(const climg_event *event, int *is_done)
{
    BEGIN_CALL();
    REQUIRE_NOT_NULL(is_done);
    *is_done = event == NULL;
    if (!event)
        return CLIMG_OK;
    TRY(context_require_alive(event->context));

    cl_int state = CL_QUEUED;
    const cl_int result =
        clGetEventInfo(event->cl, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL);
    TRY(context_check(event->context, result, "clGetEventInfo"));
    *is_done = state <= CL_COMPLETE;
    /* Only a wait promises that the host sees what was written, and it reports a failure too. */
    return *is_done ? event_wait(event->context, event->cl) : CLIMG_OK;
}

void climg_event_release(climg_event *event)
{
    if (!event || platform_is_forked())
        return;
    clReleaseEvent(event->cl);
    climg_context_release(event->context);
    free(event);
}
