/* Failure reports. libclimg-io sees only the core's public API, so it words its own. */
#ifndef CLIMG_IO_REPORT_H
#define CLIMG_IO_REPORT_H

#include <climg/io.h>

/* Who a message speaks for, and about which file, if any. */
typedef struct io_subject {
    const char *call;
    const char *path;
} io_subject;

/* A job that is no more than its subject. */
typedef struct io_call {
    io_subject subject;
} io_call;

/* Records "call: path: message" for any job with a subject, and is the status. */
#define IO_FAIL(job, status, ...) (io_record(&(job)->subject, __VA_ARGS__), (climg_status)(status))

/* The same, with what errno says after the message. */
#define IO_FAIL_ERRNO(job, message)                                                                \
    (io_record_errno(&(job)->subject, (message)), (climg_status)CLIMG_ERROR_FILE)

#define IO_FAIL_NO_MEMORY(job) IO_FAIL(job, CLIMG_ERROR_MEMORY, "out of host memory")

#define IO_REQUIRE(job, condition, ...)                                                            \
    do {                                                                                           \
        if (!(condition))                                                                          \
            return IO_FAIL(job, CLIMG_ERROR_ARGUMENT, __VA_ARGS__);                                \
    } while (0)

#define IO_REQUIRE_NOT_NULL(job, pointer) IO_REQUIRE(job, (pointer) != NULL, "%s is NULL", #pointer)

#define IO_TRY(expression)                                                                         \
    do {                                                                                           \
        const climg_status io_step = (expression);                                                 \
        if (io_step != CLIMG_OK)                                                                   \
            return io_step;                                                                        \
    } while (0)

void io_record(const io_subject *subject, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void io_record_errno(const io_subject *subject, const char *message);

/* Passes on the status of a call to the core, with the subject put before a failure's message. */
climg_status io_from_core(const io_subject *subject, climg_status status);

/* Copies the caller's params, which may be NULL, older or newer, over *own, which is zeroed. */
climg_status io_read_params(const io_subject *subject, void *own, size_t own_size,
                            const void *given);

/* Such as "640x480 rgb u8" or "8 x 224x224 rgb-planar f32". */
typedef struct io_desc_text {
    char text[96];
} io_desc_text;
io_desc_text io_describe(climg_desc desc);

#endif
