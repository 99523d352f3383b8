// What the screen-space passes of one shot share. docs/screen-effects.md tells how they fit together.
#pragma once

#include "render/shot.h"

#include "screen_horizons_shader.h" // For the blocks of grid.glsl and visibility.glsl.

// The surface buffer's targets, in the order of their samplers. The last two are only for reflections.
enum { PC_SURFACE_DEPTHS, PC_SURFACE_NORMALS, PC_SURFACE_FINISHES, PC_SURFACE_REFLECTANCES, PC_SURFACE_TARGETS };

// A still's later samples start from a copy of the one before, and so use the same targets.
typedef struct pc_shot_screen {
    bool occludes, reflects;
    bool is_rough; // Water alone reflects, in a live frame, so the reflections are found with less care.
    pc_resource surface[PC_SURFACE_TARGETS], surface_z;
    pc_grid_block grid;
    uint32_t width, height; // At which the passes work.

    pc_resource occlusion;   // A visibility buffer, which a still makes once.
    bool has_beams;          // The environment's shadows are in it.
    pc_vec2 occlusion_shift; // The eye's, at that time.
    pc_lookup_block lookup;  // For reading `pc_shot.occlusion` from the frame.

    float horizon;                                // Nothing reflects above this share of the picture's height.
    pc_resource hits, shapes, blurs[2], unhidden; // Of reflections.
} pc_shot_screen;

// ---- screen.c

// For a visibility buffer that was made with the eye shifted by `shift`.
pc_lookup_block pc_screen_lookup(const pc_shot *shot, pc_vec2 shift);

// ---- step.c

// A pass that covers its target with a shader that includes grid.glsl.
typedef struct pc_screen_step {
    const char *name;
    const pc_shader *shader;
    uint64_t features;
    pc_resource sources[2], visibility, outputs[2];
    bool is_below_horizon; // It gives zeros above that.
    bool adds;             // To what the outputs hold.
    const void *block;     // The shader's own, which is copied. May be NULL.
    size_t block_size;
    const pc_lookup_block *lookup; // NULL for the shot's.
} pc_screen_step;

bool pc_screen_step_add(const pc_shot *shot, pc_screen_step step, pc_error *err);
// Makes a target of the size at which the passes work, unless `*target` is one already.
bool pc_screen_target(const pc_shot *shot, const char *name, pc_resource *target, pc_error *err);
pc_texture_binding pc_screen_binding(const pc_graph *graph, pc_resource resource);

// ---- surface_buffer.c

// Sets `surface`, `grid` and the size at which the passes work.
bool pc_surface_pass_add(pc_shot *shot, pc_error *err);

// ---- occlusion.c

bool pc_occlusion_passes_add(const pc_shot *shot, pc_error *err);

// ---- environment_shadows.c

typedef struct pc_beam_sums {
    pc_resource lit, whole; // As shaders/screen/beams.frag makes them, or 0 if the shot has no such shadows.
} pc_beam_sums;

bool pc_environment_shadows_add(const pc_shot *shot, pc_beam_sums *out, pc_error *err);

// ---- reflections.c

// Those that come before the lit draws. They set `unhidden`, a visibility buffer.
bool pc_trace_passes_add(const pc_shot *shot, pc_error *err);

// Whether an item is drawn into the surface buffer.
bool pc_screen_holds(const pc_draw_item *item);
