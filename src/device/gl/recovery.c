// Noticing that a lost context has come back.
#include "device/front.h"
#include "device/gl/context.h"

#include <petrichor/opengl.h>

static pc_gl_fate fate_of(const pc_device *device) {
    if (device->functions != pc_backend_gl().functions) return PC_GL_WHOLE;
    if (!device->running) return PC_GL_RETURNED; // A rebuild has failed, and is worth another try.
    pc_gl_host *host = ((const pc_gl *)device->self)->host;
    const pc_gl_fate fate = host->fate ? host->fate(host) : PC_GL_WHOLE;
    return fate == PC_GL_WHOLE && device->lost ? PC_GL_RETURNED : fate;
}

bool pc_gl_recover(pc_engine *engine, bool *can_draw, pc_error *err) {
    const bool ok = fate_of(engine->device) != PC_GL_RETURNED || pc_device_rebuild(engine->device, err);
    const pc_gl_fate fate = fate_of(engine->device);
    *can_draw = fate == PC_GL_WHOLE;
    return ok || fate == PC_GL_LOST; // It may have gone again in the middle.
}
