// The shaders of plants, and what they are told.
#include "land/plants/plants.h"

#include "render/detail.h"
#include "render/fingerprint.h"
#include "render/shading.h"
#include "weather/wind.h"

#include "plant_caster_shader.h"
#include "plant_identity_shader.h"
#include "plant_surface_shader.h"

float pc_plant_bend(const pc_plant_kind *kind) {
    const float tree = 0.045f, cover = 0.4f;
    return (pc_plant_is_tree(kind) ? tree : cover) * kind->desc.flexibility;
}

static bool restyle(const pc_draw_item *item, pc_pass_role role, pc_pipeline_key *key) {
    static const pc_shader *const shaders[PC_PASS_ROLES] = {[PC_ROLE_LIT] = &pc_plant_shader,
                                                            [PC_ROLE_SURFACE] = &pc_plant_surface_shader,
                                                            [PC_ROLE_CASTER] = &pc_plant_caster_shader,
                                                            [PC_ROLE_IDENTITY] = &pc_plant_identity_shader};
    const pc_plant_draw *draw = item->kind_data;
    key->shader = shaders[role];
    key->features &= ~pc_feature(PC_MESH_CONSTANT_IS_WET, true); // Rain only darkens plants.
    key->features |= pc_feature(PC_PLANT_CONSTANT_HAS_CROWN, pc_plant_is_tree(draw->kind))
                     | pc_feature(PC_PLANT_CONSTANT_IS_CARD, !draw->part);
    key->features |=
        pc_feature(PC_PLANT_CONSTANT_HAS_HOLES, draw->is_dithered || item->material->desc.alpha_mode == PC_ALPHA_MASK);
    key->features &= ~pc_feature(PC_PLANT_CONSTANT_HAS_LIGHTMAP, true);
    if (draw->part) return true;
    key->features &= ~pc_feature(PC_PLANT_CONSTANT_HAS_NORMAL_MAP, true);      // A card reads it in its own way.
    if (role == PC_ROLE_CASTER) key->state &= (1u << PC_PASS_STATE_SHIFT) - 1; // A card is never culled.
    return true;
}

static float phase_of(double seconds, double hertz) {
    double turns = seconds * hertz;
    return 2 * PC_PI * (float)(turns - floor(turns));
}

static void set_wind(pc_plant_block *block, const pc_plant_draw *draw) {
    // A tree sways slowly, and more slowly the taller it is.
    const float tree_hertz_metres = 5, cover_hertz = 1.1f, branch_hertz = 0.8f, leaf_hertz = 4.7f, swing = 0.05f;
    const pc_plant_kind *kind = draw->kind;
    const pc_shot *shot = draw->shot;
    double time = shot->view.time;
    const pc_wind_field wind =
        pc_wind_field_at(&shot->scene->weather, PC_SCENE_SEED, time, shot->eye.position.x, shot->eye.position.z);
    for (int i = 0; i < PC_WIND_WAVES; i++) block->waves[i] = wind.waves[i];
    block->wind_direction = wind.direction;
    block->wind_speed = wind.speed;
    float trunk_hertz = pc_min(tree_hertz_metres / kind->figure.height, cover_hertz);
    block->phases = (pc_vec3){phase_of(time, trunk_hertz), phase_of(time, branch_hertz), phase_of(time, leaf_hertz)};
    block->bend = pc_plant_bend(kind);
    block->swing = swing * kind->desc.flexibility;
    block->flutter = kind->desc.flutter;
}

static void set_look(pc_plant_block *block, const pc_plant_kind *kind) {
    const pc_plant_figure *figure = &kind->figure;
    const pc_plants_desc *desc = &kind->desc;
    block->height = figure->height;
    block->trunk_radius = desc->trunk_radius;
    block->crown_height = (figure->crown_bottom + figure->height) / 2;
    block->crown_scale =
        (pc_vec3){1 / figure->crown_radius, 2 / (figure->height - figure->crown_bottom), 1 / figure->crown_radius};
    block->roundness = desc->roundness;
    block->underside = pc_vec3_of_rgb(desc->underside);
    block->translucency = desc->translucency;
    block->inner_shade = desc->inner_shade;
    block->variation = desc->variation;
}

static void bind(pc_engine *engine, const pc_draw_item *item, pc_vec3 origin, uint32_t sample, pc_draw *out) {
    const float nearest = 1e-6f;
    const pc_plant_draw *draw = item->kind_data;
    const pc_plant_kind *kind = draw->kind;
    const pc_vec3 node = pc_mat4_column(&item->node->world, 3);
    const pc_vec4 looker = draw->looker;
    pc_plant_block block = {
        .part_to_plant = draw->part ? draw->part->to_plant : pc_mat4_identity(),
        .looker = {looker.x - origin.x * looker.w, looker.y - origin.y * looker.w, looker.z - origin.z * looker.w,
                   looker.w},
        .origin = pc_vec3_subtract(node, origin),
        .watcher = pc_vec3_subtract(draw->shot->eye.position, node),
        .range = kind->desc.range,
        .span = {1 / pc_max(draw->from, nearest), 1 / pc_max(draw->to, nearest)},
        .thinning = 1 / draw->thins_from,
        .depth_growth = kind->desc.form == PC_PLANT_CARDS,
        .foliage = !draw->part || !draw->part->is_wood,
        // Each of a still's samples takes the dither of the next row, so that together they blend.
        .pixel_offset = {draw->shot->crop.corner.x, draw->shot->crop.corner.y + (float)sample},
    };
    set_wind(&block, draw);
    set_look(&block, kind);
    pc_ground_bind(engine, draw->ground, out);
    out->uniforms[PC_PLANT_BLOCK_PLANT] = pc_device_push_uniforms(engine->device, &block, sizeof block);
    out->uniforms[PC_PLANT_BLOCK_CARD] =
        pc_device_push_uniforms(engine->device, &kind->card.block, sizeof(pc_card_block));
}

// Levels of detail follow the eye, so shadows are kept only while both it and the air are still.
static uint64_t fingerprint(const pc_drawable *self, const pc_shot *shot) {
    const pc_plant_kind *kind = (const pc_plant_kind *)self;
    if (kind->desc.form == PC_PLANT_BLADES) return 0;
    const pc_weather *weather = &shot->scene->weather;
    const pc_vec3 eye = shot->eye.position;
    const double numbers[] = {eye.x,
                              eye.y,
                              eye.z,
                              pc_allowed_error(shot, 1),
                              weather->wind,
                              weather->gusts,
                              weather->heading,
                              weather->wind != 0 ? shot->view.time : 0};
    uint64_t hash = pc_hash_words(kind->ground_version, numbers, sizeof numbers);
    for (size_t i = 0; i < kind->parts.count; i++)
        hash = pc_hash_caster_part(shot->engine, hash, kind->parts.items[i].part);
    return hash;
}

const pc_drawable_kind pc_plant_drawable = {pc_plants_gather, restyle, bind, fingerprint};
