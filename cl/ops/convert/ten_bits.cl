/* Makes a u16 sample one of a 10-bit frame: the nearest level that there is, with ties to even. */
typedef struct {
    int was_blended; /* a sample that only moved stays as it is */
} params_t;

INLINE sample_t STAGE(const params_t *params, a_t a, int channel)
{
    enum { LOW = SELF(LOW_BITS), ODD = LOW > 0, HALF = (1 << LOW) / 2 };
    const uint level = (a + HALF - ODD + (a >> LOW & ODD)) >> LOW;
    return params->was_blended ? (level < 1023 ? level : 1023) << LOW : a;
}
