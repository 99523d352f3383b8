// The view cut into a grid of cells, each with a list of the lights that reach it.
//
// All of it goes into one texture of floats, read as a single row. First comes a texel for each cell, with the start
// and the length of its list; then four texels for each light, as in the uniform block; then the lists, with four
// lights' numbers to a texel.
#pragma once

#include "render/shot.h"

// The cells that a light may reach: across, down and into the view. Each range leaves out its end.
typedef struct pc_cell_box {
    uint8_t first[3], end[3];
} pc_cell_box;

typedef struct pc_clusters {
    pc_mat4 to_clip;
    pc_vec3 forward;
    float near, inverse_depth;
    pc_light_struct *lights;
    pc_cell_box *boxes;
    uint32_t count;
} pc_clusters;

// With room for all the shot's lights, in the frame's arena.
bool pc_clusters_start(const pc_shot *shot, pc_clusters *out, pc_error *err);
// Takes a light of finite range, unless it covers more than `largest_share` of the cells.
bool pc_clusters_take(pc_clusters *clusters, const pc_light_struct *light, float largest_share);

// The texture and the memory in which it is made. {0} is empty.
typedef struct pc_light_lists {
    PC_ARRAY(pc_vec4) texels;
    pc_device_texture *texture;
    uint32_t grid[3]; // Of what it now holds.
} pc_light_lists;

bool pc_light_lists_upload(pc_engine *engine, pc_light_lists *lists, const pc_clusters *clusters, pc_error *err);
void pc_light_lists_release(pc_engine *engine, pc_light_lists *lists);
