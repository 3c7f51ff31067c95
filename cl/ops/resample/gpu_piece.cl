/* A piece is PIECE neighbouring lanes of a source row, and is filtered down for DEPTH result rows.
 */
#pragma once
#include "ops/resample/axis.cl"

#define READS_FLAT (A(IS_PLAIN) &&!SELF(HAS_ALPHA))
#define PIECE (!READS_FLAT ? 4 * LANES : TYPE_IS(u8) ? 8 : 4)
#define DEPTH (READS_FLAT ? 2 : 1)

#define PIECE_BYTES (PIECE * SAMPLE_BYTES)
#define EACH_PIECE_LANE(k, body) UNROLLED_UP_TO (k, PIECE, 32, body)
#define EACH_ROW(r, body) UNROLLED_UP_TO (r, DEPTH, 2, body)
