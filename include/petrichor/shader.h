/// Shaders of your own, compiled by `petrichor shader`. docs/custom-shaders.md says how to write one.
///
/// On the cpu back end a bundle's code runs in your process, with all its rights. Load only bundles that you trust.
#ifndef PETRICHOR_SHADER_H
#define PETRICHOR_SHADER_H

#include <petrichor/material.h>

/// It lasts until pc_bundle_destroy() or the engine's end. Fails on one that is damaged, or that was compiled by
/// another release or, on the cpu back end, for another kind of processor.
PC_API bool pc_bundle_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_bundle *out,
                           pc_error *err);
/// The same from bytes, which are copied.
PC_API bool pc_bundle_create(pc_engine *engine, const void *bytes, size_t size, pc_bundle *out, pc_error *err);
/// These replace its code. Its handle stays, and materials keep their parameters by name. On failure the old code
/// goes on running.
PC_API bool pc_bundle_reload(pc_engine *engine, pc_bundle bundle, const char *path, const pc_load_options *options,
                             pc_error *err);
PC_API bool pc_bundle_update(pc_engine *engine, pc_bundle bundle, const void *bytes, size_t size, pc_error *err);
/// Materials that use it draw as if they had none. Does nothing for {0} or a bundle that is already gone.
PC_API void pc_bundle_destroy(pc_engine *engine, pc_bundle bundle);

enum { PC_MAX_PARAMETER_NUMBERS = 64 };

/// Sets a member of the shader's parameters. Numbers that it has no room for are ignored, and those that are never
/// given are 0. A name that the material's shader lacks is a warning, and is kept for one that has it.
PC_API bool pc_material_set_parameter(pc_engine *engine, pc_material material, const char *name, const float *numbers,
                                      uint32_t count, pc_error *err);
/// The same for one of the shader's own textures. `sampling` may be NULL, for trilinear and repeating.
PC_API bool pc_material_set_texture(pc_engine *engine, pc_material material, const char *name, pc_texture texture,
                                    const pc_sampling *sampling, pc_error *err);

#endif
