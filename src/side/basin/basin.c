// A basin's columns: making them, stepping them, and asking where the surface is.
#include "side/basin/basin.h"

#include "weather/decay.h"

#include <string.h>

static const float STEP = (float)PC_STEP;
static const float USUAL_SPACING = 0.05f;
enum { ARRAYS = 7, MAX_SUBSTEPS = 32 };

// A swimmer presses on the surface with this share of what it displaces, until the surface has grown used to it. The
// surface answers a pressure late, so this takes energy from a bobbing body, where a push by its speed would add some.
static const float PRESSING_SHARE = 0.25f, SECONDS_TO_BEAR = 0.6f, HEAVIEST_LOAD = 1;

pc_basin_box pc_basin_box_of(const pc_outline *outline, const pc_affine *transform) {
    pc_vec2 a = pc_affine_point(transform, outline->min), b = pc_affine_point(transform, outline->max);
    return (pc_basin_box){pc_min(a.x, b.x), pc_max(a.x, b.x), pc_min(a.y, b.y), pc_max(a.y, b.y)};
}

float pc_basin_highest_wave(const pc_element_record *basin) {
    const float share_of_depth = 0.8f, highest = 1;
    pc_basin_box box = pc_basin_box_now(basin);
    return pc_min((box.level - box.bottom) * share_of_depth, highest);
}

// ---- Columns

// Narrower columns need more substeps, so their width has a floor.
static uint32_t columns_wanted(const pc_basin *desc, float width) {
    float narrowest = desc->wave_speed * STEP / (PC_WAVE_COURANT * MAX_SUBSTEPS);
    float wanted = desc->columns ? (float)desc->columns : floorf(width / USUAL_SPACING + 0.5f);
    return (uint32_t)pc_clamp(pc_min(wanted, width / narrowest), 1, PC_MAX_COLUMNS);
}

static void lay_out(pc_basin_state *state, float *block, uint32_t capacity) {
    float **arrays[ARRAYS] = {&state->waves.heights, &state->waves.speeds, &state->waves.scratch, &state->before,
                              &state->load,          &state->borne,        &state->surface};
    for (size_t i = 0; i < ARRAYS; i++) *arrays[i] = block + i * capacity;
    state->capacity = capacity;
}

// `to` may be `from`.
static void stretch(const pc_waves *waves, float *to, const float *from, uint32_t from_count) {
    for (uint32_t i = 0; i < waves->count; i++)
        waves->scratch[i] = from_count ? pc_columns_at(from, from_count, ((float)i + 0.5f) / (float)waves->count) : 0;
    memcpy(to, waves->scratch, waves->count * sizeof *to);
}

static bool fit_columns(const pc_allocator *allocator, pc_element_record *basin, pc_error *err) {
    pc_basin_state *state = basin->roles.basin, old = *state;
    pc_basin_box box = pc_basin_box_now(basin);
    uint32_t count = columns_wanted(&basin->desc.basin, box.right - box.left);
    if (count > state->capacity) {
        uint32_t capacity = pc_max_u32(count, 2 * state->capacity);
        float *block = pc_allocate(allocator, capacity, ARRAYS * sizeof *block, err);
        if (!block) return false;
        lay_out(state, block, capacity);
    }
    state->waves.spacing = (box.right - box.left) / (float)count;
    if (count == old.waves.count) return true;
    state->waves.count = count;
    state->level = NAN;
    stretch(&state->waves, state->waves.heights, old.waves.heights, old.waves.count);
    stretch(&state->waves, state->waves.speeds, old.waves.speeds, old.waves.count);
    stretch(&state->waves, state->before, old.before, old.waves.count);
    stretch(&state->waves, state->borne, old.borne, old.waves.count);
    memset(state->load, 0, count * sizeof *state->load);
    if (old.waves.heights != state->waves.heights) pc_release(allocator, old.waves.heights);
    return true;
}

static void raise_surface(const pc_element_record *basin) {
    pc_basin_state *state = basin->roles.basin;
    float level = pc_basin_box_now(basin).level;
    if (state->level == level) return;
    state->level = level;
    for (uint32_t i = 0; i < state->waves.count; i++) state->surface[i] = level + state->waves.heights[i];
}

// Its own descriptor has been checked, but not what it inherits.
static bool check_placement(const pc_element_record *basin, pc_error *err) {
    const float slight = 1e-4f; // Half a turn is not exact.
    const pc_placement *placement = &basin->placement;
    const pc_affine *m = &placement->transform;
    pc_basin_box box = pc_basin_box_now(basin);
    bool is_turned = fabsf(m->x.y) > slight * fabsf(m->x.x) || fabsf(m->y.x) > slight * fabsf(m->y.y);
    bool is_vast = !(box.right - box.left <= PC_FAR && box.level - box.bottom <= PC_FAR);
    if (is_vast)
        return pc_fail(err, PC_ERROR_ARGUMENT, "basin \"%s\" is scaled to over %g m", basin->desc.name, PC_FAR);
    const char *fault = placement->flat ? "flat" : placement->pinned ? "pinned" : is_turned ? "rotated" : NULL;
    return !fault
           || pc_fail(err, PC_ERROR_ARGUMENT, "basin \"%s\" is under an element that is %s; it must stand upright",
                      basin->desc.name, fault);
}

static bool settle(const pc_allocator *allocator, pc_element_record *basin, pc_error *err) {
    if (!check_placement(basin, err)) return false;
    if (!basin->roles.basin) basin->roles.basin = pc_allocate_zeroed(allocator, 1, sizeof(pc_basin_state), err);
    if (!basin->roles.basin || (!basin->roles.basin->has_begun && !fit_columns(allocator, basin, err))) return false;
    raise_surface(basin);
    return true;
}

bool pc_basins_settle(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    for (size_t i = 0; i < scene->filled.count; i++)
        if (!settle(&engine->context.allocator, scene->filled.items[i], err)) return false;
    return true;
}

bool pc_basin_begin(pc_engine *engine, pc_element_record *basin, pc_error *err) {
    if (!fit_columns(&engine->context.allocator, basin, err)) return false;
    basin->roles.basin->has_begun = true;
    raise_surface(basin);
    return true;
}

void pc_basin_release(pc_engine *engine, pc_element_record *element) {
    const pc_allocator *allocator = &engine->context.allocator;
    if (element->roles.basin) pc_release(allocator, element->roles.basin->waves.heights);
    pc_release(allocator, element->roles.basin);
    pc_release(allocator, element->roles.swimmer);
}

// ---- Stepping

// Turns the load into the pressure that the surface is not yet used to. Returns whether there is any.
static bool weigh_load(pc_basin_state *state) {
    const float lightest = 1e-5f, learnt = (float)pc_decayed(STEP / SECONDS_TO_BEAR);
    bool presses = false;
    state->is_loaded = false;
    for (uint32_t i = 0; i < state->waves.count; i++) {
        float load = pc_min(state->load[i], HEAVIEST_LOAD), excess = load - pc_min(state->borne[i], HEAVIEST_LOAD);
        if (fabsf(excess) < lightest) excess = 0;
        state->borne[i] = load - excess * (1 - learnt);
        state->load[i] = excess * PRESSING_SHARE;
        state->is_loaded |= state->borne[i] != 0;
        presses |= excess != 0;
    }
    return presses;
}

static void move_waves(const pc_element_record *basin) {
    const pc_basin *desc = &basin->desc.basin;
    pc_basin_state *state = basin->roles.basin;
    size_t bytes = state->waves.count * sizeof(float);
    bool is_pressed = state->is_loaded && weigh_load(state);
    memcpy(state->before, state->waves.heights, bytes);
    if (!state->is_stirred && !is_pressed) return;
    const pc_wave_medium medium = {desc->wave_speed, desc->damping, desc->liquid.viscosity / desc->liquid.density};
    pc_waves_advance(&state->waves, &medium, is_pressed ? state->load : NULL, STEP);
    state->is_stirred = pc_waves_limit(&state->waves, pc_basin_highest_wave(basin));
    memset(state->load, 0, bytes);
    state->level = NAN;
    raise_surface(basin);
}

bool pc_basins_step(pc_engine *engine, pc_side_record *scene, pc_error *err) {
    if (!pc_basins_settle(engine, scene, err)) return false;
    for (size_t i = 0; i < scene->filled.count; i++)
        if (!pc_basin_begin(engine, scene->filled.items[i], err)) return false;
    if (!pc_swimmers_step(engine, scene, err)) return false;
    for (size_t i = 0; i < scene->filled.count; i++) move_waves(scene->filled.items[i]);
    return true;
}

bool pc_basin_capture(const pc_element_record *basin, float blend, pc_arena *arena, pc_posed_element *posed,
                      pc_error *err) {
    const pc_basin_state *state = basin->roles.basin;
    pc_basin_box box = pc_basin_box_of(&posed->outline, &posed->transform);
    pc_posed_basin *out = pc_arena_allocate(arena, 1, sizeof *out, err);
    float *heights = out ? pc_arena_allocate(arena, state->capacity, sizeof *heights, err) : NULL;
    if (!heights) return false;
    *out = (pc_posed_basin){box.left, box.right, box.bottom, box.level, heights, state->waves.count, 0};
    for (uint32_t i = 0; i < out->count; i++) {
        heights[i] = pc_mix(state->before[i], state->waves.heights[i], blend);
        out->highest = pc_max(out->highest, heights[i]);
    }
    posed->basin = out;
    return true;
}

// ---- Questions

pc_liquid_surface pc_basin_surface(const pc_element_record *basin) {
    const pc_basin_state *state = basin->roles.basin;
    pc_basin_box box = pc_basin_box_now(basin);
    return (pc_liquid_surface){box.left, box.right, box.bottom, state->surface, state->waves.count};
}

float pc_basin_height(const pc_element_record *basin, float x) {
    const pc_basin_state *state = basin->roles.basin;
    pc_basin_box box = pc_basin_box_now(basin);
    if (!state || !state->is_stirred) return box.level;
    return box.level + pc_columns_at(state->waves.heights, state->waves.count, (x - box.left) / (box.right - box.left));
}

// Where basins overlap, the one that was made last.
pc_element_record *pc_basins_at(const pc_side_record *scene, pc_vec2 place) {
    for (size_t i = scene->filled.count; i-- > 0;) {
        pc_element_record *basin = scene->filled.items[i];
        pc_basin_box box = pc_basin_box_now(basin);
        if (place.x >= box.left && place.x < box.right && place.y >= box.bottom
            && place.y < pc_basin_height(basin, place.x))
            return basin;
    }
    return NULL;
}

pc_element_record *pc_basin_find(pc_engine *engine, pc_element handle, pc_error *err) {
    pc_element_record *basin = pc_element_lookup(engine, handle, err);
    if (!basin) return NULL;
    pc_side_pose(basin->scene);
    bool ok = basin->desc.basin.enabled
                  ? settle(&engine->context.allocator, basin, err)
                  : pc_fail(err, PC_ERROR_ARGUMENT, "element \"%s\" is not a basin", basin->desc.name);
    return ok ? basin : NULL;
}

bool pc_basin_get_surface(pc_engine *engine, pc_element basin, pc_liquid_surface *out, pc_error *err) {
    const pc_element_record *record = pc_basin_find(engine, basin, err);
    *out = record ? pc_basin_surface(record) : (pc_liquid_surface){0};
    return record;
}

bool pc_side_basin_at(pc_engine *engine, pc_side side, pc_vec2 place, pc_element *out, pc_error *err) {
    *out = (pc_element){0};
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene) return false;
    if (!isfinite(place.x) || !isfinite(place.y))
        return pc_fail(err, PC_ERROR_ARGUMENT, "the place of a basin query is not finite");
    pc_side_pose(scene);
    if (!pc_basins_settle(engine, scene, err)) return false;
    const pc_element_record *basin = pc_basins_at(scene, place);
    if (basin) *out = basin->handle;
    return true;
}
