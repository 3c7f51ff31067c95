/* Integers as files store them. */
#ifndef CLIMG_IO_BYTES_H
#define CLIMG_IO_BYTES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

static inline uint32_t io_le16(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static inline uint32_t io_le32(const uint8_t *bytes)
{
    return io_le16(bytes) | io_le16(bytes + 2) << 16;
}

static inline uint32_t io_be32(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 24 | (uint32_t)bytes[1] << 16 | (uint32_t)bytes[2] << 8 | bytes[3];
}

static inline void io_put_le32(uint8_t *bytes, uint32_t value)
{
    for (int i = 0; i < 4; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

static inline bool io_host_is_little_endian(void)
{
    const uint16_t one = 1;
    return *(const uint8_t *)&one == 1;
}

/* Reverses the byte order of every sample. */
static inline void io_swap_samples(uint8_t *samples, size_t bytes, size_t sample_size)
{
    for (uint8_t *sample = samples; sample < samples + bytes; sample += sample_size) {
        for (size_t low = 0, high = sample_size - 1; low < high; low++, high--) {
            const uint8_t byte = sample[low];
            sample[low] = sample[high];
            sample[high] = byte;
        }
    }
}

/* Sample number index of a row of 1-, 2- or 4-bit samples, packed from the top bit down. */
static inline unsigned io_packed_sample(const uint8_t *row, size_t index, unsigned bits)
{
    const size_t bit = index * bits;
    return (unsigned)row[bit / 8] >> (8 - bits - bit % 8) & ((1U << bits) - 1);
}

#endif
