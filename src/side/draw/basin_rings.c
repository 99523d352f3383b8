// The rings of rain on a basin, which ride its waves.
#include "side/draw/basins.h"

#include "frame/post.h"
#include "side/draw/loose_light.h"

#include "basin_ring_shader.h"

// The members are the attributes of shaders/side/basin_ring.vert.
typedef struct pc_basin_ring {
    pc_vec2 center;
    float radius, slope;
    pc_rgb light;
} pc_basin_ring;

static bool make_ring(const pc_loose_light *lamps, const pc_seen_basin *seen, const pc_posed_ring *ring,
                      pc_basin_ring *out) {
    const float farthest_off = 0.3f, brightness = 0.5f;
    const pc_posed_basin *basin = seen->element->basin;
    float x = ring->center.x, y = pc_posed_basin_height(basin, x);
    if (x < basin->left || x >= basin->right || fabsf(ring->center.y - y) > farthest_off || !(ring->radius > 0))
        return false;
    pc_seen_point center = pc_stand_see(&seen->stand, (pc_vec2){x, y});
    pc_rgb light = pc_loose_light_plain(lamps, (pc_vec3){x, y, center.place.z});
    float strength = brightness * ring->bend * pc_liquid_fluidity(&seen->element->desc->basin.liquid);
    float rise = pc_posed_basin_height(basin, x + ring->radius) - pc_posed_basin_height(basin, x - ring->radius);
    *out = (pc_basin_ring){center.pixel, ring->radius * seen->stand.scale * seen->stand.lens->pixels_per_metre,
                           rise / (2 * ring->radius), pc_rgb_scale(light, strength)};
    return true;
}

bool pc_record_basin_rings(pc_picture *picture, pc_basin_layer *layer, pc_error *err) {
    const pc_side_moment *moment = &picture->moment;
    uint32_t most = moment->basin_ring_count;
    if (!most) return true;
    pc_loose_light lamps;
    layer->rings = pc_arena_allocate(pc_picture_arena(picture), most, sizeof *layer->rings, err);
    if (!layer->rings || !pc_loose_light_prepare(picture, &lamps, err)) return false;
    for (pc_seen_basin *basin = layer->basins; basin < layer->basins + layer->count; basin++) {
        basin->first_ring = layer->ring_count;
        for (uint32_t i = 0; i < most && layer->ring_count < most && basin->is_clear; i++)
            layer->ring_count += make_ring(&lamps, basin, &moment->basin_rings[i], &layer->rings[layer->ring_count]);
        basin->ring_count = layer->ring_count - basin->first_ring;
    }
    return true;
}

static void describe_ring(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_BASIN_RING_ATTRIBUTE_IN_RING] = pc_floats_at(offsetof(pc_basin_ring, center), 4);
    desc->attributes[PC_BASIN_RING_ATTRIBUTE_IN_LIGHT] = pc_floats_at(offsetof(pc_basin_ring, light), 3);
    desc->streams[0] = (pc_vertex_stream){sizeof(pc_basin_ring), true};
    desc->blend = pc_blend_over();
}

bool pc_upload_basin_rings(const pc_picture *picture, const pc_basin_layer *layer, pc_draw *draw, pc_error *err) {
    const uint64_t features = pc_feature(PC_BASIN_RING_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine));
    const pc_quad_instances instances = {{&pc_basin_ring_shader, features, 0, describe_ring},
                                         &picture->painter->basin_rings,
                                         layer->rings,
                                         layer->ring_count,
                                         sizeof *layer->rings};
    return pc_upload_quads(picture, &instances, draw, err);
}

void pc_draw_basin_rings(const pc_picture *picture, const pc_seen_basin *basin, pc_draw draw, pc_uniforms view) {
    const pc_lens *lens = &picture->lens;
    draw.vertices[0].offset = basin->first_ring * sizeof(pc_basin_ring);
    draw.instance_count = basin->ring_count;
    draw.has_scissor = true; // They stop at its walls.
    draw.scissor = pc_lens_rect(lens, (pc_box){{basin->box.min.x, 0}, basin->box.max});
    pc_draw_quads(picture, lens, draw, view);
}
