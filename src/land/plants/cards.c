// A kind's impostor, as a square and a material that plant.frag reads in its own way.
#include "land/plants/plants.h"

#include "land/impostor/impostor.h"

static const float CUTOFF = 0.5f;

static bool bake(pc_engine *engine, const pc_plant_kind *kind, pc_impostor *out, pc_error *err) {
    const float heights_away = 5;
    const pc_plant_impostor *wanted = &kind->desc.impostor;
    const pc_plant_figure *figure = &kind->figure;
    pc_impostor_desc desc = pc_impostor_defaults();
    desc.layout = wanted->layout;
    desc.views = wanted->views;
    desc.cell_size = wanted->cell_size;
    desc.distance = wanted->distance > 0 ? wanted->distance : heights_away * pc_max(figure->height, figure->radius);
    desc.has_center = true;
    desc.center = (pc_vec3){0, (figure->bottom + figure->height) / 2, 0};
    desc.is_lit = false;

    pc_scene scene = {0};
    const pc_node_desc bare = pc_node_defaults();
    bool ok = pc_scene_create(engine, &scene, err);
    for (size_t i = 0; ok && i < kind->parts.count; i++) {
        const pc_plant_part *part = &kind->parts.items[i];
        pc_node node;
        ok = pc_node_create(engine, scene, &bare, &node, err) && pc_node_set_matrix(engine, node, &part->to_plant, err)
             && pc_node_set_parts(engine, node, &part->part, 1, err);
    }
    ok = ok && pc_impostor_bake(engine, scene, &desc, out, err);
    pc_scene_destroy(engine, scene);
    return ok;
}

static bool atlas_of(pc_engine *engine, const pc_impostor *impostor, pc_image image, pc_pixels *out, pc_error *err) {
    if (!pc_image_pixels(engine, image, out, err)) return pc_fail_within(err, "the plants' impostor");
    return (out->format != PC_PIXEL_FLOAT && out->width == impostor->columns * impostor->cell_size
            && out->height == impostor->rows * impostor->cell_size)
           || pc_fail(err, PC_ERROR_ARGUMENT, "a picture of the plants' impostor does not fit its layout");
}

// Depth goes into the normals' alpha, which saves a tap.
static bool make_textures(pc_engine *engine, pc_plant_kind *kind, const pc_impostor *impostor, pc_error *err) {
    pc_texture_desc albedo = pc_texture_defaults(), relief = albedo;
    pc_pixels normal, depth;
    if (!atlas_of(engine, impostor, impostor->albedo, &albedo.pixels, err)
        || !atlas_of(engine, impostor, impostor->normal, &normal, err)
        || !atlas_of(engine, impostor, impostor->depth, &depth, err))
        return false;
    size_t count = (size_t)normal.width * normal.height;
    pc_rgba8 *packed = pc_allocate(&engine->context.allocator, count, sizeof *packed, err);
    if (!packed) return false;
    for (size_t i = 0; i < count; i++) {
        packed[i] = ((const pc_rgba8 *)normal.data)[i];
        packed[i].a = ((const pc_rgba8 *)depth.data)[i].r;
    }
    albedo.cutoff = CUTOFF;
    relief.pixels = (pc_pixels){normal.width, normal.height, PC_PIXEL_RGBA8, packed};
    bool ok = pc_texture_create(engine, &albedo, &kind->card.albedo, err)
              && pc_texture_create(engine, &relief, &kind->card.relief, err);
    pc_release(&engine->context.allocator, packed);
    return ok;
}

static bool make_part(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    static const pc_vec3 corners[] = {{-1, -1, 0}, {1, -1, 0}, {-1, 1, 0}, {1, 1, 0}};
    static const uint32_t indices[] = {0, 1, 2, 2, 1, 3};
    pc_mesh_desc square = pc_mesh_defaults();
    square.vertex_count = PC_COUNT_OF(corners);
    square.positions = corners;
    square.index_count = PC_COUNT_OF(indices);
    square.indices = indices;

    pc_material_desc material = pc_material_defaults();
    material.lighting = PC_LIGHTING_LAMBERT;
    material.alpha_mode = PC_ALPHA_MASK;
    material.alpha_cutoff = CUTOFF;
    material.base_color_map.texture = kind->card.albedo;
    material.normal_map.texture = kind->card.relief;
    material.base_color_map.sampling = material.normal_map.sampling =
        pc_sampling_clamped(PC_FILTER_LINEAR, PC_MIP_NEAREST);
    return pc_material_create(engine, &material, &kind->card.part.material, err)
           && pc_mesh_create(engine, &square, &kind->card.part.mesh, err);
}

static pc_card_block block_of(const pc_plant_figure *figure, const pc_impostor *impostor) {
    const float least_texels = 4; // Of a cell, in the last level that is read.
    const pc_vec3 center = impostor->center;
    // What is nearer than the centre was seen larger.
    float nearness = impostor->distance / (impostor->distance - impostor->radius);
    float sideways = figure->radius + sqrtf(center.x * center.x + center.z * center.z);
    float upright = pc_max(figure->height - center.y, center.y - figure->bottom);
    return (pc_card_block){
        .center = center,
        .size = impostor->card_size,
        .reach = {sideways * nearness, upright * nearness},
        .cell = {1 / (float)impostor->columns, 1 / (float)impostor->rows},
        .elevation = {pc_cos(impostor->elevation), pc_sin(impostor->elevation)},
        .radius = impostor->radius,
        .texels = (float)impostor->cell_size,
        .arrangement = (float)impostor->layout,
        .views = (float)impostor->views,
        .columns = (float)impostor->columns,
        .last_level = floorf(pc_log2((float)impostor->cell_size / least_texels)),
    };
}

static bool take(pc_engine *engine, pc_plant_kind *kind, pc_impostor impostor, pc_error *err) {
    if (!pc_impostor_lay_out(&impostor, err)) return false;
    if (!(impostor.radius > 0 && impostor.distance > impostor.radius && impostor.card_size > 0)
        || !isfinite(impostor.distance + impostor.card_size) || !pc_vec3_is_finite(impostor.center))
        return pc_fail(err, PC_ERROR_ARGUMENT, "the plants' impostor was neither baked nor loaded");
    kind->card.block = block_of(&kind->figure, &impostor);
    kind->card.distance = impostor.distance;
    return make_textures(engine, kind, &impostor, err) && make_part(engine, kind, err);
}

bool pc_plant_make_cards(pc_engine *engine, pc_plant_kind *kind, pc_error *err) {
    if (kind->desc.impostor.baked) return take(engine, kind, *kind->desc.impostor.baked, err);
    pc_impostor own = {0};
    bool ok = bake(engine, kind, &own, err) && take(engine, kind, own, err);
    pc_impostor_destroy(engine, &own);
    return ok;
}
