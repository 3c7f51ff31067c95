/* For a function whose result has its source's type, or else a float one. */
#pragma once

#define PASSED_THROUGH(v)                                                                          \
    (TYPE_OF(A, ID) == TYPE_OF(SELF, ID) ? (sample_t)(v) : from_float(TYPE_OF(A, to_float)(v)))
