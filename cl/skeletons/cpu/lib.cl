/* The CPU skeleton: one work-item walks a tile of SPAN x ROWS pixels a row at a time, in loops that
   vectorise. Stages hand each other rows in private memory, which stay in the cache. */

/* The most pixels that one call may ask a source for. */
#define MAX_LINE (2 * SPAN + 128)

/* Spare samples after a private row, so that vector code need not stop exactly at its end. */
#define SLACK 128

#define ALIGNED __attribute__((aligned(64)))

#if defined(__x86_64__) || defined(__aarch64__)
#define IS_NATIVE_CPU 1
#else
#define IS_NATIVE_CPU 0
#endif

/* For a loop whose iterations are independent. Without the promise, a chain that runs in place
   fails the compiler's overlap test and takes the scalar path. */
#if defined(__AVX512BW__)
#define VECTOR_FOR                                                                                 \
    _Pragma("clang loop vectorize(assume_safety) vectorize_width(32) interleave_count(1)") for
#elif IS_NATIVE_CPU
#define VECTOR_FOR                                                                                 \
    _Pragma("clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)") for
#else
#define VECTOR_FOR for
#endif

/* The same over a chain's pixels. Given too many wide interleaved samples at once, LLVM gathers
   them one by one instead of shuffling. */
#if IS_NATIVE_CPU && INTERLEAVED_BYTES > 1
#define PIXELS_FOR _Pragma("clang loop vectorize(assume_safety) vectorize_width(32 / INTERLEAVED_BYTES) interleave_count(1)") for
#else
#define PIXELS_FOR VECTOR_FOR
#endif

/* The same over pairs of pixels, as many at a time as there are in a vector of single ones. */
#if IS_NATIVE_CPU
#define PAIRS_FOR _Pragma("clang loop vectorize(assume_safety) vectorize_width(16) interleave_count(1)") for
#else
#define PAIRS_FOR for
#endif

/* For a loop that folds integers into a few variables. */
#if defined(__AVX512BW__)
#define FOLDING_FOR _Pragma("clang loop vectorize_width(32) interleave_count(2)") for
#elif IS_NATIVE_CPU
#define FOLDING_FOR _Pragma("clang loop vectorize_width(16) interleave_count(2)") for
#else
#define FOLDING_FOR for
#endif

/* For a loop of scattered loads, which gather instructions only slow down. */
#define SCALAR_FOR _Pragma("clang loop vectorize(disable) unroll_count(4)") for

/* pocl's convert_* functions work a lane at a time. */
#if IS_NATIVE_CPU
#define CONVERT(type, v) __builtin_convertvector(v, type)
#else
#define CONVERT(type, v) convert_##type(v)
#endif

/* An lvalue of `type` at any address: UNALIGNED(global, uint, p). */
#define UNALIGNED(space, type, p) (((space unaligned_##type *)(p))->value)
#define DECLARE_UNALIGNED(type)                                                                    \
    typedef struct __attribute__((packed, may_alias)) {                                            \
        type value;                                                                                \
    } unaligned_##type
DECLARE_UNALIGNED(ushort);
DECLARE_UNALIGNED(uint);
DECLARE_UNALIGNED(ulong);
DECLARE_UNALIGNED(uchar16);
DECLARE_UNALIGNED(short8);
DECLARE_UNALIGNED(short16);
DECLARE_UNALIGNED(int8);
DECLARE_UNALIGNED(int16);
DECLARE_UNALIGNED(float4);

#define load_pixel(from, out)                                                                      \
    UNROLLED_FOR (int c = 0; c < CHANNELS; c++)                                                    \
    (out)[c] = (from)[c]

#include "skeletons/cpu/store.cl"

/* Intel's prefetcher starts afresh on every page, so there a walk along a row asks this far ahead.
   Past the row's end that is usually the next row, and a hint cannot fault. The same hints slow
   AMD's cores down. */
#define PREFETCHES_ROWS IS_INTEL_CPU
#define AHEAD_BYTES 2048

INLINE void prefetch_bytes(global const void *from, int count)
{
#if IS_NATIVE_CPU
    ROLLED_FOR (int at = 0; at < count; at += LINE_BYTES)
        __builtin_prefetch((const void *)((size_t)from + at));
#endif
}

/* A row is finished in chunks of this many pixels, so that its loads and stores overlap. A chunk
   holds whole cache lines, and whole periods of any constant. */
#define CHUNK (PIXEL_BYTES == 1 ? 768 : PIXEL_BYTES == 2 ? 384 : 192)

/* For EACH_INPUT: prepares for chunks from x on, opens a row of each of a block's inputs, reads
 * pixel i of each, and passes it. */
#define PREPARE(input)                                                                             \
    input##_room input##_spare ALIGNED;                                                            \
    input##_prepare(f, &input##_spare, x);
#define OPEN_ROW(input)                                                                            \
    const input##_cursor input##_opened = input##_open(f, &input##_spare, x, y, count);
#define READ_PIXEL(input)                                                                          \
    input##_t input[input##_CHANNELS];                                                             \
    input##_get(&input##_opened, i, input);
#define PASS_PIXEL(input) input,
#define PREFETCH(input) input##_prefetch(f, x, y, count);
#define PREFETCH_AHEAD(input)                                                                      \
    input##_prefetch(f, x + AHEAD_BYTES / (int)(sizeof(input##_t) * input##_CHANNELS), y, count);
