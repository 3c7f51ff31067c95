/* Real cards, as their drivers describe them. */
#ifndef CLIMG_TESTS_MOCK_CARDS_H
#define CLIMG_TESTS_MOCK_CARDS_H

#include "runtime/device.h"
#include "runtime/mock/mock.h"

#define CARD(platform_name, card_name, vendor, units, gibibytes)                                   \
    .platform = (platform_name), .name = (card_name), .vendor_id = (vendor),                       \
    .compute_units = (units), .memory_bytes = (cl_ulong)(gibibytes) << 30
#define GPU(...) CARD(__VA_ARGS__), .type = CL_DEVICE_TYPE_GPU
#define CPU(...) CARD(__VA_ARGS__), .type = CL_DEVICE_TYPE_CPU

#define ROCM "AMD Accelerated Parallel Processing"
#define NEO "Intel(R) OpenCL Graphics"

/* Under its real platform name, a posing device would be given NVIDIA's assembly. */
#define H200 GPU("NVIDIA", "NVIDIA H200", VENDOR_NVIDIA, 132, 141)
#define H200_ZINK CPU("rusticl", "zink Vulkan 1.4(NVIDIA H200)", VENDOR_NVIDIA, 1, 141)
#define RTX_3060 GPU("NVIDIA", "NVIDIA GeForce RTX 3060", VENDOR_NVIDIA, 28, 12)
#define RX_6800 GPU(ROCM, "gfx1030", VENDOR_AMD, 30, 16)
#define RX_6800_MESA GPU("rusticl", "AMD Radeon RX 6800 (radeonsi, navi21)", VENDOR_AMD, 60, 16)
#define ARC_A380 GPU(NEO, "Intel(R) Arc(TM) A380 Graphics", VENDOR_INTEL, 128, 6)
#define ARC_A770 GPU(NEO, "Intel(R) Arc(TM) A770 Graphics", VENDOR_INTEL, 512, 16)
#define UHD_620 GPU(NEO, "Intel(R) UHD Graphics 620", VENDOR_INTEL, 24, 13), .is_integrated = true
#define POCL CPU("Portable Computing Language", "pthread", VENDOR_INTEL, 8, 12)
#define LLVMPIPE CPU("rusticl", "llvmpipe (LLVM 15.0.6, 256 bits)", 0x10005, 8, 16)

#endif
