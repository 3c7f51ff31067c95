/* The mean of integers. Sums may wrap around on the way, since only a whole window's is read. */
#if SELF(RULE) == RULE_WIDE_SUM
typedef ulong lane_t;
#define lane_value(lane) ((float)(long)(lane))
#else
typedef uint lane_t;
#define lane_value(lane) ((float)(int)(lane))
#endif

#define to_lane(sample) ((lane_t)(sample))

/* The quotient in floats is at most one off, and the remainder says which way. */
INLINE sample_t from_lane(const frame *f, lane_t sum)
{
    const int area = PARAMS->width * PARAMS->height;
    const int mean = as_int(lane_value(sum) * PARAMS->inverse_area + 0x1.8p23f) - 0x4b400000;
    const int twice_rest = 2 * (int)((uint)sum - (uint)mean * area), odd = mean & 1;
    return mean + (twice_rest + odd > area) - (twice_rest - odd < -area);
}
