// Sorts water into groups that share a mirror, and lays each group over the frame. However many puddles there are, a
// group costs one mirror, one smear and one draw.
#include "frame/post.h"
#include "side/draw/picture.h"

#include "water_shader.h"

// Targets grow in steps of this many rows, so that a drying puddle or a moving camera seldom needs a new one.
enum { ROW_STEP = 32 };

// At roughness 1 a reflection is spread over this angle, as a deviation, and a slope of 1 in the maps turns it by
// the second. Both are half of what the surface does to a ray, since most things mirrored stand about as far beyond
// the water as the eye stands before it.
static const float SMEAR_ANGLE = 0.2f, BEND_ANGLE = 0.012f;

static float pixels_per_radian(const pc_lens *lens) {
    return lens->pixels_per_metre * pc_ground_distance(&lens->scene->ground, 0);
}

static pc_extent extent_of(const pc_lens *lens, const pc_posed_element *element) {
    pc_stand stand = pc_stand_of(lens, element);
    pc_extent extent = pc_extent_empty();
    for (uint32_t i = 0; i < element->outline.count; i++) {
        pc_seen_point point = pc_stand_see(&stand, pc_affine_point(&element->transform, element->outline.points[i]));
        pc_extent_add(&extent, &point);
    }
    extent.box = pc_box_widened(extent.box, 1);
    return extent;
}

float pc_water_line(const pc_picture *picture, const pc_posed_element *element) {
    if (!element || !element->desc->water.enabled || !(element->wetness > 0) || element->seen == PC_SEEN_IN_WATER)
        return NAN;
    if (element->desc->water.line != PC_AUTO) return element->desc->water.line;
    if (picture->moment.desc.ground.present) return 0;
    float top = -INFINITY;
    for (uint32_t i = 0; i < element->outline.count; i++)
        top = pc_max(top, pc_affine_point(&element->transform, element->outline.points[i]).y);
    return top;
}

static void add_to_group(pc_picture *picture, uint32_t turn, float line) {
    const pc_posed_element *element = picture->turns[turn].element;
    pc_extent extent = extent_of(&picture->lens, element);
    if (!pc_boxes_meet(extent.box, pc_lens_box(&picture->lens))) return;
    pc_water_group *water = picture->waters;
    while (water < picture->waters + picture->water_count && water->line != line) water++;
    if (water == picture->waters + picture->water_count)
        picture->waters[picture->water_count++] = (pc_water_group){.line = line, .extent = extent};
    water->turn = turn;
    water->extent.box = pc_box_union(water->extent.box, extent.box);
    if (picture->moment.desc.mirror.plain) return;
    water->roughness = pc_max(water->roughness, element->desc->water.roughness);
    water->has_chop |= element->desc->water.chop > 0 && picture->moment.desc.weather.rain > 0;
}

static bool find_groups(pc_picture *picture, pc_error *err) {
    size_t most = 0;
    for (uint32_t i = 0; i < picture->moment.element_count; i++)
        most += picture->moment.elements[i].desc->water.enabled;
    picture->waters = pc_arena_allocate(pc_picture_arena(picture), most, sizeof(pc_water_group), err);
    for (uint32_t turn = 0; picture->waters && turn < picture->turn_count; turn++) {
        float line = pc_water_line(picture, picture->turns[turn].element);
        if (!isnan(line)) add_to_group(picture, turn, line);
    }
    return picture->waters;
}

// The frame's lens, cut down to some of its rows, made wider by `margin` each side, and made coarser.
static pc_lens part_of_lens(const pc_picture *picture, float first_row, float rows, float margin, float coarseness) {
    pc_lens lens = picture->lens;
    float limit = (float)pc_device_capabilities(picture->engine->device)->max_texture_side;
    lens.top_left =
        pc_vec2_add(lens.top_left, pc_vec2_scale((pc_vec2){-margin, -first_row}, 1 / lens.pixels_per_metre));
    lens.pixels_per_metre /= coarseness;
    lens.size = (pc_vec2){pc_min(ceilf((lens.size.x + 2 * margin) / coarseness), limit),
                          pc_min(ceilf(rows / coarseness / ROW_STEP) * ROW_STEP, limit)};
    return lens;
}

// The mirror reaches past the water, and past the picture, as far as smearing and bending can draw light in from.
static void plan_group(const pc_picture *picture, pc_water_group *water) {
    const pc_lens *frame = &picture->lens;
    pc_rect rect = pc_lens_rect(frame, water->extent.box);
    water->first_row = rect.y;
    water->map_lens = part_of_lens(picture, (float)rect.y, (float)rect.height, 0, 1);
    water->extent = (pc_extent){water->extent.box, -INFINITY, INFINITY, (float)rect.width * (float)rect.height, 3};

    float smear = water->roughness * water->roughness * SMEAR_ANGLE * pixels_per_radian(frame);
    // Beside a long smear no one can tell that the sharp parts are softer, and the mirror costs a quarter.
    const float long_smear = 12, deviations_that_matter = 2.5f, widest_sine = 0.35f;
    float coarseness = smear > long_smear ? 2 : 1;
    float reach = pc_min(smear * deviations_that_matter, frame->size.y / 2),
          bend = BEND_ANGLE * pixels_per_radian(frame);
    float side = pc_min(ceilf((reach * widest_sine + bend) / ROW_STEP) * ROW_STEP, 4 * ROW_STEP);
    float above = ceilf(pc_min(reach / 2 + bend, frame->size.y) / 2) * 2, below = pc_min(reach + bend, frame->size.y);
    water->mirror_lens =
        part_of_lens(picture, (float)rect.y - above, above + (float)rect.height + below, side, coarseness);
    water->mirror_lens.mirrors = true;
    water->mirror_lens.line = water->line;
    const float tail = 1.42f; // The shader reads half a level further for a streak's tail.
    float longest = smear / coarseness * tail;
    while (water->smear_count < PC_MAX_SMEARS && longest > (float)(1 << water->smear_count)) water->smear_count++;
}

bool pc_side_water_passes_add(pc_picture *picture, pc_error *err) {
    pc_graph *graph = pc_picture_graph(picture);
    if (!find_groups(picture, err)) return false;
    for (pc_water_group *water = picture->waters; water < picture->waters + picture->water_count; water++) {
        plan_group(picture, water);
        const pc_target_shape shape = {.width = (uint32_t)water->mirror_lens.size.x,
                                       .height = (uint32_t)water->mirror_lens.size.y,
                                       .format = pc_post_frame_format(picture->engine)};
        if (!pc_graph_add_target(graph, "mirror", shape, &water->mirror, err)
            || !pc_world_pass_add(picture, &water->mirror_lens, water->mirror, err)
            || !pc_smear_passes_add(picture, water, err) || !pc_water_map_passes_add(picture, water, err))
            return false;
    }
    return true;
}

static void describe_water(uint32_t smear_count, pc_pipeline_desc *desc) {
    desc->constants[PC_WATER_CONSTANT_SMEAR_LEVELS] = smear_count;
    desc->depth_compare = PC_COMPARE_LESS_EQUAL;
    desc->blend = pc_blend_over();
}

pc_pipeline_key pc_water_pipeline(const pc_picture *picture, const pc_water_group *water) {
    uint32_t features = pc_feature(PC_WATER_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(picture->engine))
                        | pc_feature(PC_WATER_CONSTANT_HAS_RINGS, water->rings)
                        | pc_feature(PC_WATER_CONSTANT_HAS_CHOP, water->has_chop);
    return (pc_pipeline_key){&pc_water_shader, features, water->smear_count, describe_water};
}

static pc_water_block water_block(const pc_picture *picture, const pc_water_group *water) {
    const pc_lens *frame = &picture->lens, *mirror = &water->mirror_lens;
    const pc_ground *ground = &frame->scene->ground;
    float fineness = mirror->pixels_per_metre / frame->pixels_per_metre, far = pc_ground_distance(ground, 0);
    pc_vec2 corner = pc_lens_pixel(mirror, frame->top_left);
    float street_line = ground->present ? 0 : water->line;
    return (pc_water_block){
        .to_mirror = {fineness / mirror->size.x, fineness / mirror->size.y, corner.x / mirror->size.x,
                      corner.y / mirror->size.y},
        .scale = {pc_lens_scale_at_row(frame, street_line, 0), 1 / (frame->pixels_per_metre * ground->eye_height)},
        .focus = {frame->size.x / 2, 1 / frame->pixels_per_metre},
        .far = far,
        .rise = ground->eye_height / far,
        .z = pc_turn_z(picture, (float)water->turn),
        .bend = BEND_ANGLE * pixels_per_radian(frame),
        .smear = SMEAR_ANGLE * pixels_per_radian(mirror),
        .to_map_row = -water->first_row,
    };
}

void pc_water_bind(const pc_picture *picture, const pc_water_group *water, pc_draw *draw) {
    const pc_graph *graph = pc_picture_graph(picture);
    const pc_water_block block = water_block(picture, water);
    draw->indices = NULL;
    draw->first = 0;
    draw->count = 3;
    draw->uniforms[PC_WATER_BLOCK_WATER] = pc_device_push_uniforms(graph->device, &block, sizeof block);
    draw->textures[PC_WATER_SAMPLER_MIRROR_MAP].texture = pc_graph_texture(graph, water->maps[0]);
    draw->textures[PC_WATER_SAMPLER_SURFACE_MAP].texture = pc_graph_texture(graph, water->maps[1]);
    draw->textures[PC_WATER_SAMPLER_RING_MAP].texture = pc_graph_texture(graph, water->rings);
    draw->textures[PC_WATER_SAMPLER_NOISE_MAP] = pc_noise_binding(picture);
    for (uint32_t level = 0; level <= water->smear_count; level++)
        draw->textures[PC_WATER_SAMPLER_MIRROR + level] =
            pc_bilinear_binding(pc_graph_texture(graph, level ? water->smears[level - 1] : water->mirror));
}
