// The code in vector/, and each translated shader, is compiled once for each instruction set. These macros keep the
// copies' names apart. The build defines PC_VECTOR_X while it compiles for the set X, and PC_HAS_X if it does so at
// all.
#pragma once

#include "device/shader.h"

#if defined PC_VECTOR_AVX512
#define PC_FOR_THIS_ISA(name) name##_avx512
#elif defined PC_VECTOR_AVX2
#define PC_FOR_THIS_ISA(name) name##_avx2
#else
#define PC_FOR_THIS_ISA(name) name##_baseline
#endif

#define PC_DECLARE_FOR_EACH_ISA(type, name) extern type name##_baseline, name##_avx2, name##_avx512

#ifdef PC_HAS_AVX2
#define PC_AVX2_ADDRESS(name) &name##_avx2
#else
#define PC_AVX2_ADDRESS(name) NULL
#endif
#ifdef PC_HAS_AVX512
#define PC_AVX512_ADDRESS(name) &name##_avx512
#else
#define PC_AVX512_ADDRESS(name) NULL
#endif

// Initialises an array of PC_ISA_COUNT pointers.
#define PC_ADDRESS_FOR_EACH_ISA(name) \
    { &name##_baseline, PC_AVX2_ADDRESS(name), PC_AVX512_ADDRESS(name) }
