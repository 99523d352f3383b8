// What the files of this folder share. docs/rain-in-the-air.md tells how they fit together.
#pragma once

#include "base/random.h"
#include "render/shot.h"
#include "weather/wind.h"

// As shaders/air/streak.vert takes it, in the scene's units.
typedef struct pc_air_streak {
    pc_vec3 head; // From the eye; or for a droplet, from where its drop landed.
    float reach;  // It has faded away at this depth.
    pc_vec3 path; // To its tail.
    float opacity;
    pc_vec3 column;     // A droplet's drop passed through this point, or would have.
    float least_cosine; // Of the angle from a surface's normal at which that drop bursts.
    float width;        // Over that of a drop of a millimetre.
} pc_air_streak;

// ---- shower.c. A shower is in metres of rain, which are `scale` of the scene's units.

enum { PC_MAX_SHOWER_LAYERS = 5, PC_DROP_CLASSES = 6 };

// The nearest part of the view, filled with a lattice of cells that each hold some drops.
typedef struct pc_shower_layer {
    float cell;      // Its side, a power of two.
    float near, far; // Depths.
    float count;     // Of the drops that are to be in it.
    pc_bounds box;   // Around it, from the eye.
    float volume;
} pc_shower_layer;

// Drops of one size fall together, so their lattice can fall with them.
typedef struct pc_drop_class {
    float diameter, fall_speed;
    float share; // Of the drops that are drawn.
} pc_drop_class;

typedef struct pc_shower {
    const pc_shot *shot;
    float scale;
    double eye[3];
    pc_vec4 sides[4];   // Of the view: planes from the eye, with unit normals that point in.
    pc_wind_field wind; // About the eye.
    pc_shower_layer layers[PC_MAX_SHOWER_LAYERS];
    uint32_t layer_count;
    pc_drop_class classes[PC_DROP_CLASSES];
} pc_shower;

// It has no layers if the view is too far from the origin, or too late, for doubles to tell drops apart.
pc_shower pc_shower_of(const pc_shot *shot);
// Its opacity is multiplied by `share`.
pc_air_streak pc_streak_of(const pc_shower *shower, const pc_shower_layer *layer, const pc_drop *drop, float share);

static inline float pc_plane_distance(pc_vec4 plane, pc_vec3 point) {
    return plane.x * point.x + plane.y * point.y + plane.z * point.z + plane.w;
}
static inline uint64_t pc_cell_key(uint64_t key, int64_t index) { return pc_hash(key + (uint64_t)index) + 1; }

// ---- drops.c and bursts.c add to the renderer's `streak_list`.

bool pc_list_drops(const pc_shower *shower, pc_error *err);
bool pc_list_droplets(const pc_shower *shower, pc_error *err);

// ---- light.c

// The constants of shaders/air/light.glsl and of what it is used with, as bits.
uint64_t pc_air_features(const pc_shot *shot);
// Inside a pass, binds the view, its shadows, and its brightest lights or only those that are lamps.
void pc_air_bind(const pc_shot *shot, bool has_suns, pc_draw *draw);
