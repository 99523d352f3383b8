/// Simple solids and surfaces as plain values. They need no engine and no device.
#ifndef PETRICHOR_SHAPE_H
#define PETRICHOR_SHAPE_H

#include <petrichor/maths.h>

typedef enum pc_shape_kind {
    PC_SHAPE_BOX,
    PC_SHAPE_PLANE,
    PC_SHAPE_LATHE,
    PC_SHAPE_CAPSULE,
    PC_SHAPE_CONE,
    PC_SHAPE_CYLINDER,
    PC_SHAPE_DISC,
    PC_SHAPE_SPHERE,
    PC_SHAPE_TORUS,
} pc_shape_kind;

/// Start from one of the functions below, then change what you like. Every shape but a lathe is centred on the
/// origin, and the round ones turn about Y. Lengths must be above 0; they are checked when the shape is used.
typedef struct pc_shape {
    uint32_t stamp; ///< Set by the functions below; leave it alone.
    pc_shape_kind kind;
    pc_vec3 size;           ///< Of a box; x and z are those of a plane.
    float radius;           ///< Of a round shape; of a torus, from the axis to the middle of the tube.
    float tube_radius;      ///< Of a torus.
    float height;           ///< Of a capsule, cone or cylinder, from end to end.
    const pc_vec2 *profile; ///< Of a lathe. It is not copied, so it must last until the shape has been used.
    uint32_t profile_count;
    float crease_angle; ///< A lathe has a sharp edge where its profile bends by more than this. Default: pi/6.
    /// Steps about the axis, 3 to 4096 (default 48); or along a plane's X, 1 to 4096 (default 1).
    uint32_t segments;
    /// Steps in half a turn of a capsule's, sphere's or torus's profile, 2 to 4096 (default 24); or along a plane's
    /// Z, 1 to 4096 (default 1).
    uint32_t rings;
    /// How far a round shape turns, from -Z towards -X, in all of its `segments`. Less than the default of 2 pi makes
    /// an arch or a niche, whose cut ends are open.
    float sweep;
} pc_shape;

/// Each face shows the whole of a texture.
PC_API pc_shape pc_shape_box(float width, float height, float depth);
/// Faces +Y, with the top of a texture towards -Z.
PC_API pc_shape pc_shape_plane(float width, float depth);
/// Turns 2 to 4096 points about Y. Each has its distance from the axis (0 or more) in x and its height in y. A profile
/// that rises faces outwards. A texture goes once round from -Z, and up along the profile's length.
PC_API pc_shape pc_shape_lathe(const pc_vec2 *profile, uint32_t count);
/// `height` includes both caps, so it is at least twice the radius.
PC_API pc_shape pc_shape_capsule(float radius, float height);
/// Points up, and has a base.
PC_API pc_shape pc_shape_cone(float radius, float height);
/// Closed at both ends.
PC_API pc_shape pc_shape_cylinder(float radius, float height);
/// Faces +Y, with a texture laid on it as on a plane. So are the flat ends of cones and cylinders textured.
PC_API pc_shape pc_shape_disc(float radius);
PC_API pc_shape pc_shape_sphere(float radius);
PC_API pc_shape pc_shape_torus(float radius, float tube_radius);

/// Arrays that the caller owns, for a shape's triangles. Any of them may be NULL, and is then left out.
typedef struct pc_shape_arrays {
    uint32_t vertex_count; ///< Items in each of the next four arrays.
    uint32_t index_count;  ///< Items in `indices`.
    pc_vec3 *positions;
    pc_vec3 *normals;
    pc_vec4 *tangents; ///< As in glTF: the bitangent is cross(normal, tangent.xyz) * tangent.w.
    pc_vec2 *uvs;      ///< 0, 0 is the top left corner of a texture.
    uint32_t *indices; ///< Three for each triangle, counter-clockwise from outside.
} pc_shape_arrays;

/// Fills the arrays, and sets the two counts to what the shape has. Call it with {0} first to learn them.
/// Fails, changing nothing, on a bad field of `shape` or an array that is too short.
PC_API bool pc_shape_write(const pc_shape *shape, pc_shape_arrays *arrays, pc_error *err);

#endif
