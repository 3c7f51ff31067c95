/* A mask as a forest, with a tree for each connected component.

   The mask is packed into words of 32 pixels, and cut into strips of one row or, where corners
   join, of two. Either way, a run of a strip's columns that are not empty is connected. The
   forest's nodes are such runs, cut at the ends of words, so a word has at most 16.

   A node's number holds the row of its first pixel, its word, and its place among the word's runs.
   A parent's number is always less than its child's. So whatever the order of the joins, a tree's
   root is the run with the component's first pixel.

   Each strip has a row of the workspace, made of planes that have an int for each word. */
#pragma once

enum {
    PIXEL_PLANES = 0,  /* the mask's bits, a plane for each of the strip's rows */
    SEED_PLANES = 2,   /* the same for the seeds, if there are any */
    PARENT_PLANES = 4, /* a plane for each place in a word */
    RANK_PLANES = 20,  /* the same, for roots: how many come earlier in their row */
    ALL_PLANES = 36
};

/* After the planes: the roots in each row, which become those before it. Then, in the first strip,
   the number of components. */
enum { ROW_COUNTS = 0, TOTAL_COUNT = 2 };

/* The root that all trees with a seed share. It is no node. */
#define SEEDED (-1)

typedef struct {
    int step, words, is_tall, row_shift;
    global uchar *first_row;
} forest;

INLINE void open_forest(const frame *f, global const void *first_row, int step, forest *self)
{
    self->step = step, self->words = PARAMS->words;
    self->is_tall = PARAMS->is_tall, self->row_shift = PARAMS->row_shift;
    self->first_row = (global uchar *)first_row;
}

/* The workspace is the first input of every pass but the one that fills it. */
#define DECLARE_FOREST(name)                                                                       \
    forest name;                                                                                   \
    open_forest(f, A(row)(f, 0), A(step)(f), &name)

INLINE global int *cell(const forest *self, int plane_index, int strip, int word)
{
    return (global int *)advanced(self->first_row, strip, self->step) +
           (plane_index * self->words + word);
}

/* The words of the mask's row y, in PIXEL_PLANES or SEED_PLANES. */
INLINE global uint *bits_of_row(const forest *self, int planes, int y)
{
    return (global uint *)cell(self, planes + (y & self->is_tall), y >> self->is_tall, 0);
}

/* In a strip of one row, these two are the same. */
INLINE uint top_bits(const forest *self, int strip, int word)
{
    return *cell(self, PIXEL_PLANES, strip, word);
}

INLINE uint bottom_bits(const forest *self, int strip, int word)
{
    return *cell(self, PIXEL_PLANES + self->is_tall, strip, word);
}

INLINE uint columns_of(const forest *self, int strip, int word)
{
    return top_bits(self, strip, word) | bottom_bits(self, strip, word);
}

INLINE uint lowest_bit(uint bits)
{
    return bits & -bits;
}

INLINE uint lowest_run(uint bits)
{
    return bits & ~(bits + lowest_bit(bits));
}

INLINE int run_count(uint columns)
{
    return popcount(columns & ~(columns << 1));
}

/* The place of the run that holds this one bit. */
INLINE int place_of(uint columns, uint bit)
{
    return run_count(columns & (bit | (bit - 1))) - 1;
}

/* Declares `run`, as a mask, and its `place`. */
#define FOR_RUNS(run, place, columns)                                                              \
    for (uint rest = (columns), run = lowest_run(rest), place = 0; rest != 0;                      \
         rest ^= run, run = lowest_run(rest), place++)

/* A run's number if it starts in the strip's first row. It finds the run's cells in any case. */
INLINE int handle_of(const forest *self, int strip, int word, int place)
{
    return strip << self->is_tall << self->row_shift | word << 4 | place;
}

INLINE int node_of(const forest *self, int strip, int word, int place, bool is_in_top_row)
{
    return handle_of(self, strip, word, place) | !is_in_top_row << self->row_shift;
}

INLINE int strip_of(const forest *self, int node)
{
    return node >> (self->row_shift + self->is_tall);
}

INLINE int word_of(const forest *self, int node)
{
    return (node & ((1 << self->row_shift) - 1)) >> 4;
}

INLINE global int *node_cell(const forest *self, int planes, int node)
{
    return cell(self, planes + (node & 15), strip_of(self, node), word_of(self, node));
}

INLINE global int *counts_of(const forest *self, int strip)
{
    return cell(self, ALL_PLANES, strip, 0);
}

/* Once the components have been numbered. */
INLINE int label_of(const forest *self, int strip, int word, int place)
{
    const int root = *cell(self, PARENT_PLANES + place, strip, word);
    const int row = root >> self->row_shift & self->is_tall;
    return counts_of(self, strip_of(self, root))[ROW_COUNTS + row] +
           *node_cell(self, RANK_PLANES, root) + 1;
}

/* Of a pixel that is not background. */
INLINE int label_at(const forest *self, int x, int y)
{
    const int strip = y >> self->is_tall, word = x >> 5;
    return label_of(self, strip, word, place_of(columns_of(self, strip, word), 1u << (x & 31)));
}
