/* Finds the name that a mistyped word was most likely meant to be. */
#ifndef CLIMG_OPTIONS_NEAREST_H
#define CLIMG_OPTIONS_NEAREST_H

/* Start from { .word = typed }, and show it every name. */
typedef struct nearest {
    const char *word;
    const char *name; /* NULL while none is close enough */
    int distance;
} nearest;

void nearest_consider(nearest *search, const char *name);

/* Adds " (did you mean 'name'?)" to this thread's problem, if a name was close enough. */
void nearest_suggest(const nearest *search);

#endif
