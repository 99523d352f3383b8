// The water that elements hold, and the cover that keeps it from them.
#include "side/scene.h"
#include "weather/rain.h"
#include "weather/wind.h"

enum {
    SAMPLES_ACROSS = 5,
    SAMPLES_UP = 3,
    // Wetness changes over many seconds, so the elements take turns to have their exposure measured.
    EXPOSURE_PERIOD = 30,
};

// Follows a grid of its points back up the mean wind.
static float measure_exposure(const pc_element_record *element) {
    const pc_side_record *scene = element->scene;
    const pc_outline *outline = &element->outline;
    if (element->placement.pinned) return 1;
    pc_drop drop = {.velocity = {pc_wind_direction(&scene->desc.weather).x * scene->desc.weather.wind,
                                 -pc_rain_fall_speed(PC_TYPICAL_DROP), 0},
                    .diameter = PC_TYPICAL_DROP};
    int reached = 0;
    for (int row = 0; row < SAMPLES_UP; row++)
        for (int column = 0; column < SAMPLES_ACROSS; column++) {
            pc_vec2 point = {pc_mix(outline->min.x, outline->max.x, ((float)column + 0.5f) / SAMPLES_ACROSS),
                             pc_mix(outline->min.y, outline->max.y, ((float)row + 0.5f) / SAMPLES_UP)};
            drop.position = pc_placement_point(&element->placement, &scene->desc.ground, &scene->desc.camera, point);
            reached += !pc_catchers_shelter(&scene->catchers, &drop, element);
        }
    return (float)reached / (SAMPLES_ACROSS * SAMPLES_UP);
}

static pc_soaking soaking_of(const pc_element_record *element) {
    const pc_element_desc *desc = &element->desc;
    float dry_rate = desc->wetting.dry_rate;
    if (dry_rate == PC_AUTO) dry_rate = desc->water.enabled ? pc_water_dry_rate(desc->water.depth) : PC_SOLID_DRY_RATE;
    return pc_soaking_in(&element->scene->desc.weather, desc->wetting.wet_rate, dry_rate, element->exposure);
}

void pc_element_start_wetness(pc_element_record *element) {
    bool is_wettable = pc_element_is_wettable(&element->desc), is_given = element->desc.wetting.wetness != PC_AUTO;
    element->wetness = is_wettable && is_given ? element->desc.wetting.wetness : 0;
    element->finds_wetness = is_wettable && !is_given;
    element->is_fresh = is_wettable;
    element->scene->has_fresh |= is_wettable;
}

void pc_side_settle_wetness(pc_side_record *scene) {
    for (size_t i = 0; scene->has_fresh && i < scene->wettable.count; i++) {
        pc_element_record *element = scene->wettable.items[i];
        if (!element->is_fresh) continue;
        element->exposure = measure_exposure(element);
        if (!element->finds_wetness) continue;
        bool starts_full = element->desc.water.enabled && scene->desc.weather.rain == 0;
        element->wetness = starts_full ? 1 : pc_wetness_level(soaking_of(element));
    }
}

void pc_side_step_wetness(pc_side_record *scene) {
    bool may_have_changed = scene->steps < scene->changed_for + EXPOSURE_PERIOD && scene->desc.weather.rain > 0;
    for (size_t i = 0; i < scene->wettable.count; i++) {
        pc_element_record *element = scene->wettable.items[i];
        if (may_have_changed && (element->serial + scene->steps) % EXPOSURE_PERIOD == 0)
            element->exposure = measure_exposure(element);
        element->wetness = pc_wetness_after(element->wetness, soaking_of(element), PC_STEP);
        element->is_fresh = element->finds_wetness = false;
    }
    scene->has_fresh = false;
}

pc_wet_look pc_element_wet_look(const pc_element_record *element) {
    float wetness = (float)element->wetness, porosity = element->desc.wetting.porosity;
    return pc_element_is_puddle(&element->desc) ? pc_wet_puddle(wetness, porosity) : pc_wet_surface(wetness, porosity);
}

pc_affine pc_puddle_shrinking(const pc_element_record *puddle) {
    float width = pc_puddle_width((float)puddle->wetness);
    pc_vec2 middle = pc_box_center(pc_outline_box(&puddle->outline));
    return (pc_affine){{width, 0}, {0, width}, pc_vec2_scale(middle, 1 - width)};
}

bool pc_side_set_wetness(pc_engine *engine, pc_side side, float wetness, pc_error *err) {
    pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene || !pc_check_range(wetness, 0, 1, "wetness", err)) return false;
    for (pc_element_record *element = scene->roots.first; element; element = pc_element_walk(NULL, element)) {
        if (pc_element_is_wettable(&element->desc)) element->wetness = wetness;
        element->finds_wetness = false;
    }
    pc_side_mark_changed(scene);
    return true;
}

bool pc_element_get_state(pc_engine *engine, pc_element element, pc_element_state *out, pc_error *err) {
    *out = (pc_element_state){0};
    pc_element_record *record = pc_element_lookup(engine, element, err);
    if (!record || !pc_side_settle(engine, record->scene, err)) return false;
    const pc_side_desc *side = &record->scene->desc;
    pc_vec3 origin = pc_placement_point(&record->placement, &side->ground, &side->camera, (pc_vec2){0, 0});
    pc_wet_look look = pc_element_wet_look(record);
    *out = (pc_element_state){
        .position = {origin.x, origin.y},
        .depth = record->placement.flat ? origin.z / side->ground.extent : record->placement.depth,
        .wetness = (float)record->wetness,
        .exposure = record->shown ? measure_exposure(record) : 0,
        .darkening = look.darkening,
        .film = look.film,
    };
    return true;
}
