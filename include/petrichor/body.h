/// Rigid bodies in a side view. They move in pc_side_step(), in x and y, whatever their depth.
///
/// A step writes a body's place to its element's `position` and `rotation`. Nothing goes faster than 120 m/s.
#ifndef PETRICHOR_BODY_H
#define PETRICHOR_BODY_H

#include <petrichor/side.h>

typedef enum pc_body_kind {
    PC_BODY_NONE,
    PC_BODY_STATIC,    ///< It stays where it is put.
    PC_BODY_KINEMATIC, ///< It goes where the game, or its velocity, takes it, and carries or pushes what it meets.
    PC_BODY_DYNAMIC,   ///< It falls, collides and floats. Setting its position or rotation puts it there at once.
    PC_BODY_PART,      ///< A further shape of the nearest body above it, such as a sensor under the feet.
} pc_body_kind;

typedef enum pc_collider {
    PC_COLLIDER_OUTLINE, ///< The element's own, or the filled cells of a tile map. A round ellipse is a true circle.
    PC_COLLIDER_BOX,     ///< Of the element's `size` and `anchor`, as are the next two. They suit a group too.
    PC_COLLIDER_CIRCLE,
    PC_COLLIDER_CAPSULE, ///< Round at both ends of its longer axis, so that a walker does not catch on edges.
} pc_collider;

typedef enum pc_float_form { PC_FLOAT_BY_AREA, PC_FLOAT_BY_BOX, PC_FLOAT_NEVER } pc_float_form;

typedef struct pc_body {
    pc_body_kind kind;    ///< Default: none.
    pc_collider collider; ///< Default: the outline.
    float density;        ///< Kilograms a cubic metre, for a body 1 m thick. Default: 500, which floats half under.
    float friction;       ///< Default: 0.5.
    float bounce;         ///< The share of its speed that a collision gives back. Default: 0.
    bool sensor;          ///< It reports what overlaps it, and stops nothing. Default: false.
    bool one_way;         ///< It stops only what lands on its +Y side. Default: false.
    bool upright;         ///< Nothing that it meets turns it. Default: false.
    bool fast;            ///< It cannot pass through other dynamic bodies within a step, at some cost. Default: false.
    uint32_t layers;      ///< Bits, of the low 16, for the layers that it is in. Default: 1.
    uint32_t meets;       ///< Two bodies meet if each is in a layer that the other meets. Default: all 16.
    float gravity_scale;  ///< Default: 1.
    float air_drag;       ///< The rate, a second, at which it loses speed and spin anywhere. Default: 0.
    pc_float_form floats; ///< Which form of buoyancy lifts it. Default: by area.
    pc_vec2 velocity;     ///< That it starts with, or takes when this changes. Default: 0, 0.
    float spin;           ///< Likewise, in radians a second. Default: 0.
} pc_body;

/// False in a library that was built without Box2D, where asking for a body is an error.
PC_API bool pc_bodies_available(void);

typedef struct pc_body_state {
    pc_vec2 center, velocity; ///< Of its centre of mass, or of the origin of a body that is not dynamic.
    float spin, mass;         ///< Only a dynamic body has mass.
    pc_element ground;        ///< What it stands on, or {0}: a solid contact no steeper than 50 degrees.
    pc_vec2 ground_velocity;  ///< Of that, where they touch.
} pc_body_state;

/// In these three, a part stands for its body, and directions are the world's. They fail for a hidden element.
PC_API bool pc_body_get_state(pc_engine *engine, pc_element body, pc_body_state *out, pc_error *err);
/// Of a dynamic or a kinematic body. Moving a kinematic body's element adds to this for that step.
PC_API bool pc_body_set_velocity(pc_engine *engine, pc_element body, pc_vec2 velocity, float spin, pc_error *err);
/// An impulse in newton seconds, at `offset` from its centre of mass. A force is this times PC_STEP, at each step.
/// It moves only a dynamic body.
PC_API bool pc_body_push(pc_engine *engine, pc_element body, pc_vec2 impulse, pc_vec2 offset, pc_error *err);

typedef struct pc_body_hit {
    pc_element element; ///< {0} if there was none.
    pc_vec2 point, normal;
    float share; ///< Of the way.
} pc_body_hit;

/// The first body in any of `layers` that the way enters. Sensors, and a body that holds `from`, are passed through,
/// as is a one-way platform from any side but its top. It sees every change at once, with no step.
PC_API bool pc_side_cast_ray(pc_engine *engine, pc_side side, pc_vec2 from, pc_vec2 to, uint32_t layers,
                             pc_body_hit *out, pc_error *err);

#endif
