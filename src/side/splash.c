// The splashes that a game makes on flat water. Each is a drop of the size that it asks for.
#include "side/scene.h"

#include "weather/rain.h"

bool pc_side_splash(pc_engine *engine, pc_side side, pc_vec2 point, float strength, bool *hit, pc_error *err) {
    if (hit) *hit = false;
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !pc_check_range(strength, 0, 10, "splash strength", err)) return false;
    if (!isfinite(point.x) || !isfinite(point.y)) return pc_fail(err, PC_ERROR_ARGUMENT, "splash point is not finite");
    if (!pc_side_settle(engine, scene, err)) return false;

    const pc_ground *ground = &scene->desc.ground;
    float depth = pc_ground_depth_at(ground, point.y);
    if (!isfinite(depth)) return true;
    pc_vec2 place = pc_ground_unproject(ground, scene->desc.camera.center.x, point, depth);
    pc_impact impact = {.drop = {.position = {place.x, ground->present ? 0 : place.y, depth * ground->extent},
                                 .velocity.y = -pc_rain_fall_speed(strength * PC_LARGE_DROP),
                                 .diameter = strength * PC_LARGE_DROP},
                        .normal.y = 1};
    const pc_element_record *water = pc_catchers_water_at(&scene->catchers, impact.drop.position);
    if (hit) *hit = water;
    if (!water || strength == 0) return true;

    pc_splashes *splashes = &scene->game_splashes;
    if (!pc_splashes_reserve(&engine->context.allocator, splashes, splashes->droplets.count + PC_MAX_DROPLETS,
                             splashes->rings.count + 1, err))
        return false;
    pc_random random = {pc_hash(pc_hash(~(uint64_t)scene->desc.seed) + scene->steps) + splashes->rings.count};
    pc_splashes_burst(splashes, &impact, &random);
    pc_splashes_ring(splashes, &impact, water->desc.water.depth, (float)water->wetness);
    return true;
}
