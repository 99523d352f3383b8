#include "side/body/bodies.h"

#define PC_FIELD_OWNER pc_body
static const char *const kinds[] = {"none", "static", "kinematic", "dynamic", "part", NULL};
static const char *const colliders[] = {"outline", "box", "circle", "capsule", NULL};
static const char *const float_forms[] = {"by_area", "by_box", "never", NULL};
static const pc_field rows[] = {
    PC_CHOICE_ROW(kind, kinds,
                  "Static stays, kinematic goes where it is moved, dynamic falls, and a part adds a shape."),
    PC_CHOICE_ROW(collider, colliders, "Its shape: the element's outline, or one that fits its size and anchor."),
    PC_ROW(density, NUMBER, 0.01, 1e5, "kg/m3", "For a body 1 m thick. Water's is 1000."),
    PC_ROW(friction, NUMBER, 0, 100, "", "Two that touch use the root of their product."),
    PC_ROW(bounce, NUMBER, 0, 4, "", "The share of its speed that a collision gives back. The greater of two counts."),
    PC_FLAG_ROW(sensor, "It reports what overlaps it, and stops nothing."),
    PC_FLAG_ROW(one_way, "It stops only what lands on its +Y side."),
    PC_FLAG_ROW(upright, "Nothing that it meets turns it."),
    PC_FLAG_ROW(fast, "It cannot pass through other dynamic bodies within a step, at some cost."),
    PC_ROW(layers, WHOLE, 0, UINT16_MAX, "", "Bits for the layers that it is in."),
    PC_ROW(meets, WHOLE, 0, UINT16_MAX, "", "Two bodies meet if each is in a layer that the other meets."),
    PC_ROW(gravity_scale, NUMBER, -100, 100, "", "Multiplies its weight, and a liquid's lift."),
    PC_ROW(air_drag, NUMBER, 0, 1000, "1/s", "The rate at which it loses speed and spin anywhere."),
    PC_CHOICE_ROW(floats, float_forms, "Which form of buoyancy lifts it."),
    PC_ROW(velocity, VEC2, -PC_TOP_SPEED, PC_TOP_SPEED, "m/s", "That it starts with, or takes when this changes."),
    PC_ROW(spin, ANGLE, -5400, 5400, "degrees/s", "That it starts with, or takes when this changes."),
};
const pc_field_table pc_body_fields = PC_TABLE("body", rows);
#undef PC_FIELD_OWNER

pc_body pc_body_defaults(void) {
    return (pc_body){.density = 500, .friction = 0.5f, .layers = 1, .meets = UINT16_MAX, .gravity_scale = 1};
}
