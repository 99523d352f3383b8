/// Worlds seen from the side, as a 2D game shows them. element.h has what stands in them.
#ifndef PETRICHOR_SIDE_H
#define PETRICHOR_SIDE_H

#include <petrichor/ground.h>
#include <petrichor/weather.h>

/// Refers to a side-view scene, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_side {
    uint32_t slot, generation;
} pc_side;

/// Refers to an element, in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_element {
    uint32_t slot, generation;
} pc_element;

static inline bool pc_element_is(pc_element a, pc_element b) {
    return a.slot == b.slot && a.generation == b.generation;
}
static inline bool pc_element_is_none(pc_element element) { return !element.slot && !element.generation; }

/// The part of the picture plane that shows, and that rain fills.
typedef struct pc_side_camera {
    pc_vec2 center; ///< Default: 0, 2.
    float height;   ///< In metres; less zooms in. Default: 10.
    float aspect;   ///< Width over height. Keep it at that of the target, or rain may stop short. Default: 16 / 9.
} pc_side_camera;

typedef struct pc_night {
    pc_rgb ambient; ///< The light that is left in full darkness. Default: a dim blue.
    float darkness; ///< From 0, white daylight, to 1, the ambient colour alone. Default: 0.
    float glow;     ///< Scales the colour that lights add to things, 0 to 100. Default: 1.
    float haze;     ///< From 0 to 1: the halos of sources and the beams of cones. Default: 0.
} pc_night;

/// What all water shows of the world.
typedef struct pc_mirror {
    float squash; ///< The height of a reflection over that of the thing, 0.05 to 2. Default: 1.
    float fade;   ///< A reflection keeps exp(-fade * height) of its strength, 0 to 10 a metre. Default: 0.
    bool plain;   ///< The cheaper quality: a still, sharp mirror with no smear, rings or chop. Default: false.
} pc_mirror;

/// Start from pc_side_defaults().
typedef struct pc_side_desc {
    uint32_t stamp; ///< Set by pc_side_defaults(); leave it alone.
    uint32_t seed;  ///< Of all that is random. Default: 1.
    pc_rgb sky; ///< What shows where nothing else does. Night does not dim it, and water mirrors it. Default: black.
    pc_side_camera camera;
    pc_ground ground;
    pc_night night;
    pc_weather weather;
    pc_mirror mirror;
    float gravity;      ///< That pulls bodies and particles down, in metres a second squared. Default: 9.81.
    uint32_t particles; ///< The most that live at once, up to 1,000,000. Default: 4096.
} pc_side_desc;

PC_API pc_side_desc pc_side_defaults(void);
/// The scene lasts until pc_side_destroy() or the engine's end. Its rain is already falling.
PC_API bool pc_side_create(pc_engine *engine, const pc_side_desc *desc, pc_side *out, pc_error *err);
/// Destroys its elements too. Does nothing for {0} or a scene that is already gone.
PC_API void pc_side_destroy(pc_engine *engine, pc_side side);
PC_API bool pc_side_get(pc_engine *engine, pc_side side, pc_side_desc *out, pc_error *err);
/// Changes the running world and restarts nothing.
PC_API bool pc_side_set(pc_engine *engine, pc_side side, const pc_side_desc *desc, pc_error *err);
/// Changes only `camera.center`.
PC_API bool pc_side_look_at(pc_engine *engine, pc_side side, pc_vec2 center, pc_error *err);

/// Advances the world by PC_STEP. Move elements first: drawing interpolates from the step before to this one.
PC_API bool pc_side_step(pc_engine *engine, pc_side side, pc_error *err);
/// The steps taken so far.
PC_API bool pc_side_steps(pc_engine *engine, pc_side side, uint64_t *out, pc_error *err);

/// Sets the water that every wettable element and all water holds, from 0 to 1.
PC_API bool pc_side_set_wetness(pc_engine *engine, pc_side side, float wetness, pc_error *err);
/// Rings the water at a point of the picture, and throws droplets. `strength` is 1 for a drop of 2 mm, up to 10.
/// `*hit` (may be NULL) says whether there was water.
PC_API bool pc_side_splash(pc_engine *engine, pc_side side, pc_vec2 point, float strength, bool *hit, pc_error *err);

/// The colour that a white thing has at a place: night's light and every lamp's, with shadows. Under a
/// basin's surface, at its depth or behind, the liquid dims that and adds its glow.
PC_API bool pc_side_light_at(pc_engine *engine, pc_side side, pc_vec2 place, float depth, pc_rgb *out, pc_error *err);
/// The light that a drop there sends to the viewer, on the same scale: a drop that scattered evenly would give the
/// above.
PC_API bool pc_side_scatter_at(pc_engine *engine, pc_side side, pc_vec2 place, float depth, pc_rgb *out, pc_error *err);

#endif
