#include "image/aliases.h"

#include "base/platform.h"
#include "image/storage_state.h"

/* One tree for the process, since two contexts can wrap the same memory. */
static mutex lock = MUTEX_INITIALIZER;
static range_node *public_memory;

void aliases_join(storage *self)
{
    mutex_lock(&lock);
    if (!self->is_public) {
        const memory_address at = self->address;
        self->place.bytes =
            (range){ (uintptr_t)at.root, at.byte + self->begin, at.byte + self->end };
        range_tree_add(&public_memory, &self->place);
        self->is_public = true;
    }
    mutex_unlock(&lock);
}

void aliases_leave(storage *self)
{
    if (!self->is_public)
        return;
    mutex_lock(&lock);
    range_tree_remove(&public_memory, &self->place);
    mutex_unlock(&lock);
}

static void advance_version(range_node *place)
{
    ((storage *)((char *)place - offsetof(storage, place)))->version++;
}

static void note_write(range written)
{
    mutex_lock(&lock);
    range_tree_visit(public_memory, written, advance_version);
    mutex_unlock(&lock);
}

void aliases_note_write(storage *self)
{
    if (self->is_public)
        note_write(self->place.bytes);
    else
        self->version++;
}

void aliases_note_host_write(const void *start, size_t bytes)
{
    note_write((range){ 0, (uintptr_t)start, (uintptr_t)start + bytes });
}
