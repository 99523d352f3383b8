// Where the roles that keep a state of their own meet the scene. Each has a folder, and the scene knows no more of it
// than this.
#pragma once

#include "base/context.h"
#include "base/fields.h"
#include "side/moment.h"
#include "weather/noise.h"

#include <petrichor/side_events.h>

typedef struct pc_element_record pc_element_record;
typedef struct pc_side_record pc_side_record;

typedef struct pc_shadows pc_shadows;
typedef struct pc_basins pc_basins;
typedef struct pc_bodies pc_bodies;
typedef struct pc_side_particles pc_side_particles;

// Of one element. Each pointer is NULL until its role needs it.
typedef struct pc_role_states {
    uint64_t shape_version; // It rises whenever the outline, the tiles or the blocker's points may have changed.
    struct pc_blocker_state *blocker;
    struct pc_basin_state *basin;
    struct pc_swimmer_state *swimmer;
    struct pc_body_link *body;
    float owed_particles; // The part of one that its emitter has yet to spray.
} pc_role_states;

// ---- shadow/

extern const pc_field_table pc_blocker_fields;
bool pc_blocker_check(pc_engine *engine, const pc_element_desc *desc, pc_error *err);
void pc_blocker_release(pc_engine *engine, pc_element_record *element);
void pc_shadows_release(pc_engine *engine, pc_side_record *scene);
// The moment already has its elements and shines.
bool pc_shadows_capture(pc_engine *engine, pc_side_record *scene, float blend, pc_side_moment *moment, pc_error *err);

// ---- basin/

extern const pc_field_table pc_basin_fields;
pc_basin pc_basin_defaults(void);
bool pc_basin_check(const pc_element_desc *desc, pc_error *err);
void pc_basin_release(pc_engine *engine, pc_element_record *element);
void pc_basins_release(pc_engine *engine, pc_side_record *scene);
// Gives each basin of a posed scene the columns that its descriptor asks for. All below need that.
bool pc_basins_settle(pc_engine *engine, pc_side_record *scene, pc_error *err);
// Settles them, follows what swims, and moves the waves.
bool pc_basins_step(pc_engine *engine, pc_side_record *scene, pc_error *err);
bool pc_basin_capture(const pc_element_record *basin, float blend, pc_arena *arena, pc_posed_element *posed,
                      pc_error *err);
pc_liquid_surface pc_basin_surface(const pc_element_record *basin);
// These three need only a posed scene. The first gives the surface's y, and no wave is higher than the second.
float pc_basin_height(const pc_element_record *basin, float x);
float pc_basin_highest_wave(const pc_element_record *basin);
void pc_basin_take_drop(const pc_element_record *basin, const pc_drop *drop);
// The basin whose liquid is at a place, or NULL.
pc_element_record *pc_basins_at(const pc_side_record *scene, pc_vec2 place);
// What becomes of `light` at a place that a liquid covers: it is dimmed on its way down, and gains the glow.
pc_rgb pc_basins_filter(const pc_side_record *scene, pc_vec2 place, float depth, pc_rgb light);
// The lamps that stand for the glow of liquids.
uint32_t pc_basins_shine_count(const pc_side_record *scene);
pc_shine pc_basins_shine(const pc_side_record *scene, uint32_t index, pc_instant time);

// ---- body/

extern const pc_field_table pc_body_fields;
pc_body pc_body_defaults(void);
bool pc_body_check(const pc_element_desc *desc, pc_error *err);
// Any element is about to take this descriptor. It already has the new outline.
void pc_body_note_change(pc_element_record *element, const pc_element_desc *desc);
void pc_body_release(pc_engine *engine, pc_element_record *element);
void pc_bodies_release(pc_engine *engine, pc_side_record *scene);
// Floats and moves the bodies, and their elements with them.
bool pc_bodies_step(pc_engine *engine, pc_side_record *scene, pc_error *err);
// The convex or concave polygon, in the element's own space, by which it floats: its body's shape, or its outline.
// It may have no triangles.
pc_outline pc_body_outline(const pc_element_record *element);

// ---- particles.c

extern const pc_field_table pc_emitter_fields;
void pc_side_particles_release(pc_engine *engine, pc_side_record *scene);
bool pc_side_particles_step(pc_engine *engine, pc_side_record *scene, pc_error *err);
bool pc_side_particles_capture(const pc_side_record *scene, float blend, pc_arena *arena, pc_side_moment *moment,
                               pc_error *err);
