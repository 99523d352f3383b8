// Where shadows fall, and what casts them.
#include "yard.h"

#include "base/random.h"

#include <math.h>

#define CLOSE 0.01 // Of the light. Frames hold half floats.

static void set_light(pc_node node, pc_light_desc light) {
    assert_ok(pc_node_set_light(stage.engine, node, &light, &err));
}

// The metres of light that the middle column has lost.
static float shadow_width(void) {
    float width = 0;
    draw_shares();
    for (int y = 0; y < STAGE_SIDE; y++) width += (1 - stage.pixels[y][STAGE_MIDDLE].r) * 2 / STAGE_SIDE;
    return width;
}

// By similar triangles, a blocker a quarter of the way from a lamp casts a shadow four times its size.
TEST(shadows_have_the_size_that_geometry_gives) {
    pc_node blocker = add_blocker(square_desc(), matte()), light = add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    assert_near(shadow_width(), 0.5, 0.06); // A pixel.
    place(blocker, (pc_vec3){-1.5f, 0, 1.5f}, (pc_vec3){0.125f, 0.125f, 0.125f});
    for (pc_light_kind kind = PC_LIGHT_POINT; kind <= PC_LIGHT_SPOT; kind++) {
        set_light(light, light_of(kind));
        assert_near(shadow_width(), 1, 0.08);
    }
}

TEST(each_switch_turns_shadows_off) {
    pc_light_desc desc = light_of(PC_LIGHT_POINT);
    pc_node blocker = add_blocker(square_desc(), matte()), light = add_slanting_light(desc);
    assert_near(share_at(0, 0), 0, CLOSE);
    assert_ok(pc_node_set_casts_shadow(stage.engine, blocker, false, &err));
    assert_near(share_at(0, 0), 1, CLOSE);
    assert_ok(pc_node_set_casts_shadow(stage.engine, blocker, true, &err));
    stage.view.plain = true;
    assert_near(share_at(0, 0), 1, 0);
    assert_int_equal(count_passes("shadow*"), 0);
    stage.view.plain = desc.shadow.enabled = false;
    set_light(light, desc);
    assert_near(share_at(0, 0), 1, 0);
    assert_int_equal(count_passes("shadow*"), 0);
}

TEST(the_light_chooses_which_faces_cast) {
    pc_node blocker = add_blocker(square_desc(), matte()), light = add_slanting_light(light_of(PC_LIGHT_POINT));
    for (int i = 0; i < 2 * 3 * 3; i++) {
        bool is_turned = i % 2;
        pc_light_desc desc = light_of(i / 2 % 3);
        desc.shadow.faces = i / 6;
        set_light(light, desc);
        place(blocker, (pc_vec3){-1.5f, 0, 1.5f}, (pc_vec3){0.25f, 0.25f, is_turned ? -0.25f : 0.25f});
        assert_near(share_at(0, 0), desc.shadow.faces == (is_turned ? PC_SHADOW_FACES_FRONT : PC_SHADOW_FACES_BACK),
                    CLOSE);
    }
}

TEST(a_mask_casts_its_cut_out) {
    const uint8_t solid_then_clear[] = {255, 255, 255, 255, 255, 255, 255, 0};
    pc_material_desc material = matte();
    material.alpha_mode = PC_ALPHA_MASK;
    material.base_color_map.texture = stage_texture(1, 2, PC_PIXEL_SRGB8, solid_then_clear);
    add_blocker(square_desc(), material);
    add_slanting_light(light_of(PC_LIGHT_POINT));
    assert_near(share_at(0, 0.5f), 0, CLOSE);
    assert_near(share_at(0, -0.5f), 1, CLOSE);
}

TEST(a_blended_surface_lets_through_what_its_alpha_does) {
    pc_material_desc material = matte();
    material.alpha_mode = PC_ALPHA_BLEND;
    pc_node blocker = add_blocker(square_desc(), material);
    add_slanting_light(light_of(PC_LIGHT_SPOT));
    for (int quarters = 0; quarters <= 4; quarters++) {
        material.alpha = (float)quarters / 4;
        assert_ok(pc_material_set(stage.engine, part_of(blocker).material, &material, &err));
        assert_near(share_at(0, 0), 1 - material.alpha, CLOSE);
    }
}

static void expect_shadow_only_at(float y) {
    assert_near(share_at(0, y), 0, CLOSE);
    assert_near(pixel_at(0, -y).r, 1, CLOSE);
}

TEST(instances_cast) {
    pc_node blocker = add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    for (int side = -1; side <= 1; side += 2) {
        const pc_mat4 mirrored = {{[0] = -1, [5] = 1, [10] = 1, [13] = 2 * (float)side, [15] = 1}};
        assert_ok(pc_node_set_instances(stage.engine, blocker, &mirrored, 1, &err));
        expect_shadow_only_at(0.5f * (float)side);
    }
}

TEST(morphed_meshes_cast) {
    const pc_vec3 up[] = {{0, 2, 0}, {0, 2, 0}, {0, 2, 0}, {0, 2, 0}};
    const pc_morph_target target = {.positions = up};
    pc_mesh_desc mesh = square_desc();
    mesh.target_count = 1;
    mesh.targets = &target;
    pc_node blocker = add_blocker(mesh, matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    for (int side = -1; side <= 1; side += 2) {
        assert_ok(pc_node_set_weight(stage.engine, blocker, 0, (float)side, &err));
        expect_shadow_only_at(0.5f * (float)side);
    }
}

TEST(skinned_meshes_cast) {
    const pc_influences influences[] = {{.weights = {1}}, {.weights = {1}}, {.weights = {1}}, {.weights = {1}}};
    pc_mesh_desc mesh = square_desc();
    mesh.influence_sets = 1;
    mesh.influences = influences;
    pc_node blocker = add_blocker(mesh, matte());
    pc_node joint = add_node(pc_node_defaults());
    pc_skin_desc skin = pc_skin_defaults();
    skin.joint_count = 1;
    skin.joints = &joint;
    assert_ok(pc_node_set_skin(stage.engine, blocker, &skin, &err));
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    for (int side = -1; side <= 1; side += 2) {
        move_blocker(joint, 0.5f * (float)side);
        expect_shadow_only_at(0.5f * (float)side);
    }
}

static void expect_everywhere(float share, int trial) {
    draw_shares();
    for (int i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) {
        float found = stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].r;
        if (!(fabsf(found - share) <= CLOSE)) fail_test("trial %d leaves %g of the light at pixel %d", trial, found, i);
    }
}

TEST(a_floor_does_not_shadow_itself_at_any_range_or_angle) {
    pc_random random = {1};
    for (int trial = 0; trial < 90; trial++) {
        float range = powf(1000, pc_random_between(&random, 0, 1)), turn = 7 * pc_random_between(&random, 0, 1);
        float height = powf(0.01f, pc_random_between(&random, 0, 1)); // From 45 degrees down to half a degree.
        const pc_vec3 at = {range * cosf(turn), range * sinf(turn), range * height};
        pc_light_desc desc = light_of(trial % 3);
        if (desc.kind != PC_LIGHT_DIRECTIONAL) desc.intensity *= range * range;
        desc.shadow.softness = (float)(trial / 3 % 6);
        place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){2 * range, 2 * range, 1});
        pc_node light = add_light(desc, at, (pc_vec3){-at.x, -at.y, -at.z});
        expect_everywhere(1, trial);
        pc_node_destroy(stage.engine, light);
    }
}

// The view takes in five of the cube's faces, and all their edges.
TEST(no_light_leaks_between_the_faces_of_a_cube) {
    pc_node shade = add_shape(pc_shape_sphere(0.5f), matte());
    place(shade, (pc_vec3){0, 0, 0.5f}, (pc_vec3){0.06f, 0.06f, 0.06f});
    pc_light_desc desc = light_of(PC_LIGHT_POINT);
    desc.shadow.faces = PC_SHADOW_FACES_BACK;
    pc_node light = add_light(desc, (pc_vec3){0, 0, 0.5f}, (pc_vec3){0, 0, -1});
    for (int softness = 0; softness <= 5; softness++) {
        desc.shadow.softness = (float)softness;
        set_light(light, desc);
        expect_everywhere(0, softness);
    }
}

TEST(a_shadow_starts_at_the_foot_of_its_caster) {
    stage.view.shadows = pc_view_defaults().shadows;
    pc_node wall = add_shape(pc_shape_box(1, 1, 1), matte());
    place(wall, (pc_vec3){-0.005f, 0, 0.25f}, (pc_vec3){0.01f, 1, 0.5f});
    pc_node light = add_slanting_light(light_of(PC_LIGHT_POINT));
    for (pc_light_kind kind = 0; kind <= PC_LIGHT_SPOT; kind++) {
        set_light(light, light_of(kind));
        assert_near(share_at(0.03f, 0), 0, CLOSE);
        assert_near(pixel_at(-0.09f, 0).r, 1, CLOSE);
    }
}

TEST(softness_widens_the_edge_and_keeps_its_place) {
    add_blocker(square_desc(), matte());
    pc_light_desc desc = light_of(PC_LIGHT_DIRECTIONAL);
    pc_node light = add_slanting_light(desc);
    stage.view.shadows.cascade_size = 128;
    float last_blur = -1;
    for (int softness = 0; softness <= 4; softness++) {
        desc.shadow.softness = (float)softness;
        set_light(light, desc);
        assert_near(shadow_width(), 0.5, 0.06);
        float blur = 0;
        for (int y = 0; y < STAGE_SIDE; y++) blur += 0.5f - fabsf(stage.pixels[y][STAGE_MIDDLE].r - 0.5f);
        if (!(blur > last_blur)) fail_test("softness %d blurs by %g, after %g", softness, blur, last_blur);
        last_blur = blur;
    }
}

TEST(bad_values_are_named) {
    pc_light_desc desc = pc_light_defaults();
    desc.shadow.softness = NAN;
    assert_fails(pc_node_set_light(stage.engine, ground, &desc, &err), PC_ERROR_ARGUMENT, "softness");
    stage.view.shadows.face_size = 0;
    assert_fails(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err), PC_ERROR_ARGUMENT,
                 "face_size");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(shadows_have_the_size_that_geometry_gives),
        YARD_TEST(each_switch_turns_shadows_off),
        YARD_TEST(the_light_chooses_which_faces_cast),
        YARD_TEST(a_mask_casts_its_cut_out),
        YARD_TEST(a_blended_surface_lets_through_what_its_alpha_does),
        YARD_TEST(instances_cast),
        YARD_TEST(morphed_meshes_cast),
        YARD_TEST(skinned_meshes_cast),
        YARD_TEST(a_floor_does_not_shadow_itself_at_any_range_or_angle),
        YARD_TEST(no_light_leaks_between_the_faces_of_a_cube),
        YARD_TEST(a_shadow_starts_at_the_foot_of_its_caster),
        YARD_TEST(softness_widens_the_edge_and_keeps_its_place),
        YARD_TEST(bad_values_are_named),
    };
    return run_on_stage(tests);
}
