/// The side view's one projection. The ground is a strip that starts at the street line and comes towards the viewer.
///
/// A place is x along the street, y above the ground, and a depth: 0 on the street line, 1 at the near edge, and
/// negative behind the line. The picture is the upright plane through the street line, measured in metres with that
/// line at y = 0. As a pc_vec3, a place has z = depth * extent.
#ifndef PETRICHOR_GROUND_H
#define PETRICHOR_GROUND_H

#include <petrichor/maths.h>

/// Start from the one in pc_side_defaults().
typedef struct pc_ground {
    bool present;     ///< Without a ground, depth orders and lights things but does not move them. Default: true.
    float extent;     ///< Metres from the street line to the near edge. Default: 9.
    float eye_height; ///< Default: 1.7.
    float nearest;    ///< Metres from the eye's foot to the near edge. Default: 5.
    pc_rgb color;     ///< Of the strip, where no flat element covers it. Default: a dark grey.
} pc_ground;

/// Metres along the ground from the eye's foot. It never falls below a tenth of `nearest`.
PC_API float pc_ground_distance(const pc_ground *ground, float depth);
/// How much larger a thing looks than on the street line. It is also its parallax: the metres that it slides in the
/// picture when the camera pans by one.
PC_API float pc_ground_scale(const pc_ground *ground, float depth);
/// The picture's y at which that depth meets the ground: 0 at the street line, and negative towards the viewer.
PC_API float pc_ground_row(const pc_ground *ground, float depth);
/// The inverse. It is -INFINITY at and above the horizon, and 0 with no ground.
PC_API float pc_ground_depth_at(const pc_ground *ground, float row);
/// The angle between the ground and the line of sight to it.
PC_API float pc_ground_view_angle(const pc_ground *ground, float depth);
/// Where a place shows in the picture, for a camera whose centre is at `camera_x`.
PC_API pc_vec2 pc_ground_project(const pc_ground *ground, float camera_x, pc_vec2 place, float depth);
/// The inverse, for a known depth.
PC_API pc_vec2 pc_ground_unproject(const pc_ground *ground, float camera_x, pc_vec2 point, float depth);

#endif
