#include "util/simd.h"

#include <glib.h>

static SimdLevel best_level(void)
{
#ifdef __x86_64__
    if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
        !__builtin_cpu_supports("bmi2"))
        return SIMD_BASELINE;
    if (!__builtin_cpu_supports("avx512bw") || !__builtin_cpu_supports("avx512dq") ||
        !__builtin_cpu_supports("avx512vl"))
        return SIMD_AVX2;
    return SIMD_AVX512;
#else
    return SIMD_BASELINE;
#endif
}

SimdLevel simd_level(void)
{
    static gsize level_plus_one;
    if (g_once_init_enter(&level_plus_one)) {
        SimdLevel level = SIMD_BASELINE;
        while (level < best_level() &&
               g_strcmp0(g_getenv("KREEL_SIMD"), simd_level_name(level)) != 0)
            level++;
        g_once_init_leave(&level_plus_one, level + 1);
    }
    return (SimdLevel)(level_plus_one - 1);
}

const char *simd_level_name(SimdLevel level)
{
    static const char *const names[] = {"baseline", "avx2", "avx512"};
    return names[level];
}
