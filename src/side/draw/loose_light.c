#include "side/draw/loose_light.h"

#include "side/basin/posed.h"
#include "side/draw/shadow_layout.h"

#include <string.h>

static uint32_t column_at(const pc_loose_light *light, float x) {
    return (uint32_t)pc_clamp((x - light->left) * light->per_metre, 0, PC_LAMP_COLUMNS - 1);
}

static bool sort_lamps(pc_loose_light *light, uint32_t lamp_count, pc_error *err) {
    const pc_shine *shines = light->picture->moment.shines;
    uint32_t next[PC_LAMP_COLUMNS + 1] = {0};
    for (const pc_shine *s = shines; s < shines + lamp_count; s++)
        for (uint32_t i = column_at(light, s->position.x - s->range); i <= column_at(light, s->position.x + s->range);
             i++)
            next[i + 1]++;
    for (uint32_t i = 0; i < PC_LAMP_COLUMNS; i++) next[i + 1] += next[i];
    memcpy(light->starts, next, sizeof next);
    light->lamps =
        pc_arena_allocate(pc_picture_arena(light->picture), next[PC_LAMP_COLUMNS], sizeof *light->lamps, err);
    for (const pc_shine *s = shines; light->lamps && s < shines + lamp_count; s++)
        for (uint32_t i = column_at(light, s->position.x - s->range); i <= column_at(light, s->position.x + s->range);
             i++)
            light->lamps[next[i]++] = (uint32_t)(s - shines);
    return light->lamps;
}

static bool list_basins(pc_loose_light *light, pc_error *err) {
    const pc_side_moment *moment = &light->picture->moment;
    uint32_t count = 0;
    for (uint32_t i = 0; light->picture->view.water && i < moment->element_count; i++)
        count += moment->elements[i].basin != NULL;
    light->basins = pc_arena_allocate(pc_picture_arena(light->picture), count, sizeof *light->basins, err);
    for (const pc_posed_element *next = moment->elements; light->basins && light->basin_count < count; next++)
        if (next->basin) light->basins[light->basin_count++] = *next;
    return light->basins;
}

const pc_liquid *pc_liquid_over(const pc_loose_light *light, pc_vec3 point, float *under) {
    for (uint32_t i = light->basin_count; i-- > 0;) {
        const pc_posed_element *element = &light->basins[i];
        const pc_posed_basin *basin = element->basin;
        if (!(point.x >= basin->left && point.x < basin->right && point.y >= basin->bottom)
            || point.z > element->depth * light->picture->moment.desc.ground.extent)
            continue;
        *under = pc_posed_basin_height(basin, point.x) - point.y;
        if (*under > 0) return &element->desc->basin.liquid;
    }
    return NULL;
}

bool pc_loose_light_prepare(pc_picture *picture, pc_loose_light *out, pc_error *err) {
    const pc_lens *lens = &picture->lens;
    *out = (pc_loose_light){picture, .left = lens->top_left.x,
                            .per_metre = PC_LAMP_COLUMNS * lens->pixels_per_metre / lens->size.x};
    return pc_lay_out_shadows(picture, err) && list_basins(out, err)
           && sort_lamps(out, picture->view.lighting ? picture->moment.shine_count : 0, err);
}

static float visible_share(const pc_shadow_tile *tile, pc_vec3 point) {
    if (!tile) return 1;
    pc_vec2 offset = pc_vec2_subtract((pc_vec2){point.x, point.y}, tile->source.center);
    return 1 - pc_hidden_share(tile->edges, tile->edge_count, tile->source.radius, offset);
}

static pc_rgb light_on(const pc_loose_light *light, pc_vec3 point, const pc_vec3 *to_eye) {
    const pc_side_moment *moment = &light->picture->moment;
    if (!light->picture->view.lighting) return (pc_rgb){1, 1, 1};
    pc_rgb sum = pc_night_light(&moment->desc.night);
    uint32_t column = column_at(light, point.x);
    for (uint32_t at = light->starts[column]; at < light->starts[column + 1]; at++) {
        const pc_shine *shine = &moment->shines[light->lamps[at]];
        pc_vec3 offset = pc_vec3_subtract(point, shine->position);
        float share = pc_shine_share(shine, offset);
        if (!(share > 0)) continue;
        share *= visible_share(pc_shadow_tile_of(light->picture, shine), point);
        if (to_eye) share *= pc_scattered_share(offset, *to_eye);
        pc_add_light(&sum, shine->intensity, share * moment->desc.night.glow);
    }
    float under;
    const pc_liquid *liquid = pc_liquid_over(light, point, &under);
    return liquid ? pc_liquid_light_under(liquid, under, sum) : sum;
}

pc_rgb pc_loose_light_plain(const pc_loose_light *light, pc_vec3 point) { return light_on(light, point, NULL); }

pc_rgb pc_loose_light_scattered(const pc_loose_light *light, pc_vec3 point) {
    const pc_side_desc *scene = &light->picture->moment.desc;
    pc_vec3 to_eye = pc_side_to_eye(&scene->ground, scene->camera.center.x, point);
    return light_on(light, point, &to_eye);
}
