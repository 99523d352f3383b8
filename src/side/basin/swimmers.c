// Follows what swims into, through and out of basins.
#include "side/basin/basin.h"

static const float STEP = (float)PC_STEP;
static const float CLEARANCE = 0.03f; // A swimmer has left only when it is this far out, so bobbing raises no events.
static const float LONGEST_MOVE = 5;  // In one step. What goes farther was put there, and crossed nothing.
static const float NARROWEST = 0.05f; // What has no outline splashes as if it were this wide.

typedef struct pc_swimmer_state {
    pc_box bounds;
    pc_vec2 origin;
    uint64_t next_round;   // That which follows the one in which it was measured.
    uint32_t first, count; // Where its swims were put.
} pc_swimmer_state;

// One swimmer during one step.
typedef struct swimmer {
    pc_element_record *element;
    const pc_vec2 *points; // From its origin.
    uint32_t point_count;
    pc_vec2 origin, velocity;
    pc_box bounds, before;
    bool has_come; // By moving from `before`. Otherwise it is new, or was put where it is.
} swimmer;

static float middle_of(const pc_box *bounds) { return (bounds->min.x + bounds->max.x) / 2; }

static bool measure(const pc_allocator *allocator, pc_basins *basins, pc_element_record *element, swimmer *out,
                    pc_error *err) {
    pc_outline outline = pc_body_outline(element);
    if (!element->roles.swimmer)
        element->roles.swimmer = pc_allocate_zeroed(allocator, 1, sizeof(pc_swimmer_state), err);
    if (!element->roles.swimmer || !pc_array_reserve(allocator, &basins->points, outline.count, err)) return false;
    const pc_affine *transform = &element->placement.transform;
    const pc_vec2 origin = transform->origin;
    pc_box own = outline.count ? pc_box_empty() : (pc_box){{0, 0}, {0, 0}};
    for (uint32_t i = 0; i < outline.count; i++) {
        basins->points.items[i] = pc_affine_direction(transform, outline.points[i]);
        own = pc_box_with(own, basins->points.items[i]);
    }
    const pc_swimmer_state *state = element->roles.swimmer;
    pc_vec2 move = pc_vec2_subtract(origin, state->origin);
    bool has_come = state->next_round && state->next_round == basins->round && pc_vec2_length(move) <= LONGEST_MOVE;
    *out = (swimmer){.element = element,
                     .points = basins->points.items,
                     .point_count = outline.count,
                     .origin = origin,
                     .velocity = has_come ? pc_vec2_scale(move, 1 / STEP) : (pc_vec2){0},
                     .bounds = {pc_vec2_add(origin, own.min), pc_vec2_add(origin, own.max)},
                     .before = state->bounds,
                     .has_come = has_come};
    return true;
}

// ---- Against one basin

static bool is_over(const pc_box *bounds, const pc_basin_box *box, float gap) {
    return bounds->max.x > box->left - gap && bounds->min.x < box->right + gap;
}

static float share_under(const swimmer *s, const pc_element_record *basin, const pc_basin_box *box) {
    const pc_box *bounds = &s->bounds;
    float waves = basin->roles.basin->is_stirred ? pc_basin_highest_wave(basin) : 0;
    if (!is_over(bounds, box, 0) || bounds->max.y < box->bottom || bounds->min.y >= box->level + waves) return 0;
    if (bounds->min.x >= box->left && bounds->max.x <= box->right && bounds->min.y >= box->bottom
        && bounds->max.y < box->level - waves)
        return 1;
    if (s->point_count < 3) return s->origin.y < pc_basin_height(basin, s->origin.x) ? 1 : 0;
    pc_liquid_surface surface = pc_basin_surface(basin);
    pc_floater floater = pc_floater_defaults();
    floater.center = s->origin;
    return pc_buoyancy_of_polygon(&surface, &floater, s->points, s->point_count).submerged;
}

// A trough that opens under a swimmer does not take it out of the liquid.
static bool is_near(const pc_box *bounds, const pc_element_record *basin, const pc_basin_box *box) {
    float surface = pc_max(box->level, pc_basin_height(basin, middle_of(bounds)));
    return is_over(bounds, box, CLEARANCE) && bounds->max.y > box->bottom - CLEARANCE
           && bounds->min.y < surface + CLEARANCE;
}

// Where its underside met the surface in this step, going down or up. False if it went by a wall or the floor.
static bool find_crossing(const swimmer *s, const pc_element_record *basin, const pc_basin_box *box, bool down,
                          float *x) {
    const pc_box *above = down ? &s->before : &s->bounds, *below = down ? &s->bounds : &s->before;
    float fall = above->min.y - below->min.y, slack = pc_basin_highest_wave(basin) / 2;
    if (!s->has_come || !(fall > 0) || above->min.y < box->level - slack) return false;
    float share = pc_clamp((above->min.y - box->level) / fall, 0, 1);
    pc_box met = {pc_vec2_mix(above->min, below->min, share), pc_vec2_mix(above->max, below->max, share)};
    if (!is_over(&met, box, 0)) return false;
    *x = (pc_max(met.min.x, box->left) + pc_min(met.max.x, box->right)) / 2;
    return true;
}

static pc_side_event describe(const swimmer *s, const pc_element_record *basin, const pc_basin_box *box, float under) {
    float left = pc_clamp(s->bounds.min.x, box->left, box->right),
          right = pc_clamp(s->bounds.max.x, box->left, box->right);
    float x = (left + right) / 2;
    return (pc_side_event){.kind = PC_SIDE_EVENT_IN_LIQUID,
                           .element = s->element->handle,
                           .other = basin->handle,
                           .point = {x, pc_basin_height(basin, x)},
                           .normal = {0, 1},
                           .speed = fabsf(s->velocity.y),
                           .width = right - left,
                           .submerged = under,
                           .harm = basin->desc.basin.liquid.harm};
}

static bool cross(pc_engine *engine, const swimmer *s, pc_element_record *basin, pc_side_event event, pc_error *err) {
    pc_basin_box box = pc_basin_box_now(basin);
    if (!find_crossing(s, basin, &box, event.kind == PC_SIDE_EVENT_ENTER, &event.point.x)) {
        event.speed = 0;
        return pc_side_report(engine, basin->scene, &event, err);
    }
    event.point.y = pc_basin_height(basin, event.point.x);
    if (event.width == 0) event.width = s->bounds.max.x - s->bounds.min.x;
    const pc_crossing crossing = {event.point.x, pc_max(event.width, NARROWEST), s->velocity,
                                  s->element->placement.depth};
    return pc_side_report(engine, basin->scene, &event, err) && pc_basin_cross(engine, basin, &crossing, err);
}

// Spreads what it displaces over a smooth hump. The surface feels less of it the deeper it goes.
static void add_load(const swimmer *s, const pc_element_record *basin, const pc_basin_box *box, bool is_borne) {
    const float fewest_columns = 3, reach_in_widths = 0.8f;
    pc_basin_state *state = basin->roles.basin;
    float width = s->bounds.max.x - s->bounds.min.x, top = pc_min(s->bounds.max.y, box->level);
    float nearness = 1 - (box->level - top) / (2 * width), draught = top - pc_max(s->bounds.min.y, box->bottom);
    if (!(nearness > 0 && draught > 0) || state->waves.count < 2) return;
    float columns = reach_in_widths * width / state->waves.spacing, radius = pc_max(columns, fewest_columns);
    float peak = draught * nearness * nearness * columns / radius, count = (float)state->waves.count;
    float middle = (middle_of(&s->bounds) - box->left) / state->waves.spacing;
    uint32_t end = (uint32_t)pc_clamp(middle + radius + 1, 0, count);
    for (uint32_t i = (uint32_t)pc_clamp(middle - radius, 0, count); i < end; i++) {
        float u = ((float)i + 0.5f - middle) / radius, window = pc_max(1 - u * u, 0), load = peak * window * window;
        state->load[i] += load;
        if (is_borne) state->borne[i] += load;
    }
    state->is_loaded = true;
}

static pc_swim *swim_of(const swimmer *s, const pc_element_record *basin) {
    const pc_swimmer_state *state = s->element->roles.swimmer;
    const pc_swims *before = &basin->scene->basins->before;
    for (size_t i = state->first; i < state->first + state->count && i < before->count; i++) {
        const pc_side_event *latest = &before->items[i].latest;
        if (pc_element_is(latest->element, s->element->handle) && pc_element_is(latest->other, basin->handle))
            return &before->items[i];
    }
    return NULL;
}

static bool follow(pc_engine *engine, const swimmer *s, pc_element_record *basin, pc_error *err) {
    pc_basin_box box = pc_basin_box_now(basin);
    if (basin == s->element || pc_basin_box_is_empty(&box)) return true;
    pc_swim *was_in = swim_of(s, basin);
    float under = share_under(s, basin, &box), x;
    bool shot_through =
        s->before.min.y >= box.level && s->bounds.min.y < box.bottom && find_crossing(s, basin, &box, true, &x);
    bool is_in = under > 0 || (was_in ? is_near(&s->bounds, basin, &box) : shot_through);
    if (!is_in && !was_in) return true;
    if (was_in) was_in->is_followed = true;
    pc_side_event event = describe(s, basin, &box, under), change = event;
    change.kind = is_in ? PC_SIDE_EVENT_ENTER : PC_SIDE_EVENT_LEAVE;
    if ((!is_in || !was_in) && !cross(engine, s, basin, change, err)) return false;
    if (!is_in) return true;
    add_load(s, basin, &box, !was_in && !s->has_come);
    return pc_array_push(&engine->context.allocator, &basin->scene->basins->now, ((pc_swim){event, false}), err)
           && pc_side_report(engine, basin->scene, &event, err);
}

// ---- All of them

static bool follow_everywhere(pc_engine *engine, pc_element_record *element, pc_error *err) {
    pc_side_record *scene = element->scene;
    size_t first = scene->basins->now.count;
    swimmer s;
    if (!measure(&engine->context.allocator, scene->basins, element, &s, err)) return false;
    for (size_t i = 0; i < scene->filled.count; i++)
        if (!follow(engine, &s, scene->filled.items[i], err)) return false;
    *element->roles.swimmer = (pc_swimmer_state){s.bounds, s.origin, scene->basins->round + 1, (uint32_t)first,
                                                 (uint32_t)(scene->basins->now.count - first)};
    return true;
}

// One of the two has been destroyed or hidden, or has lost its role.
static bool end_the_rest(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    for (size_t i = 0; i < scene->basins->before.count; i++) {
        const pc_swim *swim = &scene->basins->before.items[i];
        if (swim->is_followed) continue;
        pc_side_event event = swim->latest;
        event.kind = PC_SIDE_EVENT_LEAVE;
        event.speed = event.submerged = 0;
        if (!pc_side_report(engine, scene, &event, err)) return false;
    }
    return true;
}

// With room for every swimmer to enter at once, falling in allocates nothing.
static bool make_room(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    if (!scene->basins) scene->basins = pc_allocate_zeroed(allocator, 1, sizeof *scene->basins, err);
    size_t count = scene->swimming.count;
    return scene->basins && pc_array_reserve(allocator, &scene->basins->now, count, err)
           && pc_array_reserve(allocator, &scene->basins->before, count, err)
           && pc_array_reserve(allocator, &scene->events, scene->events.count + 2 * count, err);
}

bool pc_swimmers_step(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    if (!scene->basins && !scene->filled.count) return true;
    if (!make_room(&engine->context.allocator, scene, err)) return false;
    pc_basins *basins = scene->basins;
    basins->now.count = 0;
    for (size_t i = 0; i < scene->swimming.count && scene->filled.count; i++) {
        pc_element_record *element = scene->swimming.items[i];
        if (!element->placement.flat && !element->placement.pinned && !follow_everywhere(engine, element, err))
            return false;
    }
    if (!end_the_rest(engine, scene, err)) return false;
    pc_swims spare = basins->before;
    basins->before = basins->now;
    basins->now = spare;
    basins->round++;
    return true;
}

void pc_basins_release(pc_engine *engine, pc_side_record *scene) {
    if (!scene->basins) return;
    void *blocks[] = {scene->basins->now.items, scene->basins->before.items, scene->basins->points.items,
                      scene->basins};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(&engine->context.allocator, blocks[i]);
}
