/* Every frame comes out, in order. */
#include "catalog/reference/random.h"
#include "cli/shell.h"
#include "support/check.h"

#include <stdlib.h>

enum { PIXELS = 7 * 1280 * 720 };

int main(void)
{
    static unsigned char rgb[PIXELS][3];
    rng random = rng_named("pipeline");
    rng_bytes(&random, rgb, sizeof rgb);
    enter_scratch_folder();
    write_file("in.raw", rgb, sizeof rgb);
    shell("example_pipeline < in.raw > out.raw");

    size_t size = 0;
    unsigned char *gray = read_file("out.raw", &size);
    CHECK_INT(size, PIXELS);
    for (size_t i = 0; i < size; i++)
        CHECK_INT(gray[i], (9798 * rgb[i][0] + 19235 * rgb[i][1] + 3735 * rgb[i][2] + 16384) >> 15);
    free(gray);
    return 0;
}
