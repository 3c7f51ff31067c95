/* How a sample finds its slot. The twin is in src/ops/slots.c. */
#pragma once

#define BY_LEVEL 0
#define BY_ESTIMATE 1
#define BY_SEARCH 2
