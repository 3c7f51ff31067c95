#include "../../examples/parts_camera.h"
#include "cli/shell.h"

#include <stdlib.h>
#include <string.h>

enum { FRAMES = 3 };

/* Reads the next number, and moves past it. */
static long next_number(const char **text)
{
    char *end = NULL;
    const long number = strtol(*text + strcspn(*text, "0123456789"), &end, 10);
    *text = end;
    return number;
}

/* The disc takes two pixels off each corner. */
static void check_part(const char **text, climg_rect planted)
{
    CHECK_INT(next_number(text), planted.width);
    CHECK_INT(next_number(text), planted.height);
    CHECK_INT(next_number(text), planted.x);
    CHECK_INT(next_number(text), planted.y);
    CHECK_INT(next_number(text), planted.width * planted.height - 4 * 2);
}

/* The dust must not count. */
static void check_frames(const char *out)
{
    for (int frame = 0; frame < FRAMES; frame++) {
        CHECK_INT(next_number(&out), frame);
        CHECK(next_number(&out) > 0);
        const long builds = next_number(&out), allocations = next_number(&out);
        CHECK(frame == 0 || builds + allocations == 0);
        CHECK_INT(next_number(&out), PLANTED_PARTS);
        for (int i = 0; i < PLANTED_PARTS; i++)
            check_part(&out, planted_part(i, frame));
    }
}

static void finds_the_planted_parts(void)
{
    check_frames(shell("example_parts").out);
}

#ifdef HAS_METER
static long waits_of(const char *skeleton, int frames, long *bytes)
{
    const shell_result result = shell("CLIMG_SKELETON=%s metered_parts %d", skeleton, frames);
    if (frames == FRAMES)
        check_frames(result.out);
    CHECK_CONTAINS(result.err, "waits: ");
    const char *read = strstr(result.err, "bytes: "), *counted = strstr(result.err, "waits: ");
    *bytes = next_number(&read);
    return next_number(&counted);
}

/* Setting up waits too, so a run of one frame is taken from a longer one. */
static void the_host_waits_once_a_frame(void)
{
    const char *const skeletons[] = { "cpu", "gpu" };
    for (size_t i = 0; i < COUNT_OF(skeletons); i++) {
        long bytes = 0;
        const long at_first = waits_of(skeletons[i], 1, &bytes);
        CHECK_INT(waits_of(skeletons[i], FRAMES, &bytes) - at_first, FRAMES - 1);
        CHECK(bytes <= FRAMES * 8192L);
    }
}
#endif

int main(void)
{
    enter_scratch_folder();
    RUN(finds_the_planted_parts);
#ifdef HAS_METER
    RUN(the_host_waits_once_a_frame);
#endif
    return 0;
}
