// A pinhole at the eye, looking straight at the plane through the street line.
#include "base/scalar.h"

#include <petrichor/ground.h>

float pc_ground_distance(const pc_ground *ground, float depth) {
    return pc_max(ground->nearest + ground->extent * (1 - depth), ground->nearest / 10);
}

float pc_ground_scale(const pc_ground *ground, float depth) {
    return ground->present ? pc_ground_distance(ground, 0) / pc_ground_distance(ground, depth) : 1;
}

float pc_ground_row(const pc_ground *ground, float depth) {
    return ground->eye_height * (1 - pc_ground_scale(ground, depth));
}

float pc_ground_depth_at(const pc_ground *ground, float row) {
    if (!ground->present) return 0;
    if (row >= ground->eye_height) return -INFINITY;
    return pc_ground_distance(ground, 0) / ground->extent * row / (row - ground->eye_height);
}

float pc_ground_view_angle(const pc_ground *ground, float depth) {
    return pc_atan2(ground->eye_height, pc_ground_distance(ground, depth));
}

pc_vec2 pc_ground_project(const pc_ground *ground, float camera_x, pc_vec2 place, float depth) {
    float growth = pc_ground_scale(ground, depth) - 1;
    return (pc_vec2){place.x + (place.x - camera_x) * growth, place.y + (place.y - ground->eye_height) * growth};
}

pc_vec2 pc_ground_unproject(const pc_ground *ground, float camera_x, pc_vec2 point, float depth) {
    float growth = 1 / pc_ground_scale(ground, depth) - 1;
    return (pc_vec2){point.x + (point.x - camera_x) * growth, point.y + (point.y - ground->eye_height) * growth};
}
