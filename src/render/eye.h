// Where a view looks from, and through what lens.
#pragma once

#include "scene/scene.h"

#include <petrichor/view.h>

// Of an eye that has been reflected in a level plane, and looks up through it.
typedef struct pc_looking_glass {
    bool enabled;
    pc_vec4 plane;     // From the eye, and positive for what can be seen.
    pc_vec2 low, high; // The part of the picture that is wanted, in clip space.
} pc_looking_glass;

typedef struct pc_eye {
    pc_vec3 position, right, up, back;
    pc_camera_desc camera;
    float aspect;
    pc_vec2 shift; // Of the picture, in clip space, for one of a still's samples.
    pc_looking_glass glass;
} pc_eye;

// The scene must be up to date.
bool pc_eye_from_view(const pc_engine *engine, const pc_scene_record *scene, const pc_view_desc *view, float aspect,
                      pc_eye *out, pc_error *err);
// Moves the eye, without turning it, until the scene fills the picture but for `margin`. An orthographic camera gets
// a new height too. Gives the distance to the middle of the scene, or 0 if it is empty.
float pc_eye_frame(const pc_engine *engine, const pc_scene_record *scene, float margin, pc_eye *eye);

// Its projection with arbitrary near and far planes, for those who read only the rows of x, y and w.
pc_mat4 pc_eye_lens(const pc_eye *eye);

// Distances along the view.
typedef struct pc_depth_range {
    float near, far;
} pc_depth_range;

static inline pc_depth_range pc_depth_range_empty(void) { return (pc_depth_range){INFINITY, 0}; }
// Widens a range to hold whatever can be seen of a box.
pc_depth_range pc_eye_widen_depth(const pc_eye *eye, pc_depth_range range, pc_bounds bounds);

// From positions relative to the eye to clip space, with the top of the picture in row 0. `content` is the depth of
// what is in view, for a camera that fits its planes to it.
pc_mat4 pc_eye_to_clip(const pc_eye *eye, pc_depth_range content);
// All that the camera could see, before its planes are fitted.
pc_frustum pc_eye_frustum(const pc_eye *eye);
// Whether a reflection or a user's projection swaps left and right, and so the winding of every triangle.
bool pc_eye_mirrors(const pc_eye *eye);
