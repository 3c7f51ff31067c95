/* A shape, as the runs of its rows. At level n, each lane holds the extreme of the 2^n pixels from
   its own on, so two lanes cover any run that is up to twice as long.

   The table is a list of numbers, which src/ops/runs.c writes:

       the count of pieces, and for each piece
           the numbers below, and for each level
               the count of runs, and for each run
                   its row in the piece, and the columns of its two lanes */
#pragma once

/* Its place is counted from the anchor. */
enum { PIECE_LEFT, PIECE_TOP, PIECE_WIDTH, PIECE_HEIGHT, PIECE_LEVELS, PIECE_RUNS, PIECE_NUMBERS };
#define RUN_NUMBERS 3

/* The twin of the longest side of a shape, CLIMG_MAX_WINDOW. */
#define LONGEST_RUN 1023
