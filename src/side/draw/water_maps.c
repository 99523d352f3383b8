// The maps that say, for each pixel, what water is there and how rings tilt it.
#include "frame/post.h"
#include "side/draw/shape.h"

#include "ring_shader.h"
#include "water_map_shader.h"

typedef struct ring {
    pc_vec2 center, radii; // In clip space.
    float slope, wave_share;
} ring;

typedef struct map_pass {
    const pc_picture *picture;
    pc_drawing drawing;
    ring *rings;
    uint32_t ring_count;
} map_pass;

// ---- Which water

// Chop grows with the root of the rate, as the height of waves does with the energy put into them.
static float chop_of(const pc_side_desc *scene, const pc_posed_element *element) {
    const float rate_for_full_chop = 40, most = 1.5f, largest_in_map = 6; // As water.frag has the last.
    return element->desc->water.chop * pc_min(sqrtf(scene->weather.rain / rate_for_full_chop), most) / largest_in_map;
}

// A value half way between two bytes would round one way here and the other way there, and show as stripes.
static float on_a_byte(float share) { return rintf(share * UINT8_MAX) / UINT8_MAX; }

static bool draw_water(const pc_picture *picture, const pc_posed_element *element, pc_error *err) {
    pc_canvas *canvas = &picture->painter->canvas;
    const pc_side_water *water = &element->desc->water;
    float strength = water->reflectivity * element->film;
    pc_brush brush = {element, element->transform, .stand = pc_stand_of(canvas->lens, element),
                      .look.cover = PC_COVER_BLENDED};
    brush.opaque_look = brush.look;
    brush.style.color = pc_rgba_of_rgb(pc_rgb_scale(water->tint, strength), element->desc->color.a);
    brush.style.surface = (pc_vec4){on_a_byte(water->roughness), on_a_byte(chop_of(&picture->moment.desc, element)),
                                    on_a_byte(1 - element->darkening), 0};
    bool hard = element->desc->kind == PC_ELEMENT_RECTANGLE || water->rim == 0;
    return hard ? pc_draw_shape(canvas, &brush, err) : pc_draw_rimmed_shape(canvas, &brush, water->rim, err);
}

// Shallowest first. There are few different depths, so each gets a pass over the elements.
static bool record_water(const pc_picture *picture, const pc_water_group *water, pc_drawing *out, pc_error *err) {
    pc_canvas_start(&picture->painter->canvas, &water->map_lens);
    float next = 0;
    while (next < INFINITY) {
        float depth = next;
        next = INFINITY;
        for (uint32_t turn = 0; turn <= water->turn; turn++) {
            const pc_posed_element *element = picture->turns[turn].element;
            if (pc_water_line(picture, element) != water->line) continue;
            float own = element->desc->water.depth;
            if (own > depth) next = pc_min(next, own);
            if (own == depth && !draw_water(picture, element, err)) return false;
        }
    }
    return pc_canvas_finish(&picture->painter->canvas, pc_picture_arena(picture), out, err);
}

static void describe_water_map(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    pc_describe_card_vertex(desc);
    desc->blend = pc_blend_over();
}

static bool run_water_map(pc_graph *graph, const void *data, pc_error *err) {
    const map_pass *pass = data;
    pc_draw draw;
    if (!pc_upload_drawing(pass->picture, &pass->drawing, &draw, err)) return false;
    draw.count = pass->drawing.index_count;
    const pc_pipeline_key key = {&pc_water_map_shader, 0, 0, describe_water_map};
    draw.pipeline = pc_pipelines_get(&pass->picture->engine->frames->pipelines, key, err);
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    if (draw.count) pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

// ---- Rings

// A circle on the ground looks as much lower than wide as the eye is lower than far.
static bool make_ring(const pc_lens *lens, const pc_posed_ring *posed, ring *out) {
    const float wave_train = 0.16f, narrowest = 0.35f; // In metres behind the front, and as a share of the radius.
    const pc_ground *ground = &lens->scene->ground;
    pc_stand stand = pc_stand_at(lens, posed->center.z / ground->extent, PC_AUTO);
    pc_vec2 center = pc_stand_see(&stand, (pc_vec2){posed->center.x, posed->center.y}).pixel;
    float width = posed->radius * stand.scale * lens->pixels_per_metre;
    float flatness = ground->eye_height / pc_ground_distance(ground, ground->present ? stand.depth : 1);
    pc_vec2 radii = {width, pc_max(width * flatness, 1)};
    if (!(width > 0) || !pc_boxes_meet(pc_box_around(center, radii), pc_lens_box(lens))) return false;
    *out = (ring){pc_lens_clip(lens, center),
                  {2 * radii.x / lens->size.x, 2 * radii.y / lens->size.y},
                  posed->bend,
                  pc_clamp(wave_train / posed->radius, narrowest, 1)};
    return true;
}

static void describe_ring(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_RING_ATTRIBUTE_IN_ELLIPSE] = pc_floats_at(offsetof(ring, center), 4);
    desc->attributes[PC_RING_ATTRIBUTE_IN_WAVE] = pc_floats_at(offsetof(ring, slope), 2);
    desc->streams[0] = (pc_vertex_stream){sizeof(ring), true};
    desc->blend = pc_blend_sum();
}

static bool run_rings(pc_graph *graph, const void *data, pc_error *err) {
    const map_pass *pass = data;
    const pc_quad_instances instances = {{&pc_ring_shader, 0, 0, describe_ring},
                                         &pass->picture->painter->instances,
                                         pass->rings,
                                         pass->ring_count,
                                         sizeof(ring)};
    pc_draw draw;
    if (!pc_upload_quads(pass->picture, &instances, &draw, err)) return false;
    pc_graph_begin_pass(graph);
    pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

// ---- The passes

static bool add_map_pass(pc_graph *graph, const pc_lens *lens, pc_graph_pass pass, const pc_format *formats,
                         pc_resource *maps, pc_error *err) {
    for (uint32_t i = 0; i < pass.color_count; i++) {
        const pc_target_shape shape = {(uint32_t)lens->size.x, (uint32_t)lens->size.y, formats[i]};
        if (!pc_graph_add_target(graph, pass.name, shape, &maps[i], err)) return false;
        pass.colors[i] = (pc_attachment){.resource = maps[i], .load = PC_LOAD_CLEAR};
    }
    pass.data_size = sizeof(map_pass);
    return pc_graph_add_pass(graph, &pass, err);
}

bool pc_water_map_passes_add(pc_picture *picture, pc_water_group *water, pc_error *err) {
    pc_graph *graph = pc_picture_graph(picture);
    const pc_side_moment *moment = &picture->moment;
    const pc_lens *lens = &water->map_lens;
    map_pass data = {picture, .rings = pc_arena_allocate(&graph->arena, moment->ring_count, sizeof(ring), err)};
    if (!data.rings || !record_water(picture, water, &data.drawing, err)) return false;
    for (uint32_t i = 0; !moment->desc.mirror.plain && i < moment->ring_count; i++)
        data.ring_count += make_ring(lens, &moment->rings[i], &data.rings[data.ring_count]);
    const pc_graph_pass kinds = {.name = "water map", .color_count = 2, .run = run_water_map, .data = &data};
    const pc_graph_pass rings = {.name = "rings", .color_count = 1, .run = run_rings, .data = &data};
    const pc_format formats[] = {pc_post_frame_format(picture->engine), PC_FORMAT_RGBA8};
    return add_map_pass(graph, lens, kinds, formats, water->maps, err)
           && (!data.ring_count || add_map_pass(graph, lens, rings, &formats[1], &water->rings, err));
}
