// What shadows keep from frame to frame.
#pragma once

#include "render/renderer.h"
#include "render/shadows/plan.h"

// What a face holds, as hashes of all that decided it. 0 is nothing.
typedef struct pc_face_contents {
    uint64_t view;
    uint64_t all;     // The view and every caster.
    uint64_t still;   // The view and the casters that stood still. Outside `dirty`, it holds only those.
    uint64_t backing; // As `still`, for the face's part of the backing.
    pc_rect dirty;
} pc_face_contents;

typedef struct pc_shadow_layer {
    uint64_t owner;
    uint64_t kept_until;        // The last frame in which it counts as in use.
    pc_device_texture *backing; // The casters that stand still, by themselves. NULL until another moves.
    pc_face_contents faces[PC_CUBE_FACES];
    uint32_t face_count;
    int32_t face_side;
} pc_shadow_layer;

// An array of depth maps, for any views and scenes that need layers of its size.
typedef struct pc_shadow_atlas {
    pc_device_texture *texture;
    uint32_t width, height, layer_count;
    uint64_t used_in;
    bool is_outgrown; // It lasts only until this frame's passes have run.
    pc_shadow_layer layers[PC_MAX_SHADOW_MAPS];
} pc_shadow_atlas;

typedef struct pc_caster_history {
    uint64_t serial, fingerprint;
    uint64_t checked_in, moving_until; // Frames.
} pc_caster_history;

enum { PC_MAX_SHADOW_VIEWERS = 8 };

typedef struct pc_shadow_state {
    PC_ARRAY(pc_shadow_atlas) atlases;
    PC_ARRAY(pc_caster_history) history; // By the slot of a node's handle.
    pc_shadow_viewer viewers[PC_MAX_SHADOW_VIEWERS];
    uint64_t frame;
    uint32_t epoch;
    // The last shot that planned to draw, until its passes have run. If they never do, no layer can be trusted.
    const pc_shot_shadows *awaited;
} pc_shadow_state;

// ---- atlas.c

// Frees what has long been idle, and forgets what may have been lost.
void pc_shadow_atlases_start_frame(pc_engine *engine);
// Gives each of the shot's maps a layer. The pointer is good until the next call.
pc_shadow_atlas *pc_shadow_atlas_place(const pc_shot *shot, pc_error *err);
// Leaves the layer without a backing if there is no room for one.
bool pc_shadow_layer_back(pc_engine *engine, const pc_shadow_atlas *atlas, pc_shadow_layer *layer, pc_error *err);
void pc_shadow_atlases_release(pc_engine *engine);

// ---- redraw.c

// Adds the passes, if any, that bring a map's layer up to date.
bool pc_shadow_map_redraw(const pc_shot *shot, pc_shadow_atlas *atlas, const pc_shadow_map *map, pc_error *err);
