/* The steps of statistics and levels pass their options on. */
#include "pictures.h"

static void write_row(const char *path, int width, const char *samples)
{
    shell("printf 'P5 %d 1 255\\n%s' > %s", width, samples, path);
}

/* What the steps print of the row 10, 200, 12, 210, 30, 205. */
static const char *printed(const char *steps)
{
    return shell("climg run row.pgm out.npy %s", steps).out;
}

static void statistics_take_masks_and_edges(void)
{
    CHECK_CONTAINS(printed("sum mask=dark.pgm"), "sum: 52\n");
    CHECK_CONTAINS(printed("count mask=dark.pgm"), "count: 3\n");
    CHECK_CONTAINS(printed("extrema mask=dark.pgm"), "greatest: 30 at 4,0\n");
    CHECK_CONTAINS(printed("extrema mask=none.pgm"), "least: nan\n");
    CHECK_CONTAINS(printed("mean mask=none.pgm"), "mean: nan\n");
    CHECK_CONTAINS(printed("histogram edges=0,11,205,256"), "from 0: 1\nfrom 11: 3\nfrom 205: 2\n");
    CHECK_CONTAINS(printed("measure the=greatest mask=dark.pgm sum"), "sum: 30\n");

    /* As a u8, this mask would be all zeros. */
    shell("climg run dark.pgm faint.npy convert type=f32 scale=1e-6");
    CHECK_CONTAINS(printed("sum mask=faint.npy"), "sum: 52\n");
    shell_fails(2, "edges must rise", "climg run row.pgm out.npy histogram edges=3,2");
    shell_fails(2, "leave out bins", "climg run row.pgm out.npy histogram edges=2,3 bins=4");
}

static void levels_and_integrals_are_steps(void)
{
    CHECK_CONTAINS(printed("otsu"), "level: 30\n");
    CHECK_CONTAINS(printed("threshold level=otsu value=7 sum"), "sum: 21\n");
    CHECK_CONTAINS(printed("clahe limit=0 tiles=6,1 sum"), "sum: 1276\n");
    CHECK_CONTAINS(printed("integral extrema"), "greatest: 667 at 5,0\n");
    CHECK_CONTAINS(printed("integral squares=1 extrema"), "least: 100 at 0,0\n");
    shell_fails(2, "not a number or otsu", "climg run row.pgm out.npy threshold level=otso");
}

int main(void)
{
    enter_scratch_folder();
    write_row("row.pgm", 6, "\\012\\310\\014\\322\\036\\315");
    write_row("dark.pgm", 6, "\\1\\0\\1\\0\\1\\0");
    write_row("none.pgm", 6, "\\0\\0\\0\\0\\0\\0");
    RUN(statistics_take_masks_and_edges);
    RUN(levels_and_integrals_are_steps);
    return 0;
}
