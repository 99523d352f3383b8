// Stands in for device/cpu/.
#include "device/backend.h"
#include "device/cpu/native.h"

#include <errno.h>

static bool refuse(const pc_context *context, pc_backend backend, void **self, pc_device_caps *caps, pc_error *err) {
    (void)context, (void)backend, (void)self, (void)caps;
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build has no cpu back end; use pc_backend_gl()");
}

pc_backend pc_backend_cpu(void) {
    static const struct pc_backend_functions functions = {.create = refuse};
    return (pc_backend){.functions = &functions};
}

bool pc_cpu_link_native(void *library, pc_shader *shader, pc_error *err) {
    (void)library, (void)shader;
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build runs no native code");
}

// Emscripten declares this and does not define it. Only the loading of native code calls it.
int memfd_create(const char *name, unsigned flags);
int memfd_create(const char *name, unsigned flags) {
    (void)name, (void)flags;
    errno = ENOSYS;
    return -1;
}
