#include "catalog/reference/random.h"
#include "cli/shell.h"
#include "support/check.h"

#include <stdlib.h>

int main(void)
{
    static unsigned char input[480][640];
    rng random = rng_named("warp_copy");
    rng_bytes(&random, input, sizeof input);
    enter_scratch_folder();
    write_file("in.raw", input, sizeof input);
    shell("example_warp_copy < in.raw > out.raw");

    size_t size = 0;
    unsigned char(*output)[320] = read_file("out.raw", &size);
    CHECK_INT(size, 240 * sizeof *output);
    for (int y = 0; y < 240; y++)
        CHECK_BYTES(output[y], &input[50 + y][100], 320);
    free(output);
    return 0;
}
