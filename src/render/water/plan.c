// Which waters a shot sees, what part of the picture they cover, which get a mirror, and what lies beyond them.
#include "render/water/water.h"

#include <string.h>

enum { MAX_CORNERS = 8 }; // Of a rectangle that four planes have cut.

typedef struct polygon {
    pc_vec3 corners[MAX_CORNERS]; // The x, y and w of clip space.
    int count;
} polygon;

// Sutherland and Hodgman's.
static polygon cut(const polygon *whole, pc_vec3 plane) {
    polygon kept = {0};
    for (int i = 0; i < whole->count; i++) {
        const pc_vec3 a = whole->corners[i], b = whole->corners[(i + 1) % whole->count];
        const float from = pc_vec3_dot(a, plane), to = pc_vec3_dot(b, plane);
        if (from >= 0 && kept.count < MAX_CORNERS) kept.corners[kept.count++] = a;
        if ((from >= 0) != (to >= 0) && kept.count < MAX_CORNERS)
            kept.corners[kept.count++] = pc_vec3_add(a, pc_vec3_scale(pc_vec3_subtract(b, a), from / (from - to)));
    }
    return kept;
}

// Empty, for boxes that lie within clip space.
static pc_box no_window(void) { return (pc_box){{1, 1}, {-1, -1}}; }

static float area_of(pc_box box) { return pc_max(box.max.x - box.min.x, 0) * pc_max(box.max.y - box.min.y, 0); }

// What the water's rectangle covers at a height in its node's space.
static pc_box covered_at(const pc_shot *shot, const pc_water_record *water, float height) {
    static const pc_vec2 signs[] = {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}};
    static const pc_vec3 sides[] = {{1, 0, 1}, {-1, 0, 1}, {0, 1, 1}, {0, -1, 1}};
    const pc_mat4 to_clip = pc_eye_to_clip(&shot->eye, shot->draws.depth); // Of the whole picture, so that tiles agree.
    polygon seen = {0};
    for (; seen.count < (int)PC_COUNT_OF(signs); seen.count++) {
        const pc_vec2 sign = signs[seen.count], size = water->desc.size;
        const pc_vec3 own = {sign.x * size.x / 2, height, sign.y * size.y / 2};
        const pc_vec3 p = pc_vec3_subtract(pc_mat4_point(&water->node->world, own), shot->eye.position);
        const pc_vec4 clip = pc_mat4_apply(&to_clip, (pc_vec4){p.x, p.y, p.z, 1});
        seen.corners[seen.count] = (pc_vec3){clip.x, clip.y, clip.w};
    }
    for (size_t i = 0; i < PC_COUNT_OF(sides); i++) seen = cut(&seen, sides[i]);
    pc_box box = no_window();
    for (const pc_vec3 *p = seen.corners; p < seen.corners + seen.count; p++) {
        const pc_vec2 at = {pc_clamp(p->x / p->z, -1, 1), pc_clamp(p->y / p->z, -1, 1)};
        box = pc_box_with(box, at);
    }
    return box;
}

static pc_seen_water look_at(const pc_shot *shot, pc_water_record *water) {
    const float level = water->node->world.m[13], highest = pc_swell_highest(&water->swell);
    const pc_vec4 eye = shot->block.eye;
    pc_seen_water seen = {water, level, eye.y > (level - shot->eye.position.y) * eye.w, covered_at(shot, water, 0), -1};
    if (water->swell.is_stirred)
        seen.covered = pc_box_union(covered_at(shot, water, highest), covered_at(shot, water, -highest));
    return seen;
}

static bool holds_eye(const pc_shot *shot, const pc_water_record *water) {
    pc_mat4 to_node;
    if (shot->block.eye.w == 0 || !water->node->shown || !pc_mat4_invert(&water->node->world, &to_node)) return false;
    const pc_vec3 eye = pc_mat4_point(&to_node, shot->eye.position);
    return eye.y < 0 && eye.y > -water->desc.depth && fabsf(eye.x) < water->desc.size.x / 2
           && fabsf(eye.z) < water->desc.size.y / 2;
}

// Its surface need not be in view, so this looks along the line above the eye.
static const pc_water_record *water_around_eye(const pc_shot *shot) {
    const pc_frustum above = {shot->eye.position,
                              {{1, 0, 0, 0}, {-1, 0, 0, 0}, {0, 0, 1, 0}, {0, 0, -1, 0}, {0, 1, 0, 0}}};
    const pc_bvh *bvh = &shot->scene->bvh;
    for (uint32_t leaf = 0; (leaf = pc_bvh_next(bvh, &above, leaf));) {
        const pc_water_record *water = pc_water_of(pc_bvh_item(bvh, leaf));
        if (water && holds_eye(shot, water)) return water;
    }
    return NULL;
}

static pc_water_record *water_of_item(const pc_draw_item *item) {
    return item->kind_data ? pc_water_of(item->node) : NULL;
}

// ---- Mirrors

static bool wants_mirror(const pc_seen_water *seen) {
    return seen->mirror < 0 && seen->is_above && seen->water->desc.mirror_size > 0;
}

// The water that covers most gets the next, and shares it with all at its level.
static bool add_mirror(const pc_shot *shot, pc_shot_water *plan, bool *added, pc_error *err) {
    const float same_level = 1e-3f;
    const pc_seen_water *largest = NULL;
    for (const pc_seen_water *seen = plan->seen; seen < plan->seen + plan->count; seen++)
        if (wants_mirror(seen) && (!largest || area_of(seen->covered) > area_of(largest->covered))) largest = seen;
    *added = largest;
    if (!largest) return true;
    pc_box covered = no_window();
    float scale = 0;
    for (pc_seen_water *seen = plan->seen; seen < plan->seen + plan->count; seen++) {
        if (!wants_mirror(seen) || fabsf(seen->level - largest->level) > same_level) continue;
        seen->mirror = (int)plan->mirror_count;
        covered = pc_box_union(covered, seen->covered);
        scale = pc_max(scale, seen->water->desc.mirror_size);
    }
    return pc_mirror_prepare(shot, largest->level, covered, scale, &plan->mirrors[plan->mirror_count++], err);
}

// ---- What is drawn before the water

static bool lies_beyond(const pc_shot_water *plan, const pc_draw_item *item) {
    const pc_bounds box = pc_node_box(item->node);
    for (const pc_seen_water *seen = plan->seen; seen < plan->seen + plan->count; seen++) {
        const pc_bounds own = pc_node_box(seen->water->node);
        bool overlaps =
            box.min.x < own.max.x && own.min.x < box.max.x && box.min.z < own.max.z && own.min.z < box.max.z;
        if (seen->is_above && overlaps && box.max.y <= seen->level) return true;
    }
    return plan->around_eye;
}

// Brings the see-through draws that are seen through water to the front of the others.
static bool part_draws(pc_shot *shot, pc_shot_water *plan, pc_error *err) {
    pc_draw_list *list = &shot->draws;
    plan->beyond_end = list->opaque_count;
    if (list->count == list->opaque_count) return true;
    pc_draw_item *items = pc_arena_allocate(&pc_shot_graph(shot)->arena, list->count, sizeof *items, err);
    if (!items) return false;
    memcpy(items, list->items, list->opaque_count * sizeof *items);
    for (size_t i = list->opaque_count; i < list->count; i++)
        if (lies_beyond(plan, &list->items[i])) items[plan->beyond_end++] = list->items[i];
    for (size_t i = list->opaque_count, next = plan->beyond_end; i < list->count; i++)
        if (!lies_beyond(plan, &list->items[i])) items[next++] = list->items[i];
    list->items = items;
    return true;
}

// ---- The plan

// Refraction shows what is some way from the water's own pixels.
static pc_rect area_for(const pc_shot *shot, const pc_shot_water *plan) {
    const float margin_share = 0.03f, least_margin = 2;
    const pc_vec2 whole = pc_shot_whole_size(shot), corner = shot->crop.corner;
    const float width = (float)shot->width, height = (float)shot->height,
                margin = least_margin + margin_share * whole.y;
    pc_box box = plan->around_eye ? (pc_box){{-1, -1}, {1, 1}} : no_window();
    for (uint32_t i = 0; i < plan->count; i++) box = pc_box_union(box, plan->seen[i].covered);
    const int32_t left = (int32_t)pc_clamp((box.min.x + 1) / 2 * whole.x - corner.x - margin, 0, width);
    const int32_t top = (int32_t)pc_clamp((box.min.y + 1) / 2 * whole.y - corner.y - margin, 0, height);
    const int32_t right = (int32_t)pc_clamp((box.max.x + 1) / 2 * whole.x - corner.x + margin, 0, width);
    const int32_t bottom = (int32_t)pc_clamp((box.max.y + 1) / 2 * whole.y - corner.y + margin, 0, height);
    return (pc_rect){left, top, right - left, bottom - top};
}

static bool find_waters(const pc_shot *shot, pc_shot_water *plan, pc_error *err) {
    const pc_draw_item *items = shot->draws.items, *end = items + shot->draws.opaque_count;
    size_t most = 0;
    for (const pc_draw_item *item = items; item < end; item++) most += water_of_item(item) != NULL;
    if (!most) return true;
    plan->seen = pc_arena_allocate(&pc_shot_graph(shot)->arena, most, sizeof *plan->seen, err);
    for (const pc_draw_item *item = items; plan->seen && item < end; item++) {
        pc_water_record *water = water_of_item(item);
        if (!water) continue;
        plan->seen[plan->count] = look_at(shot, water);
        plan->count += area_of(plan->seen[plan->count].covered) > 0;
    }
    return plan->seen;
}

static bool make_plan(pc_shot *shot, pc_error *err) {
    pc_shot_water plan = {.around_eye = water_around_eye(shot)};
    if (!find_waters(shot, &plan, err)) return false;
    if (!plan.count && !plan.around_eye) return true;
    plan.area = area_for(shot, &plan);
    if (plan.area.width <= 0 || plan.area.height <= 0) return true;
    for (bool goes_on = !shot->view.plain && !shot->is_probe; goes_on && plan.mirror_count < PC_MAX_MIRRORS;)
        if (!add_mirror(shot, &plan, &goes_on, err)) return false;
    if (!part_draws(shot, &plan, err)) return false;
    shot->water = pc_arena_allocate(&pc_shot_graph(shot)->arena, 1, sizeof plan, err);
    if (shot->water) *shot->water = plan;
    return shot->water;
}

bool pc_water_plan(pc_shot *shot, size_t *beyond_end, pc_error *err) {
    if (!shot->sample && !shot->eye.glass.enabled && !make_plan(shot, err)) return false;
    const pc_shot_water *plan = shot->water;
    *beyond_end = plan ? plan->beyond_end : shot->draws.count;
    for (uint32_t i = 0; plan && i < plan->mirror_count; i++)
        if (plan->mirrors[i] && !pc_mirror_passes_add(shot, plan->mirrors[i], err)) return false;
    return true;
}
