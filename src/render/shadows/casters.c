#include "render/shadows/casters.h"

#include "frame/texture.h"
#include "render/detail.h"
#include "render/drawables.h"
#include "render/shading.h"
#include "scene/deform.h"

#include "caster_shader.h"
#include "glass_caster_shader.h"

#include <string.h>

enum { SETTLING_FRAMES = 60 }; // A caster counts as moving for so long after it last changed.

// ---- Fingerprints

static uint64_t hash_map(const pc_engine *engine, uint64_t hash, const pc_map *map) {
    const pc_sampling *sampling = &map->sampling;
    const float numbers[] = {map->offset.x, map->offset.y, map->scale.x, map->scale.y, map->rotation};
    hash = pc_hash_words(hash, numbers, sizeof numbers);
    const pc_texture_record *texture = pc_texture_find(engine, map->texture, NULL);
    if (!texture) return hash;
    // A target may be drawn after the shadows, so the next frame must look at it again.
    const uint64_t words[] = {map->texture.slot, map->texture.generation, map->uv_set,
                              texture->version,  texture->drawn_in,       texture->drawn_in == engine->frames->count,
                              sampling->magnify, sampling->minify,        sampling->mip,
                              sampling->wrap_u,  sampling->wrap_v,        sampling->anisotropy};
    return pc_hash_words(hash, words, sizeof words);
}

static uint64_t hash_alpha(const pc_engine *engine, uint64_t hash, const pc_material_desc *material) {
    const float numbers[] = {material->alpha, material->alpha_cutoff};
    return hash_map(engine, pc_hash_words(hash, numbers, sizeof numbers), &material->base_color_map);
}

static uint64_t hash_glass(const pc_engine *engine, uint64_t hash, const pc_material_desc *material) {
    const pc_rgb tint = material->base_color, left = material->attenuation_color;
    const float numbers[] = {tint.r,
                             tint.g,
                             tint.b,
                             left.r,
                             left.g,
                             left.b,
                             material->attenuation_distance,
                             material->thickness,
                             material->transmission,
                             material->metallic};
    hash = hash_alpha(engine, pc_hash_words(hash, numbers, sizeof numbers), material);
    hash = hash_map(engine, hash, &material->metallic_roughness_map);
    return hash_map(engine, hash_map(engine, hash, &material->transmission_map), &material->thickness_map);
}

uint64_t pc_hash_caster_part(const pc_engine *engine, uint64_t hash, pc_part part) {
    const pc_mesh_record *mesh = pc_mesh_find(engine, part.mesh, NULL);
    const pc_material_record *material = pc_material_find(engine, part.material, NULL);
    if (!mesh) return hash;
    const pc_material_desc *desc = &(material ? material : &engine->renderer->default_material)->desc;
    const uint64_t words[] = {part.mesh.slot, part.mesh.generation, mesh->version, desc->alpha_mode,
                              desc->double_sided};
    hash = pc_hash_words(hash, words, sizeof words);
    if (material && material->layers.transmits) return hash_glass(engine, hash, desc);
    return desc->alpha_mode == PC_ALPHA_OPAQUE ? hash : hash_alpha(engine, hash, desc);
}

// It goes by values where it can, so that setting a node to what it already was is no change.
static uint64_t fingerprint_of(const pc_shot *shot, pc_node_record *node) {
    uint64_t hash = pc_hash_words(node->serial, &node->world, sizeof node->world);
    if (pc_node_instances(node) || node->deformation)
        hash = pc_hash_word(pc_hash_word(hash, node->changed_at), pc_deformation_version(node));
    for (uint32_t i = 0; i < node->part_count; i++) {
        const pc_mesh_record *mesh = pc_mesh_find(shot->engine, node->parts[i].mesh, NULL);
        if (mesh) hash = pc_hash_word(hash, pc_choose_level(shot, node, mesh));
        hash = pc_hash_caster_part(shot->engine, hash, node->parts[i]);
    }
    return node->drawable ? pc_hash_word(hash, node->drawable->kind->fingerprint(node->drawable, shot)) : hash;
}

static const pc_caster_history *check_node(const pc_shot *shot, pc_node_record *node, pc_error *err) {
    pc_engine *engine = shot->engine;
    pc_shadow_state *state = engine->renderer->shadows;
    size_t slot = node->handle.slot, known = state->history.count;
    if (slot >= known) {
        if (!pc_array_reserve(&engine->context.allocator, &state->history, slot + 1, err)) return NULL;
        state->history.count = state->history.capacity;
        memset(state->history.items + known, 0, (state->history.count - known) * sizeof(pc_caster_history));
    }
    pc_caster_history *history = &state->history.items[slot];
    if (history->checked_in == state->frame) return history;
    uint64_t fingerprint = fingerprint_of(shot, node);
    if (history->serial != node->serial)
        history->moving_until = 0;
    else if (history->fingerprint != fingerprint)
        history->moving_until = state->frame + SETTLING_FRAMES;
    *history = (pc_caster_history){node->serial, fingerprint, state->frame, history->moving_until};
    return history;
}

// ---- The survey

static bool casts_in(const pc_shadow_face *face, const pc_node_record *node) {
    const pc_drawable *own = node->drawable;
    bool stops_it =
        face->is_shelter ? !own || !own->lets_rain_through : node->casts_shadow && !(own && own->lets_light_through);
    return stops_it && pc_distance_to_bounds(face->origin, pc_node_box(node)) <= face->range;
}

static bool is_moving(const pc_caster_history *history) { return history->moving_until > history->checked_in; }

static pc_rect rect_union(pc_rect a, pc_rect b) {
    if (!a.width || !b.width) return a.width ? a : b;
    int32_t x = pc_min_i32(a.x, b.x), y = pc_min_i32(a.y, b.y);
    return (pc_rect){x, y, pc_max_i32(a.x + a.width, b.x + b.width) - x,
                     pc_max_i32(a.y + a.height, b.y + b.height) - y};
}

static pc_rect texels_under(const pc_shadow_face *face, const pc_mat4 *to_clip, pc_bounds bounds) {
    const float slack = 2; // Texels, for rounding.
    const pc_rect whole = face->rect;
    pc_bounds seen;
    if (!pc_project_bounds(to_clip, face->origin, bounds, &seen)) return whole;
    float side = (float)whole.width;
    int32_t left = (int32_t)pc_clamp((seen.min.x + 1) * side / 2 - slack, 0, side - 1);
    int32_t top = (int32_t)pc_clamp((seen.min.y + 1) * side / 2 - slack, 0, side - 1);
    int32_t right = (int32_t)pc_clamp((seen.max.x + 1) * side / 2 + slack, (float)left + 1, side);
    int32_t bottom = (int32_t)pc_clamp((seen.max.y + 1) * side / 2 + slack, (float)top + 1, side);
    return (pc_rect){whole.x + left, whole.y + top, right - left, bottom - top};
}

bool pc_survey_casters(const pc_shot *shot, const pc_shadow_face *face, pc_caster_survey *out, pc_error *err) {
    const pc_bvh *bvh = &shot->scene->bvh;
    const pc_eye eye = pc_shadow_face_eye(face);
    const pc_frustum frustum = pc_eye_frustum(&eye);
    const pc_mat4 to_clip = pc_shadow_face_to_clip(face);
    *out = (pc_caster_survey){0};
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(bvh, &frustum, leaf));) {
        pc_node_record *node = pc_bvh_item(bvh, leaf);
        if (!casts_in(face, node)) continue;
        const pc_caster_history *history = check_node(shot, node, err);
        if (!history) return false;
        if (is_moving(history)) {
            out->moving += history->fingerprint;
            out->moving_rect = rect_union(out->moving_rect, texels_under(face, &to_clip, pc_node_box(node)));
        } else {
            out->still += history->fingerprint;
        }
    }
    return true;
}

// ---- Drawing

typedef struct selection {
    const pc_shadow_state *state;
    const pc_shadow_face *face;
    pc_caster_set set;
} selection;

// The survey has met every node that gets this far.
static bool admits(const void *user, const pc_node_record *node) {
    const selection *wanted = user;
    return casts_in(wanted->face, node)
           && wanted->set
                  & (is_moving(&wanted->state->history.items[node->handle.slot]) ? PC_CASTERS_MOVING
                                                                                 : PC_CASTERS_STILL);
}

static void describe(uint32_t state, pc_pipeline_desc *desc) {
    pc_describe_mesh(state, desc);
    desc->cull = state >> PC_PASS_STATE_SHIFT;
}

static pc_pipeline_key caster_key(const pc_draw_item *item) {
    bool is_blended = item->material->desc.alpha_mode == PC_ALPHA_BLEND, is_glass = pc_key_transmits(item->key);
    pc_draw_item outline = *item;
    outline.key.features |= pc_feature(PC_CASTER_CONSTANT_IS_MASKED, is_blended || is_glass);
    pc_pipeline_key key = pc_outline_key(&outline, is_glass ? &pc_glass_caster_shader : &pc_caster_shader, false);
    if (is_glass) {
        const uint64_t own = pc_feature(PC_GLASS_CASTER_CONSTANT_IS_MASKED, true)
                             | pc_feature(PC_GLASS_CASTER_CONSTANT_HAS_METALLIC_ROUGHNESS_MAP, true)
                             | pc_feature(PC_GLASS_CASTER_CONSTANT_HAS_LAYER_MAPS, true);
        key.features = (key.features & ~own) | (item->key.features & own);
    }
    key.features |= pc_feature(PC_CASTER_CONSTANT_IS_DITHERED, is_blended);
    return key;
}

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    static const pc_cull culls[] = {[PC_SHADOW_FACES_FRONT] = PC_CULL_BACK,
                                    [PC_SHADOW_FACES_BACK] = PC_CULL_FRONT,
                                    [PC_SHADOW_FACES_BOTH] = PC_CULL_NONE};
    const pc_shadow_face *face = user;
    if (item->mesh->topology != PC_TOPOLOGY_TRIANGLES || item->backs_only) return false;
    *key = face->is_shelter ? pc_outline_key(item, &pc_caster_shader, false) : caster_key(item);
    key->state |= (uint32_t)(pc_item_shows_both_sides(item) ? PC_CULL_NONE : culls[face->sides]) << PC_PASS_STATE_SHIFT;
    key->describe = describe;
    return true;
}

bool pc_prepare_casters(const pc_shot *shot, const pc_shadow_face *face, pc_caster_set set, pc_mesh_batch *out,
                        pc_error *err) {
    pc_engine *engine = shot->engine;
    const selection wanted = {engine->renderer->shadows, face, set};
    const pc_eye eye = pc_shadow_face_eye(face);
    pc_draw_list list;
    return pc_draw_list_build(shot, &eye, &(pc_node_filter){admits, &wanted}, &list, err)
           && pc_mesh_batch_prepare(engine, list.items, list.count,
                                    (pc_mesh_style){restyle, NULL, face, .role = PC_ROLE_CASTER}, out, err);
}
