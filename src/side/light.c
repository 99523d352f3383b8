// Lamps, and the light that a game can ask about.
#include "side/scene.h"

#include "side/shadow/source.h"
#include "weather/rain.h"

enum { WAVER_PERIOD = 23, SPUTTER_PERIOD = 5 }; // In steps.
static const float SPUTTER_SHARE = 0.4f;

float pc_element_flicker(const pc_element_record *element, pc_instant time) {
    float flicker = element->desc.light.flicker;
    if (flicker == 0) return 1;
    uint64_t seed = pc_hash(pc_hash(element->scene->desc.seed) + element->serial);
    float swing = pc_mix(pc_wander(seed, time, WAVER_PERIOD), pc_wander(~seed, time, SPUTTER_PERIOD), SPUTTER_SHARE);
    return 1 - flicker * (1 + swing) / 2;
}

pc_shine pc_element_shine(const pc_element_record *element, const pc_placement *placement, const pc_side_camera *camera,
                          float flicker) {
    const pc_lamp *lamp = &element->desc.light;
    float brightness = lamp->intensity * flicker;
    pc_shine shine = {
        .position = pc_placement_point(placement, &element->scene->desc.ground, camera, (pc_vec2){0, 0}),
        .range = lamp->range,
        .radius = lamp->radius,
        .intensity = pc_rgb_scale(lamp->color, brightness),
        .casts_no_shadow = !lamp->shadows,
        .element = element,
    };
    if (lamp->kind != PC_LAMP_CONE) return shine;
    pc_vec2 aim = pc_affine_direction(&placement->transform, element->aim);
    pc_vec3 axis = pc_vec3_normalize_or((pc_vec3){aim.x, aim.y, 0}, (pc_vec3){1, 0, 0});
    shine.axis = (pc_vec2){axis.x, axis.y};
    shine.edge = element->edge;
    return shine;
}

float pc_scattered_share(pc_vec3 offset, pc_vec3 to_eye) {
    return pc_rain_phase(pc_vec3_dot(offset, to_eye) / pc_max(pc_vec3_length(offset), 1e-6f));
}

pc_vec3 pc_side_to_eye(const pc_ground *ground, float camera_x, pc_vec3 point) {
    const pc_vec3 out_of_picture = {0, 0, 1}, eye = {camera_x, ground->eye_height, ground->extent + ground->nearest};
    pc_vec3 way = pc_vec3_subtract(eye, point);
    float length = pc_vec3_length(way);
    return ground->present && length > 0 ? pc_vec3_scale(way, 1 / length) : out_of_picture;
}

// The scene's lamps, and then those of its liquids, at the latest step.
static pc_shine shine_now(const pc_side_record *scene, size_t index) {
    const pc_instant now = {scene->steps, 0};
    if (index >= scene->lamps.count) return pc_basins_shine(scene, (uint32_t)(index - scene->lamps.count), now);
    const pc_element_record *element = scene->lamps.items[index];
    return pc_element_shine(element, &element->placement, &scene->desc.camera, pc_element_flicker(element, now));
}

static bool gather_light(pc_engine *engine, pc_side side, pc_vec2 place, float depth, bool scattered, pc_rgb *out,
                         pc_error *err) {
    *out = (pc_rgb){0};
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene) return false;
    const pc_side_desc *desc = &scene->desc;
    pc_vec3 point = {place.x, place.y, depth * desc->ground.extent};
    if (!pc_vec3_is_finite(point)) return pc_fail(err, PC_ERROR_ARGUMENT, "the place of a light query is not finite");
    pc_side_pose(scene);
    const pc_posed_shadows *shadows = NULL;
    if (!pc_basins_settle(engine, scene, err) || !pc_shadows_pose(engine, scene, 1, &shadows, err)) return false;
    pc_vec3 to_eye = pc_side_to_eye(&desc->ground, desc->camera.center.x, point);
    pc_rgb sum = pc_night_light(&desc->night);
    for (size_t i = 0, count = scene->lamps.count + pc_basins_shine_count(scene); i < count; i++) {
        pc_shine shine = shine_now(scene, i);
        pc_vec3 offset = pc_vec3_subtract(point, shine.position);
        float share = pc_shine_share(&shine, offset);
        if (!(share > 0)) continue;
        share *= pc_visible_share(shadows, &shine, place);
        if (scattered) share *= pc_scattered_share(offset, to_eye);
        pc_add_light(&sum, shine.intensity, share * desc->night.glow);
    }
    *out = pc_basins_filter(scene, place, depth, sum);
    return true;
}

bool pc_side_light_at(pc_engine *engine, pc_side side, pc_vec2 place, float depth, pc_rgb *out, pc_error *err) {
    return gather_light(engine, side, place, depth, false, out, err);
}

bool pc_side_scatter_at(pc_engine *engine, pc_side side, pc_vec2 place, float depth, pc_rgb *out, pc_error *err) {
    return gather_light(engine, side, place, depth, true, out, err);
}
