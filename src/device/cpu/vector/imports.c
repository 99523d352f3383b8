// The functions that a bundle's shaders may call.
#include "device/cpu/native.h"
#include "device/cpu/vector/batch.h"

const pc_imports PC_FOR_THIS_ISA(pc_imports) = {{
    [PC_IMPORT_SAMPLE] = (void (*)(void))pc_sample,
    [PC_IMPORT_FETCH] = (void (*)(void))pc_fetch,
    [PC_IMPORT_FETCH_NEAR_PIXEL] = (void (*)(void))pc_fetch_near_pixel,
}};
