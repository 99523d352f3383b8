#include "side/draw/lamps.h"

#include "side/draw/shadow_layout.h"

#include "card_shader.h"

_Static_assert(sizeof((pc_lamps_block *)NULL)->list == PC_LAMPS_IN_A_LIST * sizeof(pc_lamp_struct), "see lamps.glsl");

// Rough costs in nanoseconds on the cpu back end, which only decide where cutting stops.
static const float COST_OF_A_DRAW = 16000, COST_OF_A_LAMP_AT_A_PIXEL = 1;

// The pixels in which a lamp can light places whose z lies within the extent's.
static pc_box reach_in_pixels(const pc_lens *lens, const pc_shine *shine, const pc_extent *extent) {
    float far = pc_max(extent->least_z, shine->position.z - shine->range),
          near = pc_min(extent->most_z, shine->position.z + shine->range);
    if (far > near) return pc_box_empty();
    float gap = pc_clamp(shine->position.z, far, near) - shine->position.z,
          radius = sqrtf(pc_max(shine->range * shine->range - gap * gap, 0));
    pc_box box = pc_box_empty();
    for (int end = 0; end < 2; end++) {
        pc_stand stand = pc_stand_at(lens, (end ? near : far) / lens->scene->ground.extent, PC_AUTO);
        box = pc_box_with(
            box, pc_stand_see(&stand, (pc_vec2){shine->position.x - radius, shine->position.y - radius}).pixel);
        box = pc_box_with(
            box, pc_stand_see(&stand, (pc_vec2){shine->position.x + radius, shine->position.y + radius}).pixel);
    }
    if (lens->mirrors) box.min.y = -INFINITY, box.max.y = INFINITY; // Each element may have a base of its own.
    return box;
}

static pc_lamp_struct describe_lamp(const pc_picture *picture, const pc_shine *shine) {
    const pc_side_desc *scene = &picture->moment.desc;
    const float smallest_radius = 1e-3f;
    float ramp = pc_cone_ramp(shine), glow = scene->night.glow, radius = pc_max(shine->radius, smallest_radius);
    return (pc_lamp_struct){
        .position = {shine->position.x - scene->camera.center.x, shine->position.y, shine->position.z},
        .inverse_reach_squared = 1 / (shine->range * shine->range),
        .intensity = pc_vec3_of_rgb(pc_rgb_scale(shine->intensity, glow)),
        .radius_squared = radius * radius,
        .axis = pc_vec2_scale(shine->axis, ramp),
        .ramp_start = -shine->edge * ramp,
        .is_cone = pc_shine_is_cone(shine),
        .to_shadow_map = pc_shadow_mapping(picture, shine)};
}

static void draw_cell(pc_lit_draw *lit, pc_rect cell, uint32_t lamp_count) {
    pc_graph *graph = pc_picture_graph(lit->picture);
    pc_device_pipeline *first = lit->draw.pipeline;
    lit->draw.has_scissor = true;
    lit->draw.scissor = cell;
    uint32_t done = 0;
    do {
        pc_lamps_block block = {.count = (int32_t)pc_min_u32(lamp_count - done, PC_LAMPS_IN_A_LIST),
                                .only_adds = done > 0};
        for (int32_t i = 0; i < block.count; i++) block.list[i] = describe_lamp(lit->picture, lit->room[done++].shine);
        lit->draw.uniforms[PC_CARD_BLOCK_LAMPS] = pc_device_push_uniforms(graph->device, &block, sizeof block);
        pc_graph_draw(graph, &lit->draw, PC_TOPOLOGY_TRIANGLES);
        lit->draw.pipeline = lit->adding;
    } while (done < lamp_count);
    lit->draw.pipeline = first;
}

// Moves those of the first `count` lamps that touch the cell to the front, and counts them.
static uint32_t keep_touching(pc_lamp_reach *lamps, uint32_t count, pc_rect cell) {
    const pc_box box = {{(float)cell.x, (float)cell.y}, {(float)(cell.x + cell.width), (float)(cell.y + cell.height)}};
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!pc_boxes_meet(lamps[i].box, box)) continue;
        pc_lamp_reach touching = lamps[i];
        lamps[i] = lamps[kept];
        lamps[kept++] = touching;
    }
    return kept;
}

// Across its longer side, on the grid of the rasteriser's tiles. False if it is too small.
static bool halve(pc_rect cell, pc_rect halves[2]) {
    bool wide = cell.width >= cell.height;
    int32_t start = wide ? cell.x : cell.y, length = wide ? cell.width : cell.height;
    int32_t first = (start + length / 2 + PC_SMALLEST_CELL / 2) / PC_SMALLEST_CELL * PC_SMALLEST_CELL - start;
    halves[0] = wide ? (pc_rect){cell.x, cell.y, first, cell.height} : (pc_rect){cell.x, cell.y, cell.width, first};
    halves[1] = wide ? (pc_rect){cell.x + first, cell.y, length - first, cell.height}
                     : (pc_rect){cell.x, cell.y + first, cell.width, length - first};
    return length > PC_SMALLEST_CELL && first > 0 && first < length;
}

// A walk over a draw's cells, which draws them or lists them.
typedef struct cell_walk {
    pc_lit_draw *lit;
    bool draws;
    pc_rect *cells;
    uint32_t count;
} cell_walk;

static void visit(cell_walk *walk, pc_rect cell, uint32_t lamp_count) {
    uint32_t index = walk->count++;
    if (walk->cells) walk->cells[index] = cell;
    if (!walk->draws) return;
    pc_lit_draw *lit = walk->lit;
    if (lit->ranges) lit->draw.first = lit->ranges[index].first, lit->draw.count = lit->ranges[index].count;
    if (lit->draw.count) draw_cell(lit, cell, lamp_count);
}

static void visit_or_cut(cell_walk *walk, pc_rect cell, uint32_t lamp_count, float pixels) {
    pc_lamp_reach *lamps = walk->lit->room;
    lamp_count = keep_touching(lamps, lamp_count, cell);
    pc_rect halves[2];
    if (lamp_count > 1 && halve(cell, halves)) {
        uint32_t after = keep_touching(lamps, lamp_count, halves[0]) + keep_touching(lamps, lamp_count, halves[1]);
        float saving = ((float)lamp_count - (float)after / 2) * pixels * COST_OF_A_LAMP_AT_A_PIXEL;
        if (saving > COST_OF_A_DRAW || lamp_count > PC_LAMPS_IN_A_LIST) {
            visit_or_cut(walk, halves[0], lamp_count, pixels / 2);
            visit_or_cut(walk, halves[1], lamp_count, pixels / 2);
            return;
        }
    }
    visit(walk, cell, lamp_count);
}

static uint32_t walk_cells(cell_walk walk) {
    const pc_lit_draw *lit = walk.lit;
    const pc_side_moment *moment = &lit->picture->moment;
    uint32_t count = lit->takes_light && lit->picture->view.lighting ? moment->shine_count : 0;
    for (uint32_t i = 0; i < count; i++)
        lit->room[i] =
            (pc_lamp_reach){reach_in_pixels(lit->lens, &moment->shines[i], &lit->extent), &moment->shines[i]};
    // Rounding out to whole vectors of pixels spares the rasteriser a test.
    const float step = 4;
    pc_box box = lit->extent.box;
    box = (pc_box){{floorf(box.min.x / step) * step, floorf(box.min.y / step) * step},
                   {ceilf(box.max.x / step) * step, ceilf(box.max.y / step) * step}};
    visit_or_cut(&walk, pc_lens_rect(lit->lens, box), count, lit->extent.pixels);
    return walk.count;
}

uint32_t pc_list_lamp_cells(pc_lit_draw *lit, pc_rect *cells) { return walk_cells((cell_walk){lit, .cells = cells}); }

void pc_draw_with_lamps(pc_lit_draw *lit) {
    lit->draw.textures[PC_CARD_SAMPLER_SHADOW_MAP] =
        pc_bilinear_binding(pc_graph_texture(pc_picture_graph(lit->picture), lit->picture->shadow_map));
    walk_cells((cell_walk){lit, .draws = true});
}
