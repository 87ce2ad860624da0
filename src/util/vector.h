// Vectors as wide as the instruction set being built for. Only kernels include this, and it is the
// only place for intrinsics.
#pragma once

#include <stddef.h>
#include <stdint.h>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__x86_64__)
#include <emmintrin.h> // a small part of that, and much quicker to compile
#endif

#if defined(__AVX512F__)
#define VECTOR_BYTES 64
#elif defined(__AVX2__)
#define VECTOR_BYTES 32
#else
#define VECTOR_BYTES 16
#endif

enum { FLOAT_LANES = VECTOR_BYTES / 4, DOUBLE_LANES = VECTOR_BYTES / 8 };

// These need no alignment and may alias anything, so `*(const Floats *)pointer` is a load.
#define VECTOR __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias))
typedef float Floats VECTOR;
typedef double Doubles VECTOR;
typedef int32_t Ints VECTOR;
typedef uint32_t Uints VECTOR;
typedef int64_t Longs VECTOR;
typedef int8_t Bytes VECTOR;

// For a body that is specialised by calling it with constants.
#define ALWAYS_INLINE static inline __attribute__((always_inline))

#if VECTOR_BYTES == 64
#define X86(operation) _mm512_##operation
#elif VECTOR_BYTES == 32
#define X86(operation) _mm256_##operation
#elif defined(__x86_64__)
#define X86(operation) _mm_##operation
#endif

static inline Floats floats_all(float value)
{
    return value - (Floats){0};
}

static inline Doubles doubles_all(double value)
{
    return value - (Doubles){0};
}

// A mask is what a comparison gives: all ones or all zeros in each lane.
static inline Ints ints_select(Ints mask, Ints yes, Ints no)
{
    return (mask & yes) | (~mask & no);
}

// ints_select(a < b, yes, no), which GCC makes two instructions on AVX-512 where one will do.
static inline Ints ints_select_less(Floats a, Floats b, Ints yes, Ints no)
{
#if VECTOR_BYTES == 64
    __mmask16 less = _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
    return (Ints)_mm512_mask_mov_epi32((__m512i)no, less, (__m512i)yes);
#else
    return ints_select(a < b, yes, no);
#endif
}

static inline Floats floats_select(Ints mask, Floats yes, Floats no)
{
    return (Floats)ints_select(mask, (Ints)yes, (Ints)no);
}

static inline Doubles doubles_select(Longs mask, Doubles yes, Doubles no)
{
    return (Doubles)ints_select((Ints)mask, (Ints)yes, (Ints)no);
}

#ifdef X86
#define VECTOR_MIN(type, select, a, b) X86(min_##type)(a, b)
#define VECTOR_MAX(type, select, a, b) X86(max_##type)(a, b)
#else
#define VECTOR_MIN(type, select, a, b) select((a) < (b), a, b)
#define VECTOR_MAX(type, select, a, b) select((a) > (b), a, b)
#endif

static inline Floats floats_min(Floats a, Floats b)
{
    return VECTOR_MIN(ps, floats_select, a, b);
}

static inline Floats floats_max(Floats a, Floats b)
{
    return VECTOR_MAX(ps, floats_select, a, b);
}

static inline Doubles doubles_min(Doubles a, Doubles b)
{
    return VECTOR_MIN(pd, doubles_select, a, b);
}

static inline Doubles doubles_max(Doubles a, Doubles b)
{
    return VECTOR_MAX(pd, doubles_select, a, b);
}

static inline Floats floats_sqrt(Floats value)
{
#ifdef X86
    return X86(sqrt_ps)(value);
#else
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        value[lane] = __builtin_sqrtf(value[lane]);
    return value;
#endif
}

static inline Doubles doubles_sqrt(Doubles value)
{
#ifdef X86
    return X86(sqrt_pd)(value);
#else
    for (int lane = 0; lane < DOUBLE_LANES; lane++)
        value[lane] = __builtin_sqrt(value[lane]);
    return value;
#endif
}

// Reads one byte for each lane.
static inline Ints ints_from_bytes(const uint8_t *bytes)
{
#if VECTOR_BYTES == 64
    return (Ints)_mm512_cvtepu8_epi32(_mm_loadu_si128((const __m128i *)bytes));
#elif VECTOR_BYTES == 32
    return (Ints)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
#else
    return (Ints){bytes[0], bytes[1], bytes[2], bytes[3]};
#endif
}

// Writes one byte for each lane, whose value is from 0 to 255.
static inline void ints_to_bytes(Ints values, uint8_t *bytes)
{
#if VECTOR_BYTES == 64
    _mm_storeu_si128((__m128i *)bytes, _mm512_cvtepi32_epi8((__m512i)values));
#elif VECTOR_BYTES == 32
    __m128i words = _mm_packs_epi32(_mm256_castsi256_si128((__m256i)values),
                                    _mm256_extracti128_si256((__m256i)values, 1));
    _mm_storel_epi64((__m128i *)bytes, _mm_packus_epi16(words, words));
#else
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        bytes[lane] = (uint8_t)values[lane];
#endif
}

// In each lane, low half times low half plus high half times high half. The halves are signed.
static inline Ints ints_dot_halves(Uints a, Uints b)
{
#ifdef X86
    typedef long long Register __attribute__((vector_size(VECTOR_BYTES)));
    return (Ints)X86(madd_epi16)((Register)a, (Register)b);
#else
    return ((Ints)(a << 16) >> 16) * ((Ints)(b << 16) >> 16) + ((Ints)a >> 16) * ((Ints)b >> 16);
#endif
}

// table[index] for each lane. A whole vector may be read from the table, however small `size` is.
static inline Uints uints_look_up(const uint32_t *table, uint32_t size, Uints index)
{
#if VECTOR_BYTES == 64
    if (size <= FLOAT_LANES)
        return (Uints)_mm512_permutexvar_epi32((__m512i)index, _mm512_loadu_si512(table));
#elif VECTOR_BYTES == 32
    if (size <= FLOAT_LANES)
        return (Uints)_mm256_permutevar8x32_epi32((__m256i) * (const Uints *)table, (__m256i)index);
#else
    (void)size;
#endif
    Uints found = {0};
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        found[lane] = table[index[lane]];
    return found;
}

// a * b + c, fused where that is faster. Its rounding varies, so it suits filters, not answers.
static inline Floats floats_multiply_add(Floats a, Floats b, Floats c)
{
#if defined(X86) && defined(__FMA__)
    return X86(fmadd_ps)(a, b, c);
#else
    return a * b + c;
#endif
}

// One bit for each lane of a mask, the first lane lowest.
static inline uint32_t ints_bits(Ints mask)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi32_mask((__m512i)mask);
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((Floats)mask);
#else
    uint32_t bits = 0;
    for (int lane = 0; lane < FLOAT_LANES; lane++)
        bits |= (uint32_t)(mask[lane] & 1) << lane;
    return bits;
#endif
}

static inline uint64_t bytes_bits(Bytes mask)
{
#if VECTOR_BYTES == 64
    return _mm512_movepi8_mask((__m512i)mask);
#elif VECTOR_BYTES == 32
    return (uint32_t)_mm256_movemask_epi8((__m256i)mask);
#elif defined(X86)
    return (uint32_t)_mm_movemask_epi8((__m128i)mask);
#else
    uint64_t bits = 0;
    for (int lane = 0; lane < VECTOR_BYTES; lane++)
        bits |= (uint64_t)(mask[lane] & 1) << lane;
    return bits;
#endif
}

// Writes `first` plus the place of each set bit, lowest first, and returns the end of that list.
// It may scribble on the FLOAT_LANES entries after the end.
static inline uint32_t *bits_list(uint64_t bits, uint32_t first, uint32_t *list)
{
#if VECTOR_BYTES == 64
    Uints places = first + (Uints){0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    for (int shift = 0; shift < 64; shift += FLOAT_LANES, places += FLOAT_LANES) {
        uint16_t mask = (uint16_t)(bits >> shift);
        *(Uints *)list = (Uints)_mm512_mask_compress_epi32((__m512i)places, mask, (__m512i)places);
        list += __builtin_popcount(mask);
    }
#else
    for (; bits; bits &= bits - 1)
        *list++ = first + (uint32_t)__builtin_ctzll(bits);
#endif
    return list;
}

// Gathers four neighbours for each lane: columns[i][lane] = values[offsets[lane] + i].
ALWAYS_INLINE void floats_load_columns(const float *values, const size_t *offsets, Floats *columns)
{
#ifdef X86
    Floats rows[4];
    for (int i = 0; i < 4; i++) {
        __m128 row = _mm_loadu_ps(values + offsets[i]);
#if VECTOR_BYTES == 64
        __m512 wide = _mm512_castps128_ps512(row);
        wide = _mm512_insertf32x4(wide, _mm_loadu_ps(values + offsets[i + 4]), 1);
        wide = _mm512_insertf32x4(wide, _mm_loadu_ps(values + offsets[i + 8]), 2);
        rows[i] = _mm512_insertf32x4(wide, _mm_loadu_ps(values + offsets[i + 12]), 3);
#elif VECTOR_BYTES == 32
        rows[i] = _mm256_set_m128(_mm_loadu_ps(values + offsets[i + 4]), row);
#else
        rows[i] = row;
#endif
    }
    Floats even_low = X86(unpacklo_ps)(rows[0], rows[2]);
    Floats even_high = X86(unpackhi_ps)(rows[0], rows[2]);
    Floats odd_low = X86(unpacklo_ps)(rows[1], rows[3]);
    Floats odd_high = X86(unpackhi_ps)(rows[1], rows[3]);
    columns[0] = X86(unpacklo_ps)(even_low, odd_low);
    columns[1] = X86(unpackhi_ps)(even_low, odd_low);
    columns[2] = X86(unpacklo_ps)(even_high, odd_high);
    columns[3] = X86(unpackhi_ps)(even_high, odd_high);
#else
    for (int i = 0; i < 4; i++) {
        Floats column = {0};
        for (int lane = 0; lane < FLOAT_LANES; lane++)
            column[lane] = values[offsets[lane] + i];
        columns[i] = column;
    }
#endif
}

// Gathers a pair for each lane: the two floats from pairs[2 * places[lane]].
ALWAYS_INLINE void floats_load_pairs(const float *pairs, const uint32_t *places, Floats *firsts,
                                     Floats *seconds)
{
    Floats a = {0}, b = {0};
#ifdef X86
    // The shuffles work within each four lanes.
    typedef double Pair __attribute__((aligned(1), may_alias));
    Doubles low = {0}, high = {0};
    for (int lane = 0; lane < DOUBLE_LANES; lane++) {
        low[lane] = ((const Pair *)pairs)[places[lane / 2 * 4 + lane % 2]];
        high[lane] = ((const Pair *)pairs)[places[lane / 2 * 4 + lane % 2 + 2]];
    }
    a = X86(shuffle_ps)((Floats)low, (Floats)high, _MM_SHUFFLE(2, 0, 2, 0));
    b = X86(shuffle_ps)((Floats)low, (Floats)high, _MM_SHUFFLE(3, 1, 3, 1));
#else
    for (int lane = 0; lane < FLOAT_LANES; lane++) {
        a[lane] = pairs[2 * places[lane]];
        b[lane] = pairs[2 * places[lane] + 1];
    }
#endif
    *firsts = a;
    *seconds = b;
}
