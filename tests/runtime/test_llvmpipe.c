/* Mesa 22's llvmpipe silently cuts long loops short. Later versions finish them. */
#include "support/fixture.h"

#include <stdlib.h>
#include <unistd.h>

static void a_long_loop_is_finished_or_reported(climg_context *context)
{
    climg_image *src = IMAGE_OF(context, 40, 9, CLIMG_GRAY, CLIMG_U8, 200);
    climg_image *dst = IMAGE_OF(context, 40, 9, CLIMG_GRAY, CLIMG_U8, 7);
    const climg_status status = climg_gaussian(src, dst, 40, 0, NULL);
    if (status == CLIMG_OK)
        CHECK_PIXELS(dst, 200);
    else
        CHECK_ERROR(status, CLIMG_ERROR_LIMIT, "llvmpipe");
}

int main(void)
{
    static const char driver[] = "/etc/OpenCL/vendors/rusticl.icd";
    if (access(driver, R_OK) != 0)
        test_skip("Mesa's rusticl is not installed");
    CHECK_INT(setenv("OCL_ICD_VENDORS", driver, 1), 0);
    CHECK_INT(setenv("RUSTICL_ENABLE", "llvmpipe", 1), 0);
    CHECK_INT(setenv("CLIMG_DEVICE", "llvmpipe", 1), 0);
    RUN_ON_ONE(a_long_loop_is_finished_or_reported);
    return fixture_finish();
}
