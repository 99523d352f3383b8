// What stands behind a pc_environment, and how one is made.
#pragma once

#include "base/vectors.h"
#include "device/device.h"
#include "render/beams.h"
#include "render/cube.h"

#include <petrichor/environment.h>

enum { PC_HORIZON_SAMPLES = 32 };

// The light round the horizon, at even steps from +X towards +Z. It gives fog its colour.
typedef struct pc_horizon {
    pc_vec3 light[PC_HORIZON_SAMPLES];
    float scale, rotation; // As the environment's.
} pc_horizon;

typedef struct pc_environment_record {
    pc_device_texture *cube; // As pc_prefilter() leaves it.
    float scale;             // What its texels were divided by, to fit in 16-bit floats.
    pc_beam beams[PC_BEAM_COUNT];
    pc_horizon horizon;       // Blurred, and neither scaled nor turned.
    pc_device_texture *sharp; // What `cube` was blurred from. It was written, so it outlasts a rebuild of the device.
    uint32_t epoch;           // The device's, when that was done.
} pc_environment_record;

pc_environment_record *pc_environment_find(const pc_engine *engine, pc_environment environment, pc_error *err);
// Blurs it again if the device has been rebuilt. It runs passes of its own.
bool pc_environment_restore(pc_engine *engine, pc_environment_record *record, pc_error *err);

// One face of a cube that is being painted.
typedef struct pc_canvas {
    pc_cube_face axes;
    uint32_t side;
    float gain; // Texels hold radiance times this.
    pc_vec4 *texels;
} pc_canvas;

// Adds light from one direction, as radiance times solid angle, if this face shows it.
void pc_canvas_add_spark(const pc_canvas *canvas, pc_vec3 direction, pc_vec3 flux);

// Light by direction. The functions are called from several threads.
typedef struct pc_light_source {
    pc_vec3 (*radiance)(const void *user, pc_vec3 direction); // The direction may have any length.
    // Adds what `radiance` leaves out because it is too small and bright to be sampled. May be NULL.
    void (*add_sparks)(const void *user, const pc_canvas *canvas);
    const void *user;
    uint32_t detail; // The texels along the side of a cube that would hold all of it.
    float peak;      // Its greatest radiance; or 0, if that is far below the largest 16-bit float.
} pc_light_source;

bool pc_environment_bake(pc_engine *engine, const pc_light_source *source, pc_environment *out, pc_error *err);
// The built-in environment, which is baked on first use.
bool pc_studio(pc_engine *engine, pc_environment *out, pc_error *err);

// An environment's cube has RGBA16F levels down to this side...
enum { PC_ROUGHEST_SIDE = 8 };
// ...and those of this side and less are blurred by ever rougher lobes. Level 0 is never blurred.
enum { PC_SMOOTHEST_SIDE = 128 };

// A cube of 16-bit floats, with levels from `side` down to `last_side`.
bool pc_cube_create(pc_device *device, uint32_t side, uint32_t last_side, pc_device_texture **out, pc_error *err);

// Fills the blurred levels of `cube` from `source`, a cube with all its levels. It runs passes of its own.
bool pc_prefilter(pc_engine *engine, pc_device_texture *source, pc_device_texture *cube, pc_error *err);
// Fills every level of one face, the sharp ones too, from a source of the same size. The device must be able to draw
// into the cube.
bool pc_prefilter_face(pc_engine *engine, pc_device_texture *source, pc_device_texture *cube, uint32_t face,
                       pc_error *err);
