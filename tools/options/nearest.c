#include "nearest.h"

#include "problem.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>
#include <strings.h>

enum { LONGEST_WORD = 32 };

static int smaller(int a, int b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* The fewest insertions, deletions, changes and swaps of neighbours that turn a into b. */
static int edit_distance(const char *a, int a_length, const char *b, int b_length)
{
    int cost[LONGEST_WORD + 1][LONGEST_WORD + 1] = { { 0 } };
    for (int i = 0; i <= a_length; i++) {
        for (int j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

void nearest_consider(nearest *search, const char *name)
{
    const int word_length = (int)strnlen(search->word, LONGEST_WORD);
    const int name_length = (int)strnlen(name, LONGEST_WORD);
    const int distance = edit_distance(search->word, word_length, name, name_length);

    /* "width" for "w" and "norm" for "normalize" take many edits, yet are plainly meant. */
    const int shared = smaller(word_length, name_length);
    const bool abbreviates = shared > 0 && strncasecmp(search->word, name, (size_t)shared) == 0;
    const bool mistyped = distance < word_length && distance <= 1 + name_length / 4;

    if ((abbreviates || mistyped) && (!search->name || distance < search->distance)) {
        search->name = name;
        search->distance = distance;
    }
}

void nearest_suggest(const nearest *search)
{
    if (search->name)
        problem_append(" (did you mean '%s'?)", search->name);
}
