/// The engine, and the back ends that it can draw with.
#ifndef PETRICHOR_ENGINE_H
#define PETRICHOR_ENGINE_H

#include <petrichor/base.h>

/// A way of drawing. Get one from the functions below; its fields are the library's own.
typedef struct pc_backend {
    const struct pc_backend_functions *functions;
    uint32_t options;
    const void *data;
} pc_backend;

/// The software rasteriser. It needs no GPU, display or driver, and gives the same bytes on every machine and with
/// any number of threads. PETRICHOR_CPU=baseline or avx2 in the environment keeps it from wider vectors.
PC_API pc_backend pc_backend_cpu(void);
/// OpenGL 3.3 or OpenGL ES 3.0, in a context of its own with no window: on a GPU if there is one, else on whatever
/// EGL offers.
PC_API pc_backend pc_backend_gl(void);
/// OpenGL where it runs on a real GPU, and the software rasteriser everywhere else.
PC_API pc_backend pc_backend_auto(void);

/// Start from pc_engine_defaults().
typedef struct pc_engine_desc {
    uint32_t stamp;           ///< Set by pc_engine_defaults(); leave it alone.
    pc_backend backend;       ///< Default: pc_backend_cpu().
    uint32_t threads;         ///< 1 to 256, counting the caller's. Default: every core that the process may use.
    pc_allocator allocator;   ///< Default: the C library's.
    pc_warning_sink warnings; ///< Default: none, so warnings are dropped.
} pc_engine_desc;

PC_API pc_engine_desc pc_engine_defaults(void);
/// Fails, with `*out` NULL, on a bad field or a back end that this machine lacks.
PC_API bool pc_engine_create(const pc_engine_desc *desc, pc_engine **out, pc_error *err);
/// Frees every object that the engine still has. NULL is allowed.
PC_API void pc_engine_destroy(pc_engine *engine);
/// The back end and what it runs on, such as "cpu (AVX2, 2 threads)". It lasts as long as the engine.
PC_API const char *pc_engine_device_name(const pc_engine *engine);

#endif
