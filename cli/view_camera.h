// Moving the camera by hand, in the viewer and in the web's player.
#pragma once

#include "stage.h"

typedef struct camera_pose {
    pc_vec3 position, target; // In 3D.
    pc_viewpoint viewpoint;   // Likewise: what the view was before it was taken in hand.
    pc_vec2 center;           // In a side view.
    float height;             // Of a side view, or of an orthographic one.
} camera_pose;

typedef struct camera_rig {
    camera_pose home, pose;
    bool has_moved;  // Until then the scene drives the camera, and the poses mean nothing.
    bool is_walking; // It stands on the terrain, so a drag turns its head.
    float dragged;   // How far, since the left button went down.
    bool is_clicked; // It came up in the latest frame handled, without a drag.
} camera_rig;

// Orbits, pans and zooms, or walks over a terrain. A click that does not drag splashes.
bool camera_handle(camera_rig *self, pc_engine *engine, const stage *set, const pc_window_frame *frame, pc_error *err);
bool camera_go_home(camera_rig *self, pc_engine *engine, const stage *set, pc_error *err);
// Gives a reloaded scene the pose that the user chose in the old one.
bool camera_carry_over(camera_rig *self, pc_engine *engine, const stage *old, const stage *set, pc_error *err);
