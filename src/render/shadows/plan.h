// The shadows of one shot: which lights cast, and what their maps see.
#pragma once

#include "render/cube.h"
#include "render/fingerprint.h"
#include "render/shot.h"
#include "scene/light.h"

enum {
    PC_MAX_SUNS = 3, // Directional lights. Point and spot lights are lamps.
    PC_MAX_CASCADES = 4,
    PC_MAX_LAMPS = 32,
    PC_MAX_SHELTER_MAPS = 2,
    PC_MAX_CASCADE_MAPS = PC_MAX_SUNS * PC_MAX_CASCADES + PC_MAX_SHELTER_MAPS,
    PC_MAX_SHADOW_MAPS = PC_MAX_CASCADE_MAPS + PC_MAX_LAMPS,
    // The texels round a face that only filters read. It serves any softness, so that changing that redraws nothing.
    PC_SHADOW_BORDER = PC_SOFTEST_SHADOW + 2,
};

// The share of a cascade's squared radius over which it blends into the next.
#define PC_CASCADE_SEAM 0.2f

typedef enum pc_shadow_kind { PC_SHADOW_CUBE, PC_SHADOW_CONE, PC_SHADOW_CASCADES } pc_shadow_kind;

// A square of a map, and the view from the light that fills it.
typedef struct pc_shadow_face {
    pc_vec3 origin;
    pc_vec3 axes[3];    // Across it, down it and away from the light.
    pc_mat4 projection; // As a camera's.
    pc_rect rect;
    float range; // Nothing further from the origin casts.
    pc_shadow_faces sides;
    uint32_t is_shelter; // Its casters stop rain, not light. A bool would leave padding to be hashed.
} pc_shadow_face;

// One layer of the atlas: a cascade, a cone or a cube.
typedef struct pc_shadow_map {
    uint64_t owner; // The same from frame to frame.
    pc_shadow_face faces[PC_CUBE_FACES];
    uint32_t face_count;
    uint32_t layer;
} pc_shadow_map;

typedef struct pc_shot_shadows {
    uint64_t viewer;                  // Tells this view from others of its scene, and is the same from frame to frame.
    uint32_t cascade_size, face_size; // As the device allows.
    pc_bounds scene_bounds;
    pc_shadow_map *maps;
    uint32_t map_count, sun_count, cascade_count, lamp_count;
    uint64_t features;
    pc_shadows_block block; // Its layers hold the maps' numbers until they have been given out.
} pc_shot_shadows;

// Maps are fitted in steps, so that small changes in the scene leave them as they are. A step is from a half to the
// whole of 1 / `steps` of the value.
float pc_round_up_coarsely(float value, float steps);

// ---- choice.c

typedef struct pc_lamp_choice {
    uint32_t light; // In the shot.
    float strength; // Of its shadows, 0 to 1.
} pc_lamp_choice;

// What a live view remembers, so as to fade shadows in and out.
typedef struct pc_shadow_viewer {
    uint64_t key, frame;
    struct pc_held_shadow {
        uint64_t serial;
        float strength;
    } held[PC_MAX_LAMPS];
    uint32_t count;
    bool was_crowded; // Some lamp in view went without.
} pc_shadow_viewer;

// `viewer` is NULL for a still. `out` has room for PC_MAX_LAMPS.
uint32_t pc_choose_lamps(const pc_shot *shot, pc_shadow_viewer *viewer, pc_lamp_choice *out);

// ---- cascades.c and lamps.c add a light's maps, and fill in where they are for the look-up.

void pc_add_cascades(const pc_shot *shot, const pc_node_record *sun, pc_shadow_struct *out);
void pc_add_lamp_map(const pc_shot *shot, const pc_node_record *lamp, pc_shadow_struct *out);

typedef struct pc_cascade_request {
    uint64_t owner; // The same from frame to frame.
    pc_vec3 axes[3];
    pc_shadow_faces sides;
    uint32_t side, most_count;
    float least_texel; // In metres.
    bool is_shelter;
} pc_cascade_request;

void pc_fit_cascades(const pc_shot *shot, const pc_cascade_request *request, pc_shadow_struct *out);

// ---- shelter.c

bool pc_wants_shelter(const pc_shot *shot);
void pc_add_shelter(const pc_shot *shot);

// ---- faces.c

// `serial` is that of the light's node.
pc_shadow_map *pc_start_shadow_map(const pc_shot *shot, uint64_t serial, uint64_t variant);
void pc_axes_along(pc_vec3 direction, pc_vec3 axes[3]);
// Axes for a map that looks along the light. Rolling the light does not change them.
void pc_light_axes(const pc_node_record *light, pc_vec3 axes[3]);
pc_eye pc_shadow_face_eye(const pc_shadow_face *face);
pc_mat4 pc_shadow_face_to_clip(const pc_shadow_face *face);
