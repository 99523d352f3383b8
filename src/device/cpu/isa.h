// The code in vector/, and each translated shader, is compiled once for each instruction set. These macros keep the
// copies' names apart.
#pragma once

#include "device/shader.h"

#ifdef PC_VECTOR_AVX2
#define PC_FOR_THIS_ISA(name) name##_avx2
#else
#define PC_FOR_THIS_ISA(name) name##_baseline
#endif

#define PC_DECLARE_FOR_EACH_ISA(type, name) extern type name##_baseline, name##_avx2

// Initialises an array of PC_ISA_COUNT pointers.
#ifdef __x86_64__
#define PC_ADDRESS_FOR_EACH_ISA(name) \
    { &name##_baseline, &name##_avx2 }
#else
#define PC_ADDRESS_FOR_EACH_ISA(name) \
    { &name##_baseline }
#endif
