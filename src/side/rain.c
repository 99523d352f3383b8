// At each depth the camera sees a box of the world, and the drops of that depth are spread evenly over it. Every rule
// here keeps them so: falling, wrapping around its edges, and following it when it changes.
#include "side/scene.h"

#include "weather/rain.h"
#include "weather/wind.h"

static const float STEP = (float)PC_STEP;
static const float FARTHEST_DEPTH = -0.3f, BEYOND_NEAR_EDGE = 0.1f;
static const float MARGIN = 0.35f; // Metres around the view: a step and a streak of the fastest drop.
static const float STILL_SEEN = 2; // Any `seen_until` above 1.
enum {
    PRIMING_STEPS = 60, // Longer than any ring or droplet lasts.
    SPARE_SPLASHES = 64,
    MAX_TRIES = 1000,
};

// What all drops share during one step.
typedef struct shower {
    const pc_catchers *catchers;
    pc_rain_view view;
    pc_drop_sizes sizes;
    uint32_t count;
    pc_wind_field wind; // About the origin.
    uint64_t key;       // Of this step's random numbers.
} shower;

static shower shower_of(const pc_side_record *scene, const pc_side_camera *camera) {
    const pc_weather *weather = &scene->desc.weather;
    uint32_t count = pc_rain_drop_count(weather);
    return (shower){
        .catchers = &scene->catchers,
        .view = {scene->desc.ground, *camera, fabsf(weather->wind) * (1 + weather->gusts) * STEP},
        .sizes = count ? pc_rain_sizes(weather->rain) : (pc_drop_sizes){0},
        .count = count,
        .wind = pc_wind_field_at(weather, scene->desc.seed, (double)scene->steps * PC_STEP, 0, 0),
        .key = pc_hash(pc_hash(scene->desc.seed) + scene->steps),
    };
}

// Each drop has numbers of its own, so that a capture can foresee what the next step will make of it.
static pc_random random_for(const shower *s, uint32_t index) { return (pc_random){s->key + ((uint64_t)index << 32)}; }

static bool same_ground(const pc_ground *a, const pc_ground *b) {
    return a->present == b->present && a->extent == b->extent && a->eye_height == b->eye_height
           && a->nearest == b->nearest;
}

static bool same_view(const pc_rain_view *a, const pc_rain_view *b) {
    return same_ground(&a->ground, &b->ground) && a->drift == b->drift && pc_same_camera(&a->camera, &b->camera);
}

// ---- The box

static pc_box box_of(const pc_rain_view *view, float shrink) {
    const pc_side_camera *camera = &view->camera;
    float half_height = camera->height / 2 * shrink + MARGIN;
    float half_width = camera->height * camera->aspect / 2 * shrink + MARGIN + view->drift;
    float middle = pc_mix(view->ground.eye_height, camera->center.y, shrink), bottom = middle - half_height;
    if (view->ground.present) bottom = pc_max(bottom, 0);
    return (pc_box){{camera->center.x - half_width, bottom},
                    {camera->center.x + half_width, pc_max(middle + half_height, bottom + MARGIN)}};
}

static float area_of(const pc_box *b) { return (b->max.x - b->min.x) * (b->max.y - b->min.y); }

static bool holds(const pc_box *b, pc_vec3 p) {
    return p.y > b->min.y && p.y <= b->max.y && p.x >= b->min.x && p.x <= b->max.x;
}

static void scatter_in(const pc_box *b, pc_vec3 *position, pc_random *random) {
    position->x = pc_random_between(random, b->min.x, b->max.x);
    position->y = pc_random_between(random, b->max.y, b->min.y);
}

static float wrap(float value, float low, float high) {
    float length = pc_max(high - low, MARGIN); // Far from the origin, rounding can leave a box no width.
    return value - floorf((value - low) / length) * length;
}

// ---- One drop

static void set_depth(const shower *s, pc_falling_drop *falling) {
    const pc_ground *ground = &s->view.ground;
    float nearest = 1 + pc_min(BEYOND_NEAR_EDGE, ground->nearest / ground->extent / 2); // At most halfway to the eye.
    float depth = pc_mix(FARTHEST_DEPTH, nearest, falling->layer);
    falling->drop.position.z = depth * ground->extent;
    falling->shrink = 1 / pc_ground_scale(ground, depth);
}

static float wind_on(const shower *s, const pc_drop *drop) {
    return s->wind.direction.x * pc_wind_speed(&s->wind, (pc_vec2){drop->position.x, drop->position.z});
}

static void set_size(const shower *s, pc_falling_drop *falling) {
    falling->drop.diameter = pc_rain_diameter(s->sizes, falling->quantile);
    float speed = pc_rain_fall_speed(falling->drop.diameter);
    falling->drop.velocity = (pc_vec3){wind_on(s, &falling->drop), -speed, 0};
    falling->response = pc_drag_response(speed, STEP);
}

// For a drop that has been put somewhere, as if it had fallen there.
static void arrive(const shower *s, pc_falling_drop *falling) {
    falling->seen_until = pc_catchers_shelter(s->catchers, &falling->drop, NULL) ? 0 : STILL_SEEN;
}

static pc_falling_drop spawn(const shower *s, pc_random *random) {
    pc_falling_drop falling = {.layer = pc_random_between(random, 0, 1)};
    falling.quantile = pc_random_between(random, 0, 1);
    set_depth(s, &falling);
    falling.box = box_of(&s->view, falling.shrink);
    scatter_in(&falling.box, &falling.drop.position, random);
    set_size(s, &falling);
    arrive(s, &falling);
    return falling;
}

// Brings back a drop that has left its box. It enters as far as it overshot, which spreads a step's births along their
// fall.
static void recycle(const shower *s, pc_falling_drop *falling, pc_random *random) {
    const pc_box *view = &falling->box;
    pc_vec3 *position = &falling->drop.position;
    if (position->y <= view->min.y) {
        position->x = pc_random_between(random, view->min.x, view->max.x);
        set_size(s, falling);
    }
    position->x = wrap(position->x, view->min.x, view->max.x);
    position->y = -wrap(-position->y, -view->max.y, -view->min.y);
}

// Moves as few drops as can be, so that those spread evenly over one box are spread evenly over another: a maximal
// coupling of the two distributions. A small change makes each move take many tries, but then few drops move.
static bool follow(const pc_box *from, const pc_box *to, pc_vec3 *position, pc_random *random) {
    float growth = area_of(to) / area_of(from);
    if (holds(to, *position) && pc_random_between(random, 0, growth) <= 1) return false;
    for (int i = 0; i < MAX_TRIES; i++) {
        scatter_in(to, position, random);
        if (!holds(from, *position) || pc_random_between(random, 0, 1) > growth) break;
    }
    return true;
}

// Puts a drop of an earlier view into this shower's.
static void refit(const shower *s, const pc_rain_view *earlier, pc_falling_drop *falling, pc_random *random) {
    pc_box from = falling->box;
    bool moved = !holds(&from, falling->drop.position);
    if (moved) recycle(s, falling, random);
    if (!same_ground(&earlier->ground, &s->view.ground)) {
        set_depth(s, falling);
        moved = true;
    }
    falling->box = box_of(&s->view, falling->shrink);
    if (follow(&from, &falling->box, &falling->drop.position, random) || moved) arrive(s, falling);
}

// ---- Stepping

static void land(const shower *s, pc_side_rain *rain, const pc_drop *drop, const pc_catch *stop, pc_random *random) {
    const pc_element_record *element = stop->element;
    pc_impact impact = {*drop, stop->normal, (1 - stop->share) * STEP};
    impact.drop.position = pc_vec3_add(drop->position, pc_vec3_scale(drop->velocity, stop->share * STEP));
    if (!element || element->placement.flat) impact.drop.position.y = 0;
    bool splashed = pc_splashes_burst(&rain->splashes, &impact, random);
    if (!element) return;
    const pc_catcher *catcher = &element->desc.catcher;
    if (catcher->enabled && catcher->hit && rain->is_primed) catcher->hit(catcher->user, &impact.drop, splashed);
    if (element->desc.basin.enabled && stop->normal.y > 0) {
        if (rain->is_primed) pc_basin_take_drop(element, &impact.drop);
        pc_splashes_ring(&rain->on_basins, &impact, 1, 1);
    }
    if (!element->desc.water.enabled) return;
    if (!s->view.ground.present) impact.drop.position.z = 0;
    pc_splashes_ring(&rain->splashes, &impact, element->desc.water.depth, (float)element->wetness);
}

static void fall(const shower *s, pc_side_rain *rain, pc_falling_drop *falling, pc_random *random) {
    pc_drop *drop = &falling->drop;
    drop->velocity.x += (wind_on(s, drop) - drop->velocity.x) * falling->response;
    pc_vec3 end = pc_vec3_add(drop->position, pc_vec3_scale(drop->velocity, STEP));
    pc_catch stop;
    if (falling->seen_until <= 1) {
        falling->seen_until = 0;
    } else if (pc_catchers_may_stop(s->catchers, end) && pc_catchers_stop(s->catchers, drop, end, &stop)) {
        falling->seen_until = stop.share;
        land(s, rain, drop, &stop, random);
    }
    drop->position = end;
}

static void advance(const shower *s, pc_side_rain *rain) {
    bool view_changed = !same_view(&rain->view, &s->view);
    pc_splashes_step(&rain->splashes);
    pc_splashes_step(&rain->on_basins);
    for (uint32_t i = 0; i < s->count; i++) {
        pc_falling_drop *falling = &rain->drops.items[i];
        pc_random random = random_for(s, i);
        if (i >= rain->drops.count) {
            *falling = spawn(s, &random);
        } else if (view_changed) {
            refit(s, &rain->view, falling, &random);
        } else if (!holds(&falling->box, falling->drop.position)) {
            recycle(s, falling, &random);
            arrive(s, falling);
        }
        fall(s, rain, falling, &random);
    }
    rain->drops.count = s->count;
    rain->view = s->view;
}

// The room for splashes is ample for a view a few metres high. A closer one shows a sample of them.
static bool make_room(const pc_allocator *allocator, pc_side_record *scene, size_t count, pc_error *err) {
    pc_side_rain *rain = &scene->rain;
    return !count
           || (pc_array_reserve(allocator, &rain->drops, count, err)
               && pc_splashes_reserve(allocator, &rain->on_basins, 0, scene->filled.count ? count : 0, err)
               && pc_splashes_reserve(allocator, &rain->splashes, 2 * count + SPARE_SPLASHES, count + SPARE_SPLASHES,
                                      err));
}

bool pc_side_prime_rain(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    pc_side_rain *rain = &scene->rain;
    if (!rain->is_primed && scene->steps == 0) {
        pc_side_rain_release(allocator, rain); // Even its room must not depend on what came before.
        *rain = (pc_side_rain){0};
        shower s = shower_of(scene, &scene->desc.camera);
        if (!make_room(allocator, scene, s.count, err)) return false;
        for (int i = 0; i < PRIMING_STEPS; i++) {
            s.key = pc_hash(s.key + 1);
            advance(&s, rain);
        }
    }
    rain->is_primed = true;
    return true;
}

bool pc_side_step_rain(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    shower s = shower_of(scene, &scene->desc.camera);
    if (!make_room(allocator, scene, s.count, err)) return false;
    advance(&s, &scene->rain);
    return true;
}

void pc_side_rain_release(const pc_allocator *allocator, pc_side_rain *rain) {
    pc_release(allocator, rain->drops.items);
    pc_splashes_release(allocator, &rain->splashes);
    pc_splashes_release(allocator, &rain->on_basins);
}

// ---- Showing

// Whether the drops that fill a view fill what this camera sees too, thanks to their margin.
static bool fills(const pc_rain_view *view, const pc_rain_view *wanted) {
    const pc_side_camera *a = &view->camera, *b = &wanted->camera;
    float zoom = fabsf(a->height - b->height) + fabsf(a->height * a->aspect - b->height * b->aspect);
    return same_ground(&view->ground, &wanted->ground)
           && pc_vec2_length(pc_vec2_subtract(a->center, b->center)) + zoom / 2 < MARGIN / 2;
}

uint32_t pc_side_pose_rain(const pc_side_record *scene, const pc_side_camera *camera, float blend, pc_posed_drop *out) {
    const pc_side_rain *rain = &scene->rain;
    shower s = shower_of(scene, camera);
    bool is_filled = fills(&rain->view, &s.view);
    uint32_t count = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        pc_random random = random_for(&s, i);
        pc_falling_drop falling = i < rain->drops.count ? rain->drops.items[i] : spawn(&s, &random);
        if (i < rain->drops.count && !is_filled) refit(&s, &rain->view, &falling, &random);
        if (blend >= falling.seen_until) continue;
        pc_drop *drop = &falling.drop;
        drop->position = pc_vec3_add(drop->position, pc_vec3_scale(drop->velocity, (blend - 1) * STEP));
        out[count++] = (pc_posed_drop){*drop, 1};
    }
    return count;
}
