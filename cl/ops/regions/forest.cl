/* A mask as a forest, with a tree for each connected component.

   The mask is packed into words of 32 pixels, and cut into strips of one row or, where corners
   join, of two. Either way, a run of a strip's columns that are not empty is connected. The
   forest's nodes are such runs, cut at the ends of words, so a word has at most 16.

   A node's number holds the row of its first pixel, its word, and its place among the word's runs.
   Links lead to lower numbers. So whatever the order of the joins, a tree's root is the run with
   the component's first pixel.

   The workspace is an array of ints, whose parts start where the params say:

       parents    at each node's number, after a row that is not used. A root's is negative
       pixels     the mask's words, row after row
       seeds      the same, for the pixels that start under the root SEEDED
       counts     the number of components, and then each row's roots, or those before the row */
#pragma once

/* Numbering makes a root's parent -n if it is the nth in its row. SEEDED is the least of roots. */
enum { NO_PARENT = -1, SEEDED = 0 };

typedef struct {
    int words, is_tall, row_shift;
    global int *parents, *counts;
    global uint *pixels, *seeds;
} forest;

INLINE void open_forest(const frame *f, global const void *workspace, forest *self)
{
    self->words = PARAMS->words;
    self->is_tall = PARAMS->is_tall, self->row_shift = PARAMS->row_shift;
    self->parents = (global int *)workspace;
    self->pixels = (global uint *)workspace + PARAMS->pixels_at;
    self->seeds = (global uint *)workspace + PARAMS->seeds_at;
    self->counts = (global int *)workspace + PARAMS->counts_at;
}

/* The workspace is the first input of every kernel but the one that fills it. */
#define DECLARE_FOREST(name)                                                                       \
    forest name;                                                                                   \
    open_forest(f, A(row)(f, 0), &name)

/* Indexes of pixels and seeds. In a strip of one row, the two are the same. */
INLINE int top_word(const forest *self, int strip, int word)
{
    return (strip << self->is_tall) * self->words + word;
}

INLINE int bottom_word(const forest *self, int strip, int word)
{
    return top_word(self, strip, word) + self->is_tall * self->words;
}

INLINE uint top_bits(const forest *self, int strip, int word)
{
    return self->pixels[top_word(self, strip, word)];
}

INLINE uint bottom_bits(const forest *self, int strip, int word)
{
    return self->pixels[bottom_word(self, strip, word)];
}

INLINE uint columns_of(const forest *self, int strip, int word)
{
    return top_bits(self, strip, word) | bottom_bits(self, strip, word);
}

INLINE bool is_set(const forest *self, global const uint *bits, int x, int y)
{
    return bits[y * self->words + (x >> 5)] >> (x & 31) & 1;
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

/* The number of a run that starts in its strip's first row. For any other run, this is a leaf that
   leads to it, so that nobody need look where a run starts. */
INLINE int handle_of(const forest *self, int strip, int word, int place)
{
    return (((strip << self->is_tall) + 1) << self->row_shift) + 16 * word + place;
}

INLINE int node_of(const forest *self, int handle, bool is_in_first_row)
{
    return handle + (!is_in_first_row << self->row_shift);
}

/* The columns of a word that have a seed. */
INLINE uint seeds_of(const frame *f, const forest *self, int strip, int word)
{
    if (!PARAMS->has_seeds)
        return 0;
    return self->seeds[top_word(self, strip, word)] | self->seeds[bottom_word(self, strip, word)];
}

/* Gives a run its first parent, which is `root`, unless that is the run itself. */
INLINE void plant(const forest *self, int handle, int node, int root)
{
    self->parents[handle] = root;
    if (root == node)
        self->parents[node] = NO_PARENT;
}

/* Once the components have been numbered. */
INLINE int label_of(const forest *self, int strip, int word, int place)
{
    const int handle = handle_of(self, strip, word, place), parent = self->parents[handle];
    const int root = parent < 0 ? handle : parent;
    return self->counts[root >> self->row_shift] - self->parents[root];
}

/* Of a pixel that is not background. */
INLINE int label_at(const forest *self, int x, int y)
{
    const int strip = y >> self->is_tall, word = x >> 5;
    return label_of(self, strip, word, place_of(columns_of(self, strip, word), 1u << (x & 31)));
}
