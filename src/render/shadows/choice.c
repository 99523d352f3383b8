// Which point and spot lights get shadows, when there are more than may have them.
#include "render/shadows/plan.h"

#include <float.h>

// The lamps that matter most, in order. It has room for one more than can be chosen.
typedef struct ranking {
    struct rank {
        uint32_t light;
        float score;
    } items[PC_MAX_LAMPS + 1];
    uint32_t count;
} ranking;

// 1 for a lamp in view, falling to 0 as its range leaves the view.
static float share_in_view(const pc_frustum *frustum, pc_vec3 offset, float range) {
    float share = 1;
    for (const pc_vec4 *plane = frustum->planes; plane < frustum->planes + PC_FRUSTUM_PLANES; plane++) {
        const pc_vec3 normal = {plane->x, plane->y, plane->z};
        share = pc_min(1 + (pc_vec3_dot(normal, offset) + plane->w) / (pc_vec3_length(normal) * range), share);
    }
    return share;
}

// It is continuous in the camera, and 0 or less for a lamp that needs no shadows.
static float score_of(const pc_node_record *node, const pc_frustum *frustum) {
    const float nearest_squared = 1e-12f;
    const pc_light_desc *light = node->light;
    if (light->kind == PC_LIGHT_DIRECTIONAL || !light->shadow.enabled) return 0;
    pc_vec3 offset = pc_vec3_subtract(pc_mat4_column(&node->world, 3), frustum->origin);
    float lux = pc_min(pc_light_strength(light) / pc_max(pc_vec3_dot(offset, offset), nearest_squared), FLT_MAX);
    return lux * share_in_view(frustum, offset, light->range);
}

static const struct pc_held_shadow *find_held(const pc_shadow_viewer *viewer, const pc_node_record *node) {
    for (uint32_t i = 0; viewer && i < viewer->count; i++)
        if (viewer->held[i].serial == node->serial) return &viewer->held[i];
    return NULL;
}

static ranking rank_lamps(const pc_shot *shot, const pc_shadow_viewer *viewer, uint32_t room) {
    const float loyalty = 1.5f; // Keeps two lamps from trading places as they flicker.
    const pc_frustum frustum = pc_eye_frustum(&shot->eye);
    ranking best = {0};
    for (uint32_t light = 0; light < shot->light_count; light++) {
        const pc_node_record *node = shot->lights[light].node;
        float score = score_of(node, &frustum) * (find_held(viewer, node) ? loyalty : 1);
        if (!(score > 0) || (best.count == room && score <= best.items[room - 1].score)) continue;
        uint32_t at = best.count < room ? best.count++ : room - 1;
        for (; at > 0 && best.items[at - 1].score < score; at--) best.items[at] = best.items[at - 1];
        best.items[at] = (struct rank){light, score};
    }
    return best;
}

// A shadow has faded away by the time that its lamp is level with the best of those that have none.
static uint32_t choose_for_still(const ranking *best, uint32_t most, pc_lamp_choice *out) {
    const float lead_for_full = 0.2f;
    float rival = best->count > most ? best->items[most].score : 0;
    uint32_t count = pc_min_u32(best->count, most);
    for (uint32_t i = 0; i < count; i++)
        out[i] = (pc_lamp_choice){best->items[i].light, pc_min((1 - rival / best->items[i].score) / lead_for_full, 1)};
    return count;
}

static bool is_among(const ranking *best, uint32_t most, uint32_t light) {
    for (uint32_t i = 0; i < best->count && i < most; i++)
        if (best->items[i].light == light) return true;
    return false;
}

// A lamp that has lost its place keeps it until its shadows have faded, and then its successor's fade in.
static uint32_t choose_live(const pc_shot *shot, const pc_shadow_viewer *viewer, const ranking *best, uint32_t most,
                            pc_lamp_choice *out) {
    const float step = 1.0f / 16; // For each frame.
    uint32_t count = 0;
    for (uint32_t light = 0; light < shot->light_count && count < most; light++) {
        const pc_node_record *node = shot->lights[light].node;
        const struct pc_held_shadow *held = find_held(viewer, node);
        if (!held || !node->light->shadow.enabled || node->light->kind == PC_LIGHT_DIRECTIONAL) continue;
        float strength = pc_min(held->strength + (is_among(best, most, light) ? step : -step), 1);
        if (strength > 0) out[count++] = (pc_lamp_choice){light, strength};
    }
    // If no lamp went without before, then a newcomer was not seen at all, and has nothing to fade from.
    for (uint32_t i = 0; i < best->count && i < most && count < most; i++)
        if (!find_held(viewer, shot->lights[best->items[i].light].node))
            out[count++] = (pc_lamp_choice){best->items[i].light, viewer->was_crowded ? step : 1};
    return count;
}

uint32_t pc_choose_lamps(const pc_shot *shot, pc_shadow_viewer *viewer, pc_lamp_choice *out) {
    uint32_t most = shot->view.shadows.max_lights;
    const ranking best = rank_lamps(shot, viewer, most + 1);
    if (!viewer) return choose_for_still(&best, most, out);
    viewer->count = choose_live(shot, viewer, &best, most, out);
    viewer->was_crowded = best.count > most;
    for (uint32_t i = 0; i < viewer->count; i++)
        viewer->held[i] = (struct pc_held_shadow){shot->lights[out[i].light].node->serial, out[i].strength};
    return viewer->count;
}
