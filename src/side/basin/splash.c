// What a thing leaves as it crosses the surface: a push on the columns, droplets and bubbles. The numbers here are
// chosen by eye.
#include "side/basin/basin.h"

static const float GENTLEST = 0.4f; // Metres a second. A slower thing slips through.
static const float WIDEST = 4;      // Metres. A wider one splashes no more.

static void push(const pc_element_record *basin, float x, float width, float speed) {
    pc_basin_state *state = basin->roles.basin;
    if (state->waves.count < 2) return;
    float left = pc_basin_box_now(basin).left;
    float share = (x - left) / (state->waves.spacing * (float)state->waves.count);
    float own = pc_columns_at(state->waves.speeds, state->waves.count, share);
    pc_waves_push(&state->waves, x - left, width, pc_waves_push_taken(&state->waves, speed, own, width));
    state->is_stirred = true;
}

static pc_spray droplets_of(const pc_liquid *liquid, float speed) {
    const float foam = 0.5f, thinnest = 0.04f, thickest = 0.11f, life = 2.5f, ember = 0.8f;
    float fluidity = pc_liquid_fluidity(liquid), glow = pc_rgb_greatest(liquid->glow);
    float strongest = pc_max(pc_rgb_greatest(liquid->color), 1e-6f);
    pc_spray spray = pc_spray_defaults();
    spray.medium = PC_MEDIUM_AIR;
    spray.speed = speed * pc_mix(0.6f, 1, fluidity);
    spray.life = life;
    spray.variety = 0.65f;
    spray.size = pc_mix(thickest, thinnest, fluidity);
    spray.end_size = spray.size / 2;
    spray.trail = 0.02f;
    spray.color = (pc_rgba){pc_mix(liquid->color.r / strongest, 1, foam), pc_mix(liquid->color.g / strongest, 1, foam),
                            pc_mix(liquid->color.b / strongest, 1, foam), 0.85f};
    if (glow > 0) {
        spray.color = (pc_rgba){liquid->glow.r / glow, liquid->glow.g / glow, liquid->glow.b / glow, 1};
        spray.emission = ember * pc_max(glow, sqrtf(glow));
    }
    spray.end_color = spray.color;
    spray.end_color.a /= 2;
    return spray;
}

static pc_spray bubbles_of(float speed, float width) {
    pc_spray spray = pc_spray_defaults();
    spray.medium = PC_MEDIUM_LIQUID;
    spray.shape = PC_PARTICLE_BUBBLE;
    spray.area = (pc_vec2){width * 1.2f, 0};
    spray.aim = -PC_PI / 2;
    spray.speed = speed;
    spray.life = 4;
    spray.variety = 0.7f;
    spray.gravity = -0.3f;
    spray.drag = 4.5f;
    spray.size = spray.end_size = 0.08f;
    spray.color = spray.end_color = (pc_rgba){1, 1, 1, 0.9f};
    return spray;
}

// Going in, a sheet of droplets leans out from each edge. Coming out, they follow the thing up.
static bool throw_droplets(pc_engine *engine, const pc_element_record *basin, const pc_crossing *crossing, float speed,
                           pc_error *err) {
    const float lean = 0.3f, a_metre_at_unit_speed = 10, narrowest = 0.3f, most = 80, clearance = 0.03f;
    const pc_liquid *liquid = &basin->desc.basin.liquid;
    const float below_level = 0.2f; // Those that miss the basin end there, or they would fall through its bank.
    bool enters = crossing->velocity.y < 0;
    float count = a_metre_at_unit_speed * (crossing->width + narrowest) * speed * sqrtf(pc_liquid_fluidity(liquid));
    float carried = pc_clamp(crossing->velocity.x / fabsf(crossing->velocity.y), -1, 1) * lean;
    pc_spray spray = droplets_of(liquid, (enters ? 2 : 1.4f) * sqrtf(speed));
    spray.area.x = crossing->width / 2;
    spray.spread = lean;
    pc_basin_box box = pc_basin_box_now(basin);
    for (int side = -1; side <= 1; side += 2) {
        float x = pc_clamp(crossing->x + (float)side * crossing->width / (enters ? 2 : 4), box.left, box.right);
        float y = pc_basin_height(basin, x) + clearance;
        spray.fall = pc_max(y - box.level, 0) + below_level;
        spray.aim = PC_PI / 2 - carried - (enters ? (float)side * lean : 0);
        if (!pc_side_spray(engine, basin->scene->handle, &spray, (pc_vec2){x, y}, crossing->depth,
                           (uint32_t)ceilf(pc_min(enters ? count : count / 2, most)), err))
            return false;
    }
    return true;
}

static bool trail_bubbles(pc_engine *engine, const pc_element_record *basin, const pc_crossing *crossing, float speed,
                          pc_error *err) {
    const float a_metre_at_unit_speed = 4, most = 24, under = 0.15f, least_clarity = 0.1f;
    if (crossing->velocity.y > 0 || basin->desc.basin.liquid.clarity < least_clarity) return true;
    pc_spray spray = bubbles_of(speed, crossing->width);
    pc_vec2 place = {crossing->x, pc_basin_height(basin, crossing->x) - under};
    uint32_t count = (uint32_t)pc_min(a_metre_at_unit_speed * crossing->width * speed, most);
    return pc_side_spray(engine, basin->scene->handle, &spray, place, crossing->depth, count, err);
}

bool pc_basin_cross(pc_engine *engine, pc_element_record *basin, const pc_crossing *crossing, pc_error *err) {
    pc_basin_box box = pc_basin_box_now(basin);
    float speed = pc_min(fabsf(crossing->velocity.y), PC_HARDEST_SPLASH) - GENTLEST;
    if (!(speed > 0) || crossing->x < box.left || crossing->x > box.right || pc_basin_box_is_empty(&box)) return true;
    pc_crossing bounded = *crossing;
    bounded.width = pc_min(crossing->width, pc_min(box.right - box.left, WIDEST));
    push(basin, bounded.x, bounded.width, pc_splash_push(crossing->velocity.y < 0 ? -speed : speed));
    return throw_droplets(engine, basin, &bounded, speed, err) && trail_bubbles(engine, basin, &bounded, speed, err);
}

bool pc_basin_splash(pc_engine *engine, pc_element basin, float x, float width, float speed, pc_error *err) {
    pc_element_record *record = pc_basin_find(engine, basin, err);
    if (!record || !pc_check_range(x, -PC_FAR, PC_FAR, "splash x", err)
        || !pc_check_range(width, 0, PC_FAR, "splash width", err)
        || !pc_check_range(speed, -PC_FAR, PC_FAR, "splash speed", err))
        return false;
    const pc_crossing crossing = {x, width, {0, speed}, record->placement.depth};
    return !record->shown || (pc_basin_begin(engine, record, err) && pc_basin_cross(engine, record, &crossing, err));
}

// A drop stands for many, so it stirs the surface far more than its own momentum would.
void pc_basin_take_drop(const pc_element_record *basin, const pc_drop *drop) {
    const float width = 0.12f, share_of_speed = 0.03f;
    pc_basin_state *state = basin->roles.basin;
    if (!state || !state->has_begun || state->waves.count < 2) return;
    float speed = drop->velocity.y * share_of_speed * drop->diameter / PC_LARGE_DROP;
    pc_waves_push(&state->waves, drop->position.x - pc_basin_box_now(basin).left, width,
                  speed * pc_min(width / state->waves.spacing, 1));
    state->is_stirred = true;
}
