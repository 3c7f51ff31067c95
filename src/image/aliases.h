/* Storages that share memory, in any contexts. All of this is thread-safe. */
#ifndef CLIMG_IMAGE_ALIASES_H
#define CLIMG_IMAGE_ALIASES_H

#include "image/storage.h"

/* Call when the caller first has a handle to the memory. Later calls do nothing. */
void aliases_join(storage *self);
void aliases_leave(storage *self);

/* Advances the version of self, and of each storage that shares memory with it. */
void aliases_note_write(storage *self);

/* The same for a download, whose target some image may have wrapped. */
void aliases_note_host_write(const void *start, size_t bytes);

#endif
