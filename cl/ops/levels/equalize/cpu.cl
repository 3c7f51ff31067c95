#include "ops/levels/equalize/sample.cl"
#include "skeletons/cpu/lib.cl"

#if IS_NATIVE_CPU && defined(__AVX2__) && PIXEL_BYTES == 1

typedef char byte_vector __attribute__((ext_vector_type(32)));
#define AS_BYTES(v) __builtin_astype(v, byte_vector)

/* A shuffle looks up in 16 bytes, and gives 0 for a negative index. So in each half of the table,
   piece k answers for all levels from 16 k on, with its difference from the piece before. Returns
   how many pixels it has done. */
INLINE int look_up_vectors(global const uchar *table, A(line_t) line, int width, uchar *out)
{
    byte_vector pieces[16];
    UNROLLED (k, 16) {
        uchar16 piece = UNALIGNED(global, uchar16, table + 16 * k);
        if (k % 8 != 0)
            piece ^= UNALIGNED(global, uchar16, table + 16 * (k - 1));
        pieces[k] = AS_BYTES((int8)(as_int4(piece), as_int4(piece)));
    }
    int i = 0;
    for (; i + 32 <= width; i += 32) {
        const byte_vector levels = AS_BYTES(UNALIGNED(A(SPACE), int8, line + i));
        byte_vector lower = 0, upper = 0;
        UNROLLED (k, 8) {
            const byte_vector index = (levels & (char)0x7f) - (char)(16 * k);
            lower ^= __builtin_ia32_pshufb256(pieces[k], index);
            upper ^= __builtin_ia32_pshufb256(pieces[8 + k], index);
        }
        UNALIGNED(private, int8, out + i) =
            __builtin_astype(levels < (char)0 ? upper : lower, int8);
    }
    return i;
}

#else
#define look_up_vectors(table, line, width, out) 0
#endif

INLINE void walk(const frame *f, int x, int y, int width, int height)
{
    sample_t buffer[SPAN * CHANNELS] ALIGNED, out[SPAN * CHANNELS] ALIGNED;
    global const sample_t *tables[CHANNELS];
    EACH_CHANNEL (c)
        tables[c] = B(row)(f, c);
    for (int row = y; row < y + height; row++) {
        const A(line_t) line = A(line)(f, x, row, width, buffer);
        SCALAR_FOR (long i = look_up_vectors(tables[0], line, width, out); i < width; i++)
            EACH_CHANNEL (c) {
                const sample_t v = line[i * CHANNELS + c];
                out[i * CHANNELS + c] = c == ALPHA_CHANNEL ? v : tables[c][v];
            }
        emit(f, x, row, width, out);
    }
}
