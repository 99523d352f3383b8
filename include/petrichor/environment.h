/// Light that arrives from every direction, taken from pictures.
#ifndef PETRICHOR_ENVIRONMENT_H
#define PETRICHOR_ENVIRONMENT_H

#include <petrichor/image.h>

/// Refers to an environment, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_environment {
    uint32_t slot, generation;
} pc_environment;

/// From a panorama of any size and format. Direction (x, y, z) is at u = atan2(z, x) / 2 pi + 0.5, and the top row
/// is +Y. The environment keeps no pointer to the pixels, and lasts until it is destroyed or the engine's end.
PC_API bool pc_environment_create(pc_engine *engine, const pc_pixels *panorama, pc_environment *out, pc_error *err);
/// From six squares of one size: +X, -X, +Y, -Y, +Z and -Z, each turned as in OpenGL and KTX.
PC_API bool pc_environment_from_faces(pc_engine *engine, const pc_pixels faces[6], pc_environment *out, pc_error *err);
/// From an image of cubes or of panoramas, of which it takes the one at `index`: 0 unless the image is an array.
PC_API bool pc_environment_from_image(pc_engine *engine, pc_image image, uint32_t index, pc_environment *out,
                                      pc_error *err);
/// From a panorama or a cube map in a file that pc_image_load() reads.
PC_API bool pc_environment_load(pc_engine *engine, const char *path, const pc_load_options *options,
                                pc_environment *out, pc_error *err);
/// Does nothing for {0} or an environment that is already gone.
PC_API void pc_environment_destroy(pc_engine *engine, pc_environment environment);

#endif
