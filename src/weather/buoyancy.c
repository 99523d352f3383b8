// Archimedes' lift and a liquid's drag. Shapes are measured from the body's centre, in doubles, so that a small body
// far from the origin keeps its precision.
#include "weather/buoyancy.h"

#include "base/error.h"
#include "base/maths2d.h"
#include "weather/wind.h"

enum { CIRCLE_SIDES = 32 };
static const double ROUNDING = 1e-9; // A smaller share of an area is what is left of terms that cancel.

typedef struct point {
    double x, y;
} point;

pc_floater pc_floater_defaults(void) {
    return (pc_floater){.stamp = PC_STAMP,
                        .buoyancy = 2,
                        .mass = 1,
                        .linear_drag = 2,
                        .angular_drag = 2,
                        .gravity = PC_GRAVITY,
                        .step = 1.0f / 60};
}

// ---- The surface

static bool is_usable(const pc_liquid_surface *surface) {
    return surface->count && surface->heights && isfinite(surface->right - surface->left)
           && surface->left < surface->right && !isnan(surface->bottom);
}

static double column_width(const pc_liquid_surface *surface) {
    return ((double)surface->right - surface->left) / surface->count;
}

// In columns, from the middle of the first.
static double column_at(const pc_liquid_surface *surface, double x) {
    return (x - surface->left) / column_width(surface) - 0.5;
}

static double height_at(const pc_liquid_surface *surface, double x) {
    double column = column_at(surface, x);
    if (!(column > 0)) return surface->heights[0];
    if (column >= surface->count - 1) return surface->heights[surface->count - 1];
    const float *height = &surface->heights[(uint32_t)column];
    return height[0] + ((double)height[1] - height[0]) * (column - (uint32_t)column);
}

float pc_liquid_surface_height(const pc_liquid_surface *surface, float x) {
    return is_usable(surface) ? (float)height_at(surface, x) : surface->bottom;
}

// ---- The part of a shape that is under. By Green's theorem it is the sum, over the edges, of what lies between the
// centre's level and the edge once that is pressed between the floor and the surface. So concavity needs no care.

static double lesser(double a, double b) { return a < b ? a : b; }
static double greater(double a, double b) { return a > b ? a : b; }
static point mix(point a, point b, double t) { return (point){a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t}; }

static inline void add_strip(pc_region *sum, point a, point b, double sign) {
    double width = sign * (b.x - a.x), sixth = width * (1.0 / 6);
    sum->area += width * (a.y + b.y) / 2;
    sum->x += sixth * (a.x * (2 * a.y + b.y) + b.x * (a.y + 2 * b.y));
    sum->y += sixth * (a.y * a.y + a.y * b.y + b.y * b.y);
}

// The strip up to the lower of two lines: from `a` to `b`, and from `cap_a` to `cap_b` above the same ends.
static inline void add_capped_strip(pc_region *sum, point a, point b, double cap_a, double cap_b, double sign) {
    double over_a = a.y - cap_a, over_b = b.y - cap_b;
    point from = {a.x, lesser(a.y, cap_a)}, to = {b.x, lesser(b.y, cap_b)};
    if (over_a * over_b < 0) {
        point crossing = mix(a, b, over_a / (over_a - over_b));
        add_strip(sum, from, crossing, sign);
        from = crossing;
    }
    add_strip(sum, from, to, sign);
}

// An edge from left to right, a column at a time.
static void add_under_surface(pc_region *sum, const pc_liquid_surface *surface, pc_vec2 center, point a, point b,
                              double sign) {
    double width = column_width(surface), slope = (b.y - a.y) / (b.x - a.x);
    double first_middle = surface->left + width / 2 - center.x, cap = height_at(surface, a.x + center.x) - center.y;
    point from = a;
    for (uint32_t i = (uint32_t)lesser(greater(column_at(surface, a.x + center.x) + 1, 0), surface->count);
         i < surface->count && first_middle + i * width < b.x; i++) {
        double x = first_middle + i * width, next_cap = (double)surface->heights[i] - center.y;
        point to = {x, a.y + slope * (x - a.x)};
        add_capped_strip(sum, from, to, cap, next_cap, sign);
        from = to;
        cap = next_cap;
    }
    add_capped_strip(sum, from, b, cap, height_at(surface, b.x + center.x) - center.y, sign);
}

void pc_immersion_add_edge(pc_immersion *shape, pc_vec2 start, pc_vec2 end) {
    const pc_liquid_surface *surface = shape->surface;
    pc_vec2 center = shape->center;
    point a = {start.x, start.y}, b = {end.x, end.y};
    double cross = a.x * b.y - a.y * b.x, sign = a.x > b.x ? 1 : -1;
    shape->area += cross / 2;
    shape->polar_moment += cross * (a.x * a.x + a.x * b.x + b.x * b.x + a.y * a.y + a.y * b.y + b.y * b.y) / 12;

    point left = a.x < b.x ? a : b, right = a.x < b.x ? b : a;
    double from_x = greater(left.x, (double)surface->left - center.x);
    double to_x = lesser(right.x, (double)surface->right - center.x);
    if (!(from_x < to_x) || !isfinite(cross) || !is_usable(surface)) return;
    point from = mix(left, right, (from_x - left.x) / (right.x - left.x));
    point to = mix(left, right, (to_x - left.x) / (right.x - left.x));
    if (!(from.x < to.x)) return;
    add_under_surface(&shape->under, surface, center, from, to, sign);
    // What is under the floor is taken away. For a floor below the whole shape, that sums to nothing.
    double floor_y = (double)surface->bottom - center.y;
    if (floor_y > -shape->reach) add_capped_strip(&shape->under, from, to, floor_y, floor_y, -sign);
}

// As a polygon of the same area. It does not turn with the body, so its corners give no torque.
void pc_immersion_add_circle(pc_immersion *shape, pc_vec2 center, float radius) {
    const float angle = 2 * PC_PI / CIRCLE_SIDES;
    pc_vec2 turn = pc_vec2_at_angle(angle), arm = {radius * sqrtf(angle / turn.y), 0};
    pc_vec2 first = {center.x + arm.x, center.y}, from = first;
    for (int i = 1; i <= CIRCLE_SIDES; i++) {
        arm = pc_vec2_turn(arm, turn);
        pc_vec2 to = i < CIRCLE_SIDES ? pc_vec2_add(center, arm) : first;
        pc_immersion_add_edge(shape, from, to);
        from = to;
    }
}

// ---- From that to force

static bool is_valid(const pc_floater *body) {
    float sum = body->buoyancy + body->mass + body->center.x + body->center.y + body->angle + body->velocity.x
                + body->velocity.y + body->spin + body->linear_drag + body->angular_drag + body->gravity + body->step;
    return body->stamp == PC_STAMP && isfinite(sum) && body->buoyancy >= 0 && body->mass > 0 && body->step > 0
           && body->linear_drag >= 0 && body->angular_drag >= 0;
}

// The share of the speed that the body would have after the step which a drag of `loss` a step takes. This is backward
// Euler, so it never reaches 1.
static double share_lost(double loss) { return loss / (1 + loss); }

// Lift is a spring. Where it would throw a light, thin body through more than a share of its depth in one step, the
// rest is damped away, or the body would hop for ever.
static double excess_stiffness(double acceleration, double depth, double step) {
    const double harmless = 0.125;
    return depth > 0 ? greater(fabs(acceleration) * step * step / depth - harmless, 0) : 0;
}

// The part of a body that is under.
typedef struct wetted {
    double share;
    point centroid;
    double arm;              // How far to the right of the centre of mass the lift acts.
    double gyration_squared; // The body's inertia over its mass.
    double righting_length;  // Of the pendulum that rocks as it does, or 0 if it rocks as fast as it bobs.
} wetted;

static pc_buoyant_force force_on(const pc_liquid_surface *surface, const pc_floater *body, const wetted *part) {
    double step = body->step, displaced = body->buoyancy * part->share, lift = displaced * body->gravity;
    point center = {body->center.x + part->centroid.x, body->center.y + part->centroid.y};
    double bobbing = excess_stiffness(lift, height_at(surface, center.x) - center.y, step);
    double rocking = part->righting_length > 0 ? excess_stiffness(lift, part->righting_length, step) : bobbing;
    double linear = body->linear_drag * displaced * step, angular = body->angular_drag * displaced * step;
    double across = -share_lost(linear) * body->velocity.x / step;
    double up = lift - share_lost(linear + bobbing) * (body->velocity.y / step + lift - body->gravity);
    double turn = lift * part->arm;
    turn -= share_lost(angular + rocking) * (part->gyration_squared * body->spin / step + turn);
    pc_buoyant_force result = {.force = {(float)(body->mass * across), (float)(body->mass * up)},
                               .torque = (float)(body->mass * turn),
                               .submerged = (float)part->share,
                               .center = {(float)center.x, (float)center.y}};
    bool is_finite = isfinite(result.force.x + result.force.y + result.torque + result.center.x + result.center.y);
    return is_finite ? result : (pc_buoyant_force){0};
}

pc_buoyant_force pc_immersion_force(const pc_immersion *shape, const pc_floater *body) {
    if (!is_valid(body) || !(fabs(shape->area) > ROUNDING * shape->reach * shape->reach)) return (pc_buoyant_force){0};
    double submerged = shape->under.area / shape->area;
    if (!(submerged > ROUNDING)) return (pc_buoyant_force){0};
    point centroid = {shape->under.x / shape->under.area, shape->under.y / shape->under.area};
    wetted part = {lesser(submerged, 1), centroid, centroid.x, fabs(shape->polar_moment / shape->area), 0};
    return force_on(shape->surface, body, &part);
}

pc_buoyant_force pc_buoyancy_of_polygon(const pc_liquid_surface *surface, const pc_floater *body, const pc_vec2 *points,
                                        uint32_t count) {
    if (!is_valid(body) || !points || count < 3) return (pc_buoyant_force){0};
    pc_immersion shape = {.surface = surface, .center = body->center};
    for (uint32_t i = 0; i < count; i++) shape.reach = greater(shape.reach, fabsf(points[i].x) + fabsf(points[i].y));
    pc_vec2 turn = pc_vec2_at_angle(body->angle);
    for (uint32_t i = 0, before = count - 1; i < count; before = i++)
        pc_immersion_add_edge(&shape, pc_vec2_turn(points[before], turn), pc_vec2_turn(points[i], turn));
    return pc_immersion_force(&shape, body);
}

pc_buoyant_force pc_buoyancy_of_circle(const pc_liquid_surface *surface, const pc_floater *body, float radius) {
    if (!is_valid(body) || !(radius > 0)) return (pc_buoyant_force){0};
    pc_immersion shape = {.surface = surface, .center = body->center, .reach = 2.0 * radius};
    pc_immersion_add_circle(&shape, (pc_vec2){0, 0}, radius);
    return pc_immersion_force(&shape, body);
}

pc_buoyant_force pc_buoyancy_of_box(const pc_liquid_surface *surface, const pc_floater *body, pc_vec2 half_extents) {
    point half = {half_extents.x, half_extents.y}, center = {body->center.x, body->center.y};
    if (!is_usable(surface) || !is_valid(body) || !(half.x > 0 && half.y > 0)) return (pc_buoyant_force){0};
    double cosine = pc_cos(body->angle), sine = pc_sin(body->angle);
    point bounds = {half.x * fabs(cosine) + half.y * fabs(sine), half.x * fabs(sine) + half.y * fabs(cosine)};
    double left = greater(-bounds.x, surface->left - center.x), right = lesser(bounds.x, surface->right - center.x);
    double middle = (left + right) / 2, quarter = (right - left) / 4;
    double level =
        (height_at(surface, center.x + middle - quarter) + height_at(surface, center.x + middle + quarter)) / 2;
    double bottom = greater(-bounds.y, surface->bottom - center.y), top = lesser(bounds.y, level - center.y);
    if (!(left < right && bottom < top) || isnan(level)) return (pc_buoyant_force){0};

    // The lift slides towards the lower end of the long axis, as the true centroid does. A square has no such end.
    double gyration_squared = (half.x * half.x + half.y * half.y) / 3, excess = half.y - half.x;
    wetted part = {.share = (right - left) * (top - bottom) / (4 * bounds.x * bounds.y),
                   .centroid = {middle, (bottom + top) / 2},
                   .arm = excess * sine * cosine,
                   .gyration_squared = gyration_squared,
                   .righting_length = excess == 0 ? 0 : gyration_squared / fabs(excess)};
    return force_on(surface, body, &part);
}
