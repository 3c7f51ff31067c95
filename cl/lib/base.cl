/* The vocabulary of stages. A stage's file is a template, included once for each use with SELF
   naming that use and A, B and C naming its inputs. */
#pragma once
#include "lib/forms.cl"
#include "lib/loops.cl"

#define INLINE static inline __attribute__((always_inline))

#define HAS_PTX (NVIDIA_SM >= 61)

/* Past 128 registers, other GPUs run too few work-items to hide a wait. The host's twin is
   has_many_registers. */
#define HAS_MANY_REGISTERS (NVIDIA_SM > 0)

/* The CPU skeleton, under a compiler that knows the instruction set. */
#if !IS_GPU_SKELETON && (defined(__x86_64__) || defined(__aarch64__))
#define IS_NATIVE_CPU 1
#else
#define IS_NATIVE_CPU 0
#endif

#define PASTE_NOW(a, b) a##b
#define PASTE(a, b) PASTE_NOW(a, b)

#define SELF(name) PASTE(SELF_NAME, _##name)
#define A(name) PASTE(A_NAME, _##name)
#define B(name) PASTE(B_NAME, _##name)
#define C(name) PASTE(C_NAME, _##name)

/* What lib/samples.cl says of SELF's or an input's sample type: TYPE_OF(A, BYTES). */
#define TYPE_OF(who, name) PASTE(who(TYPE), _##name)

#define STAGE SELF(stage)
#define params_t SELF(params)
#define CHANNELS SELF(CHANNELS)
#define ALPHA_CHANNEL (SELF(HAS_ALPHA) ? 3 : -1)
#define EACH_CHANNEL(c, body) UNROLLED (c, CHANNELS, body)

#define sample_t TYPE_OF(SELF, t)
#define a_t TYPE_OF(A, t)
#define b_t TYPE_OF(B, t)
#define c_t TYPE_OF(C, t)

#define TYPE_IS(type) (TYPE_OF(SELF, ID) == type##_ID)
#define IS_FLOAT TYPE_OF(SELF, IS_FLOAT)
#define WHITE TYPE_OF(SELF, WHITE)
#define SAMPLE_BYTES TYPE_OF(SELF, BYTES)
#define PIXEL_BYTES (SAMPLE_BYTES * CHANNELS)
#define SOURCE_BYTES TYPE_OF(A, BYTES)
#define to_float TYPE_OF(SELF, to_float)
#define from_float TYPE_OF(SELF, from_float)
#define to_bits TYPE_OF(SELF, to_bits)
#define from_bits TYPE_OF(SELF, from_bits)
#define saturated TYPE_OF(SELF, saturated)

/* Fails to compile if a params struct and its twin on the host differ in size. */
#define CHECK_SIZE(type, bytes) typedef char type##_matches_host[sizeof(type) == (bytes) ? 1 : -1]

/* A pixel from the host: each channel's bits, zero-extended. */
typedef struct {
    uint channel[4];
} pixel_bits;

/* Which pixel a positional stage is computing. */
typedef struct {
    int x, y, item;
} position;
