/* Host memory that the caller has lent to an image, and the way to give it back. */
#ifndef CLIMG_IMAGE_LOAN_H
#define CLIMG_IMAGE_LOAN_H

#include "runtime/context.h"

#include <climg/memory.h>

typedef struct loan {
    atomic_int references;
    climg_release_fn release; /* may be NULL */
    void *user;
    bool is_copied;    /* the device copies all host memory */
    cl_event last_use; /* guarded by context_lock */
} loan;

climg_status loan_create(loan **out);
loan *loan_retain(loan *self);

/* The last one gives the memory back. Accepts NULL. */
void loan_release(loan *self, climg_context *context);

#endif
