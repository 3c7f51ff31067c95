/* OpenCL C 1.2 has no atomic load or store, and the updates that stand in for them are slow where
   many work-items read one root. So compilers that have the real ones use those. */
#pragma once

#if NVIDIA_SM
/* PTX defines a volatile access as a relaxed atomic one. */
#define ATOMIC_LOAD(space, p) (*(volatile space int *)(p))
#elif defined(__x86_64__) || defined(__aarch64__) || defined(__AMDGCN__)
#define ATOMIC_LOAD(space, p) __atomic_load_n(p, __ATOMIC_RELAXED)
#else
#define ATOMIC_LOAD(space, p) atomic_or(p, 0)
#endif

/* For a value than which no work-item stores a lower one. */
#if IS_NATIVE_CPU
#define ATOMIC_STORE_LEAST(p, value) __atomic_store_n(p, value, __ATOMIC_RELAXED)
#else
#define ATOMIC_STORE_LEAST(p, value) atomic_min(p, value)
#endif
