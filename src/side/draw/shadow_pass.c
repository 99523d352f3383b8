// Draws every lamp's shadows into the shadow map, in one draw. Each edge covers only the part of its lamp's tile that
// it can shade, and adds there the share of the source that it hides.
#include "side/draw/shadow_layout.h"

#include "shadow_shader.h"

enum { MAX_CORNERS = 7, MAX_VERTICES = 3 * (MAX_CORNERS - 2) }; // A rectangle, cut three times.
static const float BLUR = 1, OVERLAP = 1.5f;                    // In texels, as in shadow.frag.

// All is in texels, but for `clip`. The edge is measured from the source's centre.
typedef struct shadow_vertex {
    pc_vec2 clip, center;
    pc_edge edge;
    pc_vec2 direction;
    float length, radius;
} shadow_vertex;

typedef struct shadow_pass {
    const pc_picture *picture;
    shadow_vertex *vertices;
    uint32_t count;
} shadow_pass;

typedef struct region {
    pc_vec2 corners[MAX_CORNERS];
    uint32_t count;
} region;

// Keeps what is on the left of a line, or within `margin` of it. `direction` has length 1.
static region cut(const region *whole, pc_vec2 through, pc_vec2 direction, float margin) {
    region kept = {.count = 0};
    for (uint32_t i = 0, before = whole->count - 1; i < whole->count; before = i++) {
        pc_vec2 from = whole->corners[before], to = whole->corners[i];
        float was = pc_vec2_cross(direction, pc_vec2_subtract(from, through)) + margin,
              is = pc_vec2_cross(direction, pc_vec2_subtract(to, through)) + margin;
        if ((was > 0) != (is > 0) && kept.count < MAX_CORNERS)
            kept.corners[kept.count++] = pc_vec2_mix(from, to, was / (was - is));
        if (is > 0 && kept.count < MAX_CORNERS) kept.corners[kept.count++] = to;
    }
    return kept;
}

// The way of the ray that grazes the source and passes through `end`, turned to the left for a positive radius.
static pc_vec2 grazing_ray(pc_vec2 end, float radius) {
    float distance = pc_vec2_length(end), sine = pc_clamp(radius / distance, -1, 1), cosine = sqrtf(1 - sine * sine);
    return pc_vec2_scale(pc_vec2_turn(end, (pc_vec2){cosine, sine}), 1 / distance);
}

// What lies beyond an edge and between the outer limits of its two penumbras. A limit that points back over the edge
// cuts nothing.
static region shaded_region(const pc_shadow_tile *tile, const shadow_vertex *v) {
    const pc_vec2 min = pc_vec2_subtract((pc_vec2){(float)tile->rect.x, (float)tile->rect.y}, tile->center),
                  max = pc_vec2_add(min, (pc_vec2){(float)tile->rect.width, (float)tile->rect.height});
    region shaded = {{min, {max.x, min.y}, max, {min.x, max.y}}, 4};
    shaded = cut(&shaded, v->edge.a, pc_vec2_scale(v->direction, -1), OVERLAP);
    pc_vec2 first = grazing_ray(v->edge.a, -v->radius), last = grazing_ray(v->edge.b, v->radius);
    if (pc_vec2_cross(first, v->direction) > 0) shaded = cut(&shaded, v->edge.a, first, BLUR);
    if (pc_vec2_cross(last, v->direction) > 0) shaded = cut(&shaded, v->edge.b, pc_vec2_scale(last, -1), BLUR);
    return shaded;
}

static void add_edge(shadow_pass *pass, const pc_shadow_tile *tile, pc_edge edge) {
    const pc_shadow_layout *layout = pass->picture->shadow_layout;
    const float density = tile->texels_per_metre;
    pc_vec2 way = pc_vec2_subtract(edge.b, edge.a);
    float length = pc_vec2_length(way);
    shadow_vertex vertex = {.center = tile->center,
                            .edge = {pc_vec2_scale(edge.a, density), pc_vec2_scale(edge.b, density)},
                            .direction = pc_vec2_scale(way, 1 / length),
                            .length = length * density,
                            .radius = tile->source.radius * density};
    region shaded = shaded_region(tile, &vertex);
    for (uint32_t last = 2; last < shaded.count; last++) {
        const uint32_t corners[] = {0, last - 1, last};
        for (size_t i = 0; i < PC_COUNT_OF(corners); i++) {
            pc_vec2 texel = pc_vec2_add(shaded.corners[corners[i]], tile->center);
            vertex.clip = (pc_vec2){2 * texel.x / (float)layout->width - 1, 2 * texel.y / (float)layout->height - 1};
            pass->vertices[pass->count++] = vertex;
        }
    }
}

static void describe_shadow(uint32_t state, pc_pipeline_desc *desc) {
    (void)state;
    desc->attributes[PC_SHADOW_ATTRIBUTE_IN_CORNER] = pc_floats_at(offsetof(shadow_vertex, clip), 4);
    desc->attributes[PC_SHADOW_ATTRIBUTE_IN_ENDS] = pc_floats_at(offsetof(shadow_vertex, edge), 4);
    desc->attributes[PC_SHADOW_ATTRIBUTE_IN_SHAPE] = pc_floats_at(offsetof(shadow_vertex, direction), 4);
    desc->streams[0].stride = sizeof(shadow_vertex);
    desc->blend = pc_blend_sum();
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const shadow_pass *pass = data;
    const pc_pipeline_key key = {&pc_shadow_shader, 0, 0, describe_shadow};
    pc_stream *stream = &pass->picture->painter->instances;
    const pc_buffer_desc contents = {pass->count * sizeof(shadow_vertex), .dynamic = true, .data = pass->vertices};
    if (!pc_stream_write(graph->device, stream, contents, err)) return false;
    const pc_draw draw = {.pipeline = pc_pipelines_get(&pass->picture->engine->frames->pipelines, key, err),
                          .vertices = {{stream->buffer, 0}},
                          .count = pass->count,
                          .instance_count = 1};
    if (!draw.pipeline) return false;
    pc_graph_begin_pass(graph);
    if (draw.count) pc_graph_draw(graph, &draw, PC_TOPOLOGY_TRIANGLES);
    return true;
}

bool pc_side_shadow_pass_add(pc_picture *picture, pc_error *err) {
    if (!pc_lay_out_shadows(picture, err)) return false;
    const pc_shadow_layout *layout = picture->shadow_layout;
    if (!layout || !layout->edge_count) return true;
    pc_graph *graph = pc_picture_graph(picture);
    shadow_pass data = {picture, .vertices = pc_arena_allocate(&graph->arena, layout->edge_count,
                                                               MAX_VERTICES * sizeof(shadow_vertex), err)};
    const pc_target_shape shape = {layout->width, layout->height, PC_FORMAT_RG8};
    if (!data.vertices || !pc_graph_add_target(graph, "shadows", shape, &picture->shadow_map, err)) return false;
    for (const pc_shadow_tile *tile = layout->tiles; tile < layout->tiles + picture->moment.shine_count; tile++)
        for (uint32_t i = 0; i < tile->edge_count; i++) add_edge(&data, tile, tile->edges[i]);
    const pc_graph_pass pass = {.name = "shadows",
                                .color_count = 1,
                                .colors = {{.resource = picture->shadow_map, .load = PC_LOAD_CLEAR}},
                                .run = run,
                                .data = &data,
                                .data_size = sizeof data};
    return pc_graph_add_pass(graph, &pass, err);
}
