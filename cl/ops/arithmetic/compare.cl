/* The result for each way in which two samples can relate. */
typedef struct {
    uchar less, equal, greater, unordered;
} params_t;

INLINE uchar STAGE(const params_t *params, a_t a, a_t b, int channel)
{
    const params_t when = *params;
#if TYPE_OF(A, IS_FLOAT)
    const float left = TYPE_OF(A, to_float)(a), right = TYPE_OF(A, to_float)(b);
    return left < right    ? when.less
           : left > right  ? when.greater
           : left == right ? when.equal
                           : when.unordered;
#else
    return a < b ? when.less : a > b ? when.greater : when.equal;
#endif
}
