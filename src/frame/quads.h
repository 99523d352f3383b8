// A pass of rectangles in a target's own plane. Neighbours in its order share a draw unless their textures, sampling or
// blending differ, and a rectangle of plain colour goes with any texture.
#pragma once

#include "frame/texture.h"

typedef struct pc_quad_list {
    pc_engine *engine;
    pc_attachment target;
    pc_vec2 target_size;
    bool encodes;
    struct pc_quad_batch *first, *last; // In the frame's arena.
    uint32_t batch_count;
} pc_quad_list;

bool pc_quad_list_begin(pc_engine *engine, pc_texture target, pc_quad_list *out, pc_error *err);
bool pc_quad_list_clear_to(pc_quad_list *list, pc_rgba color, pc_error *err);
// `corner_radius` is in pixels.
bool pc_quad_list_add(pc_quad_list *list, const pc_quad_desc *quad, float corner_radius, pc_error *err);
// Adds the pass to the frame.
bool pc_quad_list_end(const pc_quad_list *list, const char *name, pc_error *err);
