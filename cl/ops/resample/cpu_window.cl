/* A BAND of result rows shares a WINDOW of source columns. */
#pragma once
#include "skeletons/cpu/lib.cl"

#define HAS_TALL_BANDS (CHANNELS == 1 && IS_NATIVE_CPU)
#define BAND (SELF(HAS_ALPHA) ? 2 : HAS_TALL_BANDS ? 8 : 4)
#define WINDOW (SPAN < 256 ? 2 * SPAN : 512)
#define LONGEST_RUN (WINDOW / 2)
