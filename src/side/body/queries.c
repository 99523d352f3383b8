// What a game asks of bodies between steps.
#include "side/body/bodies.h"

static const double HARDEST_PUSH = 1e18; // It takes the heaviest body to its top speed.

// A part stands for its whole.
static pc_body_link *find_body(pc_engine *engine, pc_element handle, pc_error *err) {
    pc_element_record *element = pc_element_lookup(engine, handle, err);
    if (!element || !pc_bodies_settle(engine, element->scene, err)) return NULL;
    bool has_body = element->desc.body.kind != PC_BODY_NONE;
    if (has_body && element->shown) return element->roles.body->whole;
    pc_error_set(err, PC_ERROR_ARGUMENT, "it has no body%s", has_body ? " while it is hidden" : "");
    pc_body_blame(element, err);
    return NULL;
}

static bool check_vector(pc_vec2 v, double most, const char *what, pc_error *err) {
    return pc_check_range(v.x, -most, most, what, err) && pc_check_range(v.y, -most, most, what, err);
}

bool pc_body_get_state(pc_engine *engine, pc_element body, pc_body_state *out, pc_error *err) {
    *out = (pc_body_state){0};
    const pc_body_link *whole = find_body(engine, body, err);
    pc_bulk bulk;
    if (!whole || !pc_body_measure(whole, &bulk, err)) return false;
    const pc_body *desc = pc_link_desc(whole);
    out->center = pc_vec2_add(pc_link_transform(whole)->origin, bulk.offset);
    out->mass = bulk.mass;
    if (desc->kind != PC_BODY_STATIC) {
        out->velocity = whole->velocity;
        out->spin = desc->kind == PC_BODY_DYNAMIC && desc->upright ? 0 : whole->spin;
    }
    if (pc_element_lookup(engine, whole->ground, NULL)) {
        out->ground = whole->ground;
        out->ground_velocity = whole->ground_velocity;
    }
    return true;
}

bool pc_body_set_velocity(pc_engine *engine, pc_element body, pc_vec2 velocity, float spin, pc_error *err) {
    pc_body_link *whole = find_body(engine, body, err);
    if (!whole || !check_vector(velocity, PC_FAR, "body velocity", err)
        || !pc_check_range(spin, -PC_FAR, PC_FAR, "body spin", err))
        return false;
    if (pc_link_desc(whole)->kind == PC_BODY_STATIC) {
        pc_error_set(err, PC_ERROR_ARGUMENT, "its body is static, so it cannot have a velocity");
        return pc_body_blame(whole->element, err);
    }
    pc_link_set_velocity(whole, velocity, spin);
    return true;
}

bool pc_body_push(pc_engine *engine, pc_element body, pc_vec2 impulse, pc_vec2 offset, pc_error *err) {
    pc_body_link *whole = find_body(engine, body, err);
    pc_bulk bulk;
    if (!whole || !check_vector(impulse, HARDEST_PUSH, "body impulse", err)
        || !check_vector(offset, PC_FAR, "body impulse offset", err) || !pc_body_measure(whole, &bulk, err))
        return false;
    if (pc_link_desc(whole)->kind == PC_BODY_DYNAMIC)
        pc_link_accelerate(whole, (double)impulse.x / bulk.mass, (double)impulse.y / bulk.mass,
                           (double)pc_vec2_cross(offset, impulse) / bulk.inertia);
    return true;
}

// ---- Rays, which are taken into each element's own space

typedef struct ray {
    pc_vec2 from, to;
} ray;

static bool misses(ray way, pc_vec2 min, pc_vec2 max) {
    return pc_max(way.from.x, way.to.x) < min.x || pc_min(way.from.x, way.to.x) > max.x
           || pc_max(way.from.y, way.to.y) < min.y || pc_min(way.from.y, way.to.y) > max.y;
}

// Each of these two gives how far along the way enters, or infinity, and the direction of the outline there.
static float enter_circle(const pc_figure *figure, ray way, pc_vec2 *edge) {
    pc_vec2 start = pc_vec2_subtract(way.from, figure->spread.center), along = pc_vec2_subtract(way.to, way.from);
    float radius = figure->bounds.max.x - figure->spread.center.x, squared = pc_vec2_dot(along, along);
    float nearest = -pc_vec2_dot(start, along) / squared;
    pc_vec2 passing = pc_vec2_add(start, pc_vec2_scale(along, nearest));
    float depth = radius * radius - pc_vec2_dot(passing, passing);
    if (!(depth >= 0)) return INFINITY;
    float share = nearest - sqrtf(depth / squared);
    *edge = pc_vec2_left(pc_vec2_add(start, pc_vec2_scale(along, share)));
    return share >= 0 ? share : INFINITY;
}

static float enter_outlines(const pc_body_link *link, ray way, pc_vec2 *edge) {
    float first = INFINITY, share;
    for (size_t i = 0; i < pc_figure_count(&link->figure); i++) {
        pc_vec2 room[4], crossed;
        pc_outline outline = pc_figure_outline(link, i, room);
        if (misses(way, outline.min, outline.max)) continue;
        if (pc_outline_contains(&outline, way.from)) return INFINITY;
        if (!pc_outline_entry(&outline, way.from, way.to, &share, &crossed) || share >= first) continue;
        first = share;
        *edge = crossed;
    }
    return first;
}

static void cast_at(const pc_body_link *link, ray way, pc_body_hit *hit) {
    const pc_affine *m = pc_link_transform(link);
    ray local = {pc_affine_undo_point(m, way.from), pc_affine_undo_point(m, way.to)};
    if (misses(local, link->figure.bounds.min, link->figure.bounds.max)) return;
    pc_vec2 edge = {0, 0};
    float share = link->figure.kind == PC_FIGURE_CIRCLE ? enter_circle(&link->figure, local, &edge)
                                                        : enter_outlines(link, local, &edge);
    if (!(hit->element.generation ? share < hit->share : share <= 1)) return;
    if (pc_link_desc(link)->one_way && edge.x >= 0) return; // Its top runs towards -X.
    pc_vec2 inwards = pc_vec2_unit(pc_vec2_left(pc_affine_direction(m, edge)));
    *hit = (pc_body_hit){link->element->handle, pc_vec2_mix(way.from, way.to, share),
                         pc_vec2_scale(inwards, pc_affine_mirrors(m) ? 1 : -1), share};
}

bool pc_side_cast_ray(pc_engine *engine, pc_side side, pc_vec2 from, pc_vec2 to, uint32_t layers, pc_body_hit *out,
                      pc_error *err) {
    *out = (pc_body_hit){.point = to, .share = 1};
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !check_vector(from, PC_FAR, "ray start", err) || !check_vector(to, PC_FAR, "ray end", err)
        || !pc_bodies_settle(engine, scene, err))
        return false;
    for (size_t i = 0; scene->bodies && i < scene->bodies->links.count; i++) {
        const pc_body_link *link = scene->bodies->links.items[i];
        if (pc_link_desc(link)->layers & layers && !pc_link_desc(link)->sensor) cast_at(link, (ray){from, to}, out);
    }
    return true;
}
