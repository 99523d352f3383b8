// Draws a cell's albedo, normals and depth: in tiles, at several samples a texel, which are averaged here.
#include "land/impostor/impostor.h"

#include "frame/texture.h"
#include "render/mesh_batch.h"
#include "render/shading.h"
#include "render/shot.h"

#include "impostor_bake_shader.h"

enum {
    FINENESS = 3,       // Samples along a texel, as the shader's dither has it.
    LARGEST_TILE = 256, // In texels.
};

typedef struct tiles {
    pc_shot shot;
    pc_bake_block block;
    uint32_t side; // In texels.
    pc_texture targets[PC_IMPOSTOR_MAPS];
    pc_rgba8 *samples; // Of one target.
} tiles;

static bool restyle(const void *user, const pc_draw_item *item, pc_pipeline_key *key) {
    (void)user;
    key->shader = &pc_impostor_bake_shader;
    key->features &= ~pc_feature(PC_MESH_CONSTANT_IS_BLENDED, true);
    key->features |=
        pc_feature(PC_IMPOSTOR_BAKE_CONSTANT_IS_DITHERED, item->material->desc.alpha_mode == PC_ALPHA_BLEND);
    return item->mesh->topology == PC_TOPOLOGY_TRIANGLES;
}

static bool run(pc_graph *graph, const void *data, pc_error *err) {
    const tiles *self = *(const tiles *const *)data;
    const pc_shot *shot = &self->shot;
    const pc_mesh_style style = {.restyle = restyle};
    pc_mesh_batch batch;
    if (!pc_mesh_batch_prepare(shot->engine, shot->draws.items, shot->draws.count, style, &batch, err)
        || !pc_upload_poses(shot->engine, err))
        return false;
    pc_graph_begin_pass(graph);
    pc_draw shared = {0};
    shared.uniforms[PC_MESH_BLOCK_VIEW] = pc_device_push_uniforms(graph->device, &shot->block, sizeof shot->block);
    shared.uniforms[PC_IMPOSTOR_BAKE_BLOCK_BAKE] =
        pc_device_push_uniforms(graph->device, &self->block, sizeof self->block);
    pc_mesh_batch_draw(shot->engine, &batch, shot->eye.position, shared);
    return true;
}

static bool add_pass(tiles *self, pc_error *err) {
    pc_shot *shot = &self->shot;
    pc_graph_pass pass = {.name = "impostor",
                          .color_count = PC_IMPOSTOR_MAPS,
                          .depth = {.load = PC_LOAD_CLEAR, .clear = {1}},
                          .run = run,
                          .data = &self,
                          .data_size = sizeof(tiles *)};
    for (int map = 0; map < PC_IMPOSTOR_MAPS; map++) {
        pass.colors[map].load = PC_LOAD_CLEAR;
        if (!pc_texture_for_drawing(shot->engine, self->targets[map], &pass.colors[map].resource, err)) return false;
    }
    if (!pc_draw_list_build(shot, &shot->eye, NULL, &shot->draws, err)) return false;
    pc_shot_aim(shot, (pc_vec2){0, 0});
    const pc_target_shape depth = {shot->width, shot->height, PC_FORMAT_DEPTH};
    return pc_graph_add_target(pc_shot_graph(shot), "depth", depth, &pass.depth.resource, err)
           && pc_graph_add_pass(pc_shot_graph(shot), &pass, err);
}

static pc_rgba8 mean_of(const pc_rgba8 *samples, size_t stride, pc_impostor_map map) {
    pc_vec3 sum = {0, 0, 0};
    float covered = 0;
    for (const pc_rgba8 *row = samples; row < samples + FINENESS * stride; row += stride)
        for (const pc_rgba8 *sample = row; sample < row + FINENESS; sample++) {
            if (!sample->a) continue;
            pc_vec3 v = pc_vec3_scale((pc_vec3){sample->r, sample->g, sample->b}, 1 / 255.0f);
            sum = pc_vec3_add(sum, map == PC_IMPOSTOR_ALBEDO ? (pc_vec3){v.x * v.x, v.y * v.y, v.z * v.z} : v);
            covered++;
        }
    if (covered == 0) return (pc_rgba8){0, 0, 0, 0};
    const pc_rgba mean = {sum.x / covered, sum.y / covered, sum.z / covered, covered / (FINENESS * FINENESS)};
    return map == PC_IMPOSTOR_ALBEDO ? pc_pixel_to_srgb(mean) : pc_pixel_to_bytes(mean);
}

static bool draw_tile(tiles *self, uint32_t left, uint32_t top, const pc_cell *cells, pc_error *err) {
    pc_engine *engine = self->shot.engine;
    size_t stride = self->shot.width;
    self->shot.crop.corner = (pc_vec2){(float)(left * FINENESS), (float)(top * FINENESS)};
    pc_frame_begin(engine);
    if (!pc_frame_continue_if(engine, add_pass(self, err), err) || !pc_frame_end(engine, err)) return false;
    for (pc_impostor_map map = 0; map < PC_IMPOSTOR_MAPS; map++) {
        if (!pc_frames_read(engine, pc_texture_find(engine, self->targets[map], NULL)->texture, self->samples,
                            stride * stride * sizeof *self->samples, err))
            return false;
        for (uint32_t y = 0; y < self->side && top + y < cells->side; y++)
            for (uint32_t x = 0; x < self->side && left + x < cells->side; x++)
                *pc_cell_texel(cells[map], left + x, top + y) =
                    mean_of(self->samples + (y * stride + x) * FINENESS, stride, map);
    }
    return true;
}

bool pc_impostor_draw_surfaces(pc_engine *engine, pc_scene_record *scene, const pc_view_desc *view,
                               const pc_impostor *impostor, const pc_cell cells[PC_IMPOSTOR_MAPS], pc_error *err) {
    uint32_t largest = pc_min_u32(LARGEST_TILE, pc_device_capabilities(engine->device)->max_texture_side / FINENESS);
    uint32_t side = pc_min_u32(cells->side, largest), fine = side * FINENESS;
    float whole = (float)(cells->side * FINENESS);
    tiles self = {
        .shot = {engine, scene, *view, .width = fine, .height = fine, .is_still = true, .crop.whole = {whole, whole}},
        .block = {impostor->distance, impostor->radius},
        .side = side,
        .samples = pc_allocate(&engine->context.allocator, (size_t)fine * fine, sizeof(pc_rgba8), err)};
    bool ok = self.samples && pc_eye_from_view(engine, scene, view, 1, &self.shot.eye, err);
    self.shot.block.forward = pc_vec3_scale(self.shot.eye.back, -1);
    for (int map = 0; ok && map < PC_IMPOSTOR_MAPS; map++)
        ok = pc_texture_create_target(engine, fine, fine, PC_PIXEL_SRGB8, &self.targets[map], err);
    for (uint32_t top = 0; ok && top < cells->side; top += side)
        for (uint32_t left = 0; ok && left < cells->side; left += side) ok = draw_tile(&self, left, top, cells, err);
    for (int map = 0; map < PC_IMPOSTOR_MAPS; map++) pc_texture_destroy(engine, self.targets[map]);
    pc_release(&engine->context.allocator, self.samples);
    return ok;
}
