/* An angle from 0 to `turn` as a sample. One that rounds to a whole turn is 0. */
INLINE sample_t SELF(from_angle)(float angle, float turn)
{
#if IS_FLOAT
    return to_float(from_float(angle)) >= turn ? 0 : from_float(angle);
#else
    return from_float(angle >= turn - 0.5f ? 0.0f : angle);
#endif
}
