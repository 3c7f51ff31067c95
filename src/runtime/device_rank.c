/* Which device is the better default. */
#include "runtime/device.h"

/* A GPU that its vendor's driver offers too comes after that one, even if Mesa takes an integrated
   one for discrete. On a CPU, Mesa is far slower than the runtimes made for CPUs. */
static int standing_of(const device_entry *device, const device_list *list)
{
    const int own = 2 * (int)device->info.kind;
    if (device->lacks)
        return -2;
    if (!device->is_third_party)
        return own;
    if (device->info.kind == CLIMG_DEVICE_CPU)
        return own - 1;
    int vendors_own = 0;
    for (int i = 0; i < list->present; i++) {
        const device_entry *other = &list->entries[i];
        if (!other->lacks && !other->is_third_party && other->vendor_id == device->vendor_id &&
            other->info.kind > CLIMG_DEVICE_CPU && 2 * (int)other->info.kind > vendors_own)
            vendors_own = 2 * (int)other->info.kind;
    }
    return vendors_own == 0 ? own : (vendors_own < own ? vendors_own : own) - 1;
}

/* Memory is the one measure of a GPU that all drivers give alike. A CPU's units are threads. */
static bool is_better(const device_entry *a, const device_entry *b)
{
    if (a->standing != b->standing)
        return a->standing > b->standing;
    if (a->info.kind != CLIMG_DEVICE_CPU && a->info.memory_bytes != b->info.memory_bytes)
        return a->info.memory_bytes > b->info.memory_bytes;
    return a->limits.lanes > b->limits.lanes;
}

void device_list_rank(device_list *list)
{
    device_entry *entries = list->entries;
    for (int i = 0; i < list->present; i++)
        entries[i].standing = standing_of(&entries[i], list);

    /* By insertion, so that equals keep the loader's order. */
    for (int i = 1; i < list->present; i++) {
        const device_entry device = entries[i];
        int place = i;
        for (; place > 0 && is_better(&device, &entries[place - 1]); place--)
            entries[place] = entries[place - 1];
        entries[place] = device;
    }
}
