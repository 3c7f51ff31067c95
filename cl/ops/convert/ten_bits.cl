/* Makes a u16 sample one of a 10-bit frame: the nearest level that there is, with ties to even. */
INLINE sample_t STAGE(a_t a, int channel)
{
    enum { LOW = SELF(LOW_BITS), ODD = LOW > 0, HALF = (1 << LOW) / 2 };
    const uint level = (a + HALF - ODD + (a >> LOW & ODD)) >> LOW;
    return (level < 1023 ? level : 1023) << LOW;
}
