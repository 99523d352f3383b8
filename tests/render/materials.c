#include "support/stage.h"

#include "base/maths.h"

static const pc_vec3 ones = {1, 1, 1};

// Red, green above blue, white.
static pc_map quarters(void) {
    static const uint8_t texels[] = {255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255};
    pc_map map = pc_material_defaults().base_color_map;
    map.texture = stage_texture(2, 2, PC_PIXEL_SRGB8, texels);
    map.sampling.magnify = PC_FILTER_NEAREST;
    return map;
}

static pc_rgba show(pc_mesh_desc mesh, pc_material_desc material) {
    pc_node node = add_mesh(mesh, material);
    draw();
    pc_node_destroy(stage.engine, node);
    return pixel_at(0, 0);
}

static void add_sun(pc_vec3 direction) { add_light(sunlight(PC_PI), ones, direction); }

TEST(base_colour_is_factor_times_map_times_vertex_colour) {
    const pc_rgba tint = {1, 1, 0.5f, 1}, colors[4] = {tint, tint, tint, tint};
    pc_mesh_desc mesh = square_desc();
    mesh.colors = colors;
    pc_material_desc material = unlit(0.5f, 1, 1);
    material.base_color_map = quarters();
    material.emissive = (pc_rgb){9, 9, 9}; // Unlit materials ignore it.
    show(mesh, material);
    assert_rgba(pixel_at(-0.5f, 0.5f), 0.5f, 0, 0, 1, 0.001f);
    assert_rgba(pixel_at(0.5f, 0.5f), 0, 1, 0, 1, 0.001f);
    assert_rgba(pixel_at(-0.5f, -0.5f), 0, 0, 0.5f, 1, 0.001f);
}

TEST(maps_are_scaled_rotated_and_then_offset) {
    pc_material_desc material = unlit(1, 1, 1);
    pc_map *map = &material.base_color_map;
    *map = quarters();
    map->scale = (pc_vec2){1, 0.5f};
    map->rotation = PC_PI / 2; // By KHR_texture_transform, (u, v) becomes (v / 2, -u).
    map->offset = (pc_vec2){0.5f, 1};
    show(square_desc(), material);
    for (int y = -1; y <= 1; y += 2) {
        assert_rgba(pixel_at(-0.5f, y / 2.0f), 1, 1, 1, 1, 0.001f);
        assert_rgba(pixel_at(0.5f, y / 2.0f), 0, 1, 0, 1, 0.001f);
    }
}

TEST(each_map_has_its_own_uv_set) {
    const pc_vec2 green = {0.75f, 0.25f}, second[4] = {green, green, green, green};
    pc_mesh_desc mesh = square_desc();
    mesh.uvs[1] = second;
    pc_material_desc material = physical(1, 0, 1);
    material.emissive = (pc_rgb){2, 3, 4};
    material.emissive_map = quarters();
    material.emissive_map.uv_set = 1;
    assert_rgba(show(mesh, material), 0, 3, 0, 1, 0.003f);
    material.base_color_map = quarters();
    add_sun((pc_vec3){0, 0, -1});
    show(mesh, material);
    assert_rgba(pixel_at(-0.5f, 0.5f), 0.97f, 3.01f, 0.01f, 1, 0.01f);
    assert_rgba(pixel_at(-0.5f, -0.5f), 0.01f, 3.01f, 0.97f, 1, 0.01f);
}

TEST(green_is_roughness_and_blue_is_metalness) {
    add_sun((pc_vec3){0.3f, 0, -1});
    pc_rgba by_factors = show(square_desc(), physical(0.8f, 0.75f, 0.375f));
    pc_material_desc material = physical(0.8f, 1, 0.75f);
    material.metallic_roughness_map.texture = one_texel(0, 0.5f, 0.75f, 1);
    assert_near(show(square_desc(), material).r, by_factors.r, 0.005);
}

TEST(occlusion_dims_only_the_environment_whether_or_not_it_shares_a_texture) {
    light_with(even_white);
    pc_material_desc material = physical(1, 0, 1);
    material.occlusion_map.texture = one_texel(0.25f, 1, 0, 1);
    assert_near(show(square_desc(), material).r, 0.25, 0.005);
    material.metallic_roughness_map = material.occlusion_map;
    assert_near(show(square_desc(), material).r, 0.25, 0.005);
    material.occlusion_strength = 0.5f;
    add_sun((pc_vec3){0, 0, -1});
    assert_near(show(square_desc(), material).r, 0.625 + 0.97, 0.01);
}

// A rough white surface that faces a sun of pi lux gives 0.97, so a normal that matches the sun is easy to tell.
TEST(a_normal_map_tilts_right_and_up_with_or_without_tangents) {
    const pc_vec4 along_u = {1, 0, 0, 1}, tangents[4] = {along_u, along_u, along_u, along_u};
    pc_material_desc material = physical(1, 0, 1);
    material.normal_map.texture = one_texel(0.5f + 0.12f, 0.5f + 0.15f, 0.5f + 0.32f, 1);
    material.normal_scale = 2;
    add_sun((pc_vec3){-0.48f, -0.6f, -0.64f});
    for (int i = 0; i < 3; i++) {
        pc_mesh_desc mesh = square_desc();
        if (i == 0) mesh.tangents = tangents;
        if (i == 2) mesh.normals = NULL;
        assert_near(show(mesh, material).r, 0.97, 0.01);
        // Mirrored in X, the normal is (-0.48, 0.6, 0.64), whose cosine to the sun is 0.539.
        pc_node node = add_mesh(mesh, material);
        place(node, (pc_vec3){0, 0, 0}, (pc_vec3){-1, 1, 1});
        draw();
        assert_near(pixel_at(0, 0).r, 0.97 * 0.539, 0.01);
        pc_node_destroy(stage.engine, node);
    }
}

TEST(backs_are_culled_or_lit_as_fronts) {
    stage.view.position.z = -5;
    add_sun((pc_vec3){0, 0, 1});
    pc_material_desc material = physical(1, 0, 1);
    pc_mesh_desc mesh = square_desc();
    assert_near(show(mesh, material).a, 0, 0);
    material.double_sided = true;
    assert_near(show(mesh, material).r, 0.97, 0.01);
    mesh.normals = NULL;
    assert_near(show(mesh, material).r, 0.97, 0.01);
}

TEST(alpha_is_ignored_cut_or_blended) {
    pc_material_desc material = unlit(1, 0.5f, 0);
    material.alpha = 0.5f;
    material.base_color_map.texture = one_texel(1, 1, 1, 0.5f);
    assert_rgba(show(square_desc(), material), 1, 0.5f, 0, 1, 0.001f);
    material.alpha_mode = PC_ALPHA_MASK;
    assert_rgba(show(square_desc(), material), 0, 0, 0, 0, 0);
    material.alpha_cutoff = 0.24f;
    assert_rgba(show(square_desc(), material), 1, 0.5f, 0, 1, 0.001f);
    material.alpha_mode = PC_ALPHA_BLEND;
    assert_rgba(show(square_desc(), material), 1, 0.5f, 0, 0.25f, 0.001f);
}

TEST(blended_meshes_go_far_to_near_from_either_side_and_behind_opaque_ones) {
    const float depths[3] = {0, 1, -1};
    for (int i = 0; i < 3; i++) {
        pc_material_desc glass = unlit(i == 0, i == 1, i == 2);
        glass.alpha = 0.5f;
        glass.alpha_mode = PC_ALPHA_BLEND;
        glass.double_sided = true;
        place(add_square(glass), (pc_vec3){0, 0, depths[i]}, ones);
    }
    place(add_square(unlit(0, 0, 0)), (pc_vec3){1, 0, 0.5f}, ones);
    draw();
    assert_rgba(pixel_at(-0.5f, 0), 2 / 7.0f, 4 / 7.0f, 1 / 7.0f, 0.875f, 0.002f);
    assert_rgba(pixel_at(0.5f, 0), 0, 0.5f, 0, 1, 0.002f);
    stage.view.position.z = -5;
    draw();
    assert_rgba(pixel_at(0.5f, 0), 2 / 7.0f, 1 / 7.0f, 4 / 7.0f, 0.875f, 0.002f);
}

TEST(the_far_wall_of_a_glass_is_blended_first) {
    // A red front, and then a green back behind it.
    const pc_vec3 walls[6] = {{-1, -1, 1}, {1, -1, 1}, {0, 1, 1}, {1, -1, -1}, {-1, -1, -1}, {0, 1, -1}};
    const pc_rgba red = {1, 0, 0, 0.5f}, green = {0, 1, 0, 0.5f}, colors[6] = {red, red, red, green, green, green};
    pc_material_desc glass = unlit(1, 1, 1);
    glass.alpha_mode = PC_ALPHA_BLEND;
    glass.double_sided = true;
    const pc_mesh_desc mesh = {.stamp = PC_STAMP, .vertex_count = 6, .positions = walls, .colors = colors};
    assert_rgba(show(mesh, glass), 2 / 3.0f, 1 / 3.0f, 0, 0.75f, 0.002f);
}

TEST(a_material_can_be_read_changed_and_outlive_its_texture) {
    pc_material_desc desc = unlit(1, 1, 0);
    desc.base_color_map.texture = one_texel(0.5f, 0.5f, 0.5f, 1);
    pc_material material = part_of(add_square(desc)).material;
    pc_texture_destroy(stage.engine, desc.base_color_map.texture);
    draw();
    assert_rgba(pixel_at(0, 0), 1, 1, 0, 1, 0);
    assert_fails(pc_material_set(stage.engine, material, &desc, &err), PC_ERROR_HANDLE, "base_color_map");

    assert_ok(pc_material_get(stage.engine, material, &desc, &err));
    desc.base_color.r = 0;
    assert_ok(pc_material_set(stage.engine, material, &desc, &err));
    desc.roughness = NAN;
    assert_fails(pc_material_set(stage.engine, material, &desc, &err), PC_ERROR_ARGUMENT, "roughness");
    draw();
    assert_rgba(pixel_at(0, 0), 0, 1, 0, 1, 0);
    pc_material_destroy(stage.engine, material);
    draw();
    assert_rgba(pixel_at(0, 0), 0, 0, 0, 1, 0); // The default material, in the dark.
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(base_colour_is_factor_times_map_times_vertex_colour),
        STAGE_TEST(maps_are_scaled_rotated_and_then_offset),
        STAGE_TEST(each_map_has_its_own_uv_set),
        STAGE_TEST(green_is_roughness_and_blue_is_metalness),
        STAGE_TEST(occlusion_dims_only_the_environment_whether_or_not_it_shares_a_texture),
        STAGE_TEST(a_normal_map_tilts_right_and_up_with_or_without_tangents),
        STAGE_TEST(backs_are_culled_or_lit_as_fronts),
        STAGE_TEST(alpha_is_ignored_cut_or_blended),
        STAGE_TEST(blended_meshes_go_far_to_near_from_either_side_and_behind_opaque_ones),
        STAGE_TEST(the_far_wall_of_a_glass_is_blended_first),
        STAGE_TEST(a_material_can_be_read_changed_and_outlive_its_texture),
    };
    return run_on_stage(tests);
}
