#include "device/cpu/native.h"

#include "base/system.h"

PC_DECLARE_FOR_EACH_ISA(const pc_imports, pc_imports);

bool pc_cpu_link_native(void *library, pc_shader *shader, pc_error *err) {
    static const pc_imports *const imports[PC_ISA_COUNT] = PC_ADDRESS_FOR_EACH_ISA(pc_imports);
    static const char *const names[PC_ISA_COUNT] = {"pc_native_baseline", "pc_native_avx2", "pc_native_avx512"};
    for (int isa = 0; isa < PC_ISA_COUNT; isa++) {
        if (!imports[isa]) continue;
        pc_native *native = pc_system_find_symbol(library, names[isa]);
        if (!native) return pc_fail(err, PC_ERROR_FORMAT, "the bundle's code lacks %s", names[isa]);
        native->imports = *imports[isa];
        shader->cpu[isa] = native->program;
    }
    return true;
}
