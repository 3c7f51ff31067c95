/* The value of an opaque alpha, and its reciprocal, for the type of the stage that uses them. */
#pragma once

#define OPAQUE (IS_FLOAT ? 1.0f : (float)WHITE)
#define INVERSE_OPAQUE                                                                             \
    (TYPE_IS(u8) ? 0x1.010102p-8f : TYPE_IS(u16) ? 0x1.0001p-16f : IS_FLOAT ? 1.0f : 0x1.0002p-15f)
