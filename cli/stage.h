// What the commands that draw share: a file, with what the flags say of its values, light and camera.
#pragma once

#include "command.h"

typedef struct stage {
    pc_scene_file file;
    pc_scene_file_info info; // A view that framed the scene stays put if the scene moves.
    uint32_t width, height;
    pc_vec3 center;      // Of what a 3D scene shows at the start.
    pc_vec3 eye, target; // Where the camera began, and with it the environment.
    float environment_rotation;
    pc_mesh ground_mesh;
    pc_material ground_material;
} stage;

// Loads the file, at time 0. It lasts until strike_stage(), and a panorama from --env until the engine's end.
bool set_stage(pc_engine *engine, const settings *given, stage *out, pc_error *err);
void strike_stage(pc_engine *engine, const stage *self);
// pc_scene_file_run_to(), with progress if it is far.
bool run_stage_to(pc_engine *engine, const stage *self, double seconds, pc_error *err);
