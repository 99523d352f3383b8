// What the files that draw a side view share while they add one view to a frame.
//
// Each group of water gets a mirror, its smears and its maps. The world pass reads those, and the post chain follows.
#pragma once

#include "frame/stream.h"
#include "frame/texture.h"
#include "side/draw/canvas.h"

#include <petrichor/side_view.h>

// What the engine keeps between frames.
typedef struct pc_side_painter {
    pc_canvas canvas;
    pc_stream vertices, indices, instances, particles, basin_rings;
    pc_texture noise;
    pc_device_texture *wave_map; // NULL until a basin is drawn.
} pc_side_painter;

// Makes the painter on first use, so that an engine that draws no side view pays nothing.
pc_side_painter *pc_side_painter_get(pc_engine *engine, pc_error *err);

// An element's turn to be drawn. The ground and all that lies on it count as one depth.
typedef struct pc_turn {
    const pc_posed_element *element; // NULL for the ground itself.
    float depth;
} pc_turn;

enum { PC_MAX_SMEARS = 7 };

// All the water that mirrors about one line.
typedef struct pc_water_group {
    float line;
    uint32_t turn;    // It is drawn in this one.
    pc_extent extent; // In the frame.
    float roughness;  // The most of any of its water.
    bool has_chop;
    pc_lens map_lens, mirror_lens;
    int32_t first_row; // Of its maps, in the frame.
    pc_resource maps[2], rings, mirror, smears[PC_MAX_SMEARS];
    uint32_t smear_count;
} pc_water_group;

// What every lens shares of a drop.
typedef struct pc_lit_drop {
    pc_rgb light;
    float width;      // In metres.
    float scale, row; // Of its depth.
    float z;
} pc_lit_drop;

// It lives in the frame's arena.
typedef struct pc_picture {
    pc_engine *engine;
    pc_side_painter *painter;
    pc_side_view_desc view;
    pc_side_moment moment;
    pc_lens lens; // The frame's.
    pc_resource noise;
    pc_turn *turns; // Far to near.
    uint32_t turn_count;
    pc_water_group *waters;
    uint32_t water_count;
    pc_resource behind_basins; // 0 until a clear one is drawn.
    pc_resource shadow_map;    // 0 where nothing casts a shadow. Each pass that calls pc_draw_with_lamps() reads it.
    const struct pc_shadow_layout *shadow_layout;
    pc_rgba *particle_light; // One for each of the moment's particles, with its opacity.
    pc_lit_drop *lit_drops;  // One for each of the moment's drops.
} pc_picture;

static inline pc_graph *pc_picture_graph(const pc_picture *picture) { return &picture->engine->frames->graph; }
static inline pc_arena *pc_picture_arena(const pc_picture *picture) { return &pc_picture_graph(picture)->arena; }

// In clip space. Half a turn more lies between two elements.
static inline float pc_turn_z(const pc_picture *picture, float turn) {
    return 1 - 2 * (turn + 1) / ((float)picture->turn_count + 1);
}

// ---- order.c
bool pc_order_elements(pc_picture *picture, pc_error *err);
// The z of something loose at that depth, in front of any element there.
float pc_depth_z(const pc_picture *picture, float depth);

// ---- cards.c and glows.c add an element, and its lamp, to the painter's canvas as its lens sees them.
bool pc_draw_element(const pc_picture *picture, const pc_posed_element *element, float z, pc_error *err);
bool pc_draw_ground(const pc_picture *picture, float z, pc_error *err);
bool pc_draw_glow(const pc_picture *picture, const pc_posed_element *element, float z, pc_error *err);

// ---- rain.c
typedef struct pc_streak {
    pc_vec2 head, tail; // In pixels.
    float half_width, z;
    pc_rgb light;
} pc_streak;

bool pc_light_drops(pc_picture *picture, pc_error *err);
// Writes those that the lens sees, at most one for each drop, and counts them.
uint32_t pc_make_streaks(const pc_picture *picture, const pc_lens *lens, pc_streak *out);
// Between passes. The draw is for pc_draw_quads().
bool pc_upload_streaks(const pc_picture *picture, const pc_streak *streaks, uint32_t count, pc_draw *draw,
                       pc_error *err);

// ---- shadow_pass.c
bool pc_side_shadow_pass_add(pc_picture *picture, pc_error *err);

// ---- world_pass.c draws the elements and the rain through a lens, which must last for the frame. It adds
// a further pass for each layer of basins.
bool pc_world_pass_add(pc_picture *picture, const pc_lens *lens, pc_resource target, pc_error *err);

// ---- water.c finds the groups and adds the passes that each needs, through water_maps.c and smear_pass.c.
bool pc_side_water_passes_add(pc_picture *picture, pc_error *err);
bool pc_water_map_passes_add(pc_picture *picture, pc_water_group *water, pc_error *err);
bool pc_smear_passes_add(pc_picture *picture, pc_water_group *water, pc_error *err);
// The mirror line of an element that is water and shows, else NaN.
float pc_water_line(const pc_picture *picture, const pc_posed_element *element);
// The world pass's draw of a group: its pipeline, and its textures and uniforms.
pc_pipeline_key pc_water_pipeline(const pc_picture *picture, const pc_water_group *water);
void pc_water_bind(const pc_picture *picture, const pc_water_group *water, pc_draw *draw);

// ---- painter.c

// Quads that are to be one draw.
typedef struct pc_quad_instances {
    pc_pipeline_key key;
    pc_stream *stream; // One of the painter's that nothing else in the pass uses.
    const void *items;
    uint32_t count;
    size_t size; // Of one.
} pc_quad_instances;

// Between passes: each uploads what it is given and points a draw at it. With no quads, that draw is {0}.
bool pc_upload_drawing(const pc_picture *picture, const pc_drawing *drawing, pc_draw *draw, pc_error *err);
bool pc_upload_quads(const pc_picture *picture, const pc_quad_instances *instances, pc_draw *draw, pc_error *err);
// Draws quads, if there are any, whose shader has canvas.glsl. `view` is the pass's SideView block.
void pc_draw_quads(const pc_picture *picture, const pc_lens *lens, pc_draw draw, pc_uniforms view);
pc_texture_binding pc_noise_binding(const pc_picture *picture);
