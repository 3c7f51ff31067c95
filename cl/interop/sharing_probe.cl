/* Shows whether the device reads and writes host memory itself, and where it finds a buffer. The
   twin of the notes is in src/interop/sharing.c. */
typedef struct {
    ulong call, echo, address;
} probe_notes;

__kernel void locate(__global probe_notes *notes, __global const uchar *pages)
{
    notes->echo = notes->call;
    notes->address = (uintptr_t)pages;
}
