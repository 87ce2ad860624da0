// Kernels are written once, built for each instruction set, and picked at run time.
//
//   thing_kernel.h   SIMD_DECLARE(ThingKernels, thing_kernels);
//   thing_kernel.c   const ThingKernels SIMD_NAME(thing_kernels) = {...};
//   a caller         SIMD_PICK(thing_kernels)->work(...);
#pragma once

typedef enum { SIMD_BASELINE, SIMD_AVX2, SIMD_AVX512 } SimdLevel;

// The best that the processor has, or less if KREEL_SIMD says baseline or avx2.
SimdLevel simd_level(void);
const char *simd_level_name(SimdLevel level);

#define SIMD_JOIN_NOW(name, target) name##_##target
#define SIMD_JOIN(name, target) SIMD_JOIN_NOW(name, target)
#define SIMD_NAME(name) SIMD_JOIN(name, SIMD_TARGET)

#ifdef __x86_64__
#define SIMD_DECLARE(type, name) extern const type name##_baseline, name##_avx2, name##_avx512
#define SIMD_PICK(name)                           \
    (simd_level() == SIMD_AVX512 ? &name##_avx512 \
     : simd_level() == SIMD_AVX2 ? &name##_avx2   \
                                 : &name##_baseline)
#else
#define SIMD_DECLARE(type, name) extern const type name##_baseline
#define SIMD_PICK(name) (&name##_baseline)
#endif
