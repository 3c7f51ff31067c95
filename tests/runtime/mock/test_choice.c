/* Which device is the default, and which are refused. */
#include "runtime/mock/cards.h"
#include "support/check.h"

#include <climg/opencl.h>

#include <stdlib.h>

static void check_best(const char *platform, const char *name, mock_device *devices, cl_uint count)
{
    mock = (mock_driver){ .listed = devices, .listed_count = count };
    for (cl_uint turn = 0; turn < count; turn++) {
        device_entry best;
        CHECK_OK(device_select("", &best));
        CHECK_CONTAINS(best.info.platform, platform);
        CHECK_CONTAINS(best.info.name, name);

        const mock_device first = devices[0];
        for (cl_uint i = 0; i < count; i++)
            devices[i] = i + 1 < count ? devices[i + 1] : first;
    }
}

/* In whichever order the loader finds them. */
#define CHECK_BEST(platform, name, ...)                                                            \
    check_best(platform, name, (mock_device[]){ __VA_ARGS__ },                                     \
               COUNT_OF(((mock_device[]){ __VA_ARGS__ })))

static void a_vendors_own_driver_beats_mesa_on_one_card(void)
{
    CHECK_BEST(ROCM, "gfx1030", { RX_6800_MESA }, { RX_6800 }, { POCL });
    CHECK_BEST("NVIDIA", "H200", { H200_ZINK }, { H200 });
    CHECK_BEST(ROCM, "gfx1103", { GPU("rusticl", "AMD Radeon 780M", VENDOR_AMD, 12, 16) },
               { GPU(ROCM, "gfx1103", VENDOR_AMD, 6, 4), .is_integrated = true });
    CHECK_BEST("Portable", "pthread", { LLVMPIPE }, { POCL });
}

static void compute_units_do_not_rank_different_cards(void)
{
    CHECK_BEST("NVIDIA", "3060", { ARC_A380 }, { RTX_3060 }, { UHD_620 });
    CHECK_BEST("rusticl", "6800", { ARC_A380 }, { RX_6800_MESA }, { UHD_620 });
    CHECK_BEST("rusticl", "zink", { POCL }, { H200_ZINK }, { LLVMPIPE });
    CHECK_BEST(NEO, "620", { POCL }, { UHD_620 });
}

#define EMBEDDED GPU("Embedded", "Tiny GPU", 1, 4, 1), .profile = "EMBEDDED_PROFILE"

static void check_refused(mock_device device, const char *reason)
{
    const mock_device devices[] = { device, { POCL } };
    climg_context *context = NULL;
    mock = (mock_driver){ .listed = devices, .listed_count = 1 };
    CHECK_ERROR(climg_context_create(NULL, &context), CLIMG_ERROR_NO_DEVICE, reason);
    CHECK_CONTAINS(climg_last_error(), "Tiny GPU");

    int count = 0;
    mock.listed_count = 2;
    CHECK_OK(climg_device_count(&count));
    CHECK_INT(count, 1);
    CHECK_ERROR(climg_context_create(CLIMG_WITH(climg_context_params, .device = "gpu"), &context),
                CLIMG_ERROR_NO_DEVICE, reason);
    CHECK_ERROR(
        climg_context_wrap_cl((cl_context)&mock, (cl_device_id)devices, NULL, NULL, &context),
        CLIMG_ERROR_UNSUPPORTED, reason);
    CHECK_BEST("Portable", "pthread", device, { POCL });
}

static void a_device_that_cannot_give_the_same_bits_is_refused_by_name(void)
{
    check_refused((mock_device){ EMBEDDED, .extensions = "cl_khr_fp16" }, "64-bit integers");
    check_refused((mock_device){ EMBEDDED, .extensions = "cles_khr_int64",
                                 .float_config = CL_FP_ROUND_TO_ZERO },
                  "round-to-nearest");
    check_refused((mock_device){ GPU("Embedded", "Tiny GPU", 1, 4, 1), .is_big_endian = true },
                  "big-endian");
    CHECK_BEST("Embedded", "Tiny GPU", { POCL },
               { EMBEDDED, .extensions = "cl_khr_fp16 cles_khr_int64",
                 .float_config = CL_FP_ROUND_TO_NEAREST });
}

int main(void)
{
    climg_context_release(mock_context(CLIMG_SKELETON_DEFAULT));
    unsetenv("CLIMG_DEVICE");
    RUN(a_vendors_own_driver_beats_mesa_on_one_card);
    RUN(compute_units_do_not_rank_different_cards);
    RUN(a_device_that_cannot_give_the_same_bits_is_refused_by_name);
    return 0;
}
