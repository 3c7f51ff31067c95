/* Rows that time the host's side: transfers, the cost of a call, and the wait for a first result.
 */
#ifndef BENCH_HOST_H
#define BENCH_HOST_H

#include "rows/rows.h"
#include "testbed.h"
#include "timing.h"

extern const bench_row transfers_rows[], overhead_rows[], startup_rows[];

/* Times climg, which is runners[0], and bare OpenCL, which is runners[1], if that peer is wanted.
 */
void race_bare_opencl(const bench_testbed *testbed, bench_runner runners[2], bench_result *result);

/* Call this before OpenCL. Khronos's loader cuts OCL_ICD_FILENAMES at its first colon, in place,
   and the startup rows' processes would then see only one driver. */
void remember_drivers(void);

/* The work of --first-result, which the startup rows run in new processes. */
bool print_first_result(const bench_options *options);

#endif
