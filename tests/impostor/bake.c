// What an impostor's cells hold, against geometry that can be worked out by hand.
#include "support/stage.h"

#include "base/maths.h"
#include "image/pixel.h"

static pc_impostor_desc small(uint32_t views, uint32_t cell_size) {
    pc_impostor_desc desc = pc_impostor_defaults();
    desc.views = views;
    desc.cell_size = cell_size;
    desc.is_lit = false;
    desc.view = stage.view;
    return desc;
}

static pc_impostor bake(pc_impostor_desc desc) {
    pc_impostor impostor;
    assert_ok(pc_impostor_bake(stage.engine, stage.scene, &desc, &impostor, &err));
    return impostor;
}

static pc_rgba8 texel(const pc_impostor *impostor, pc_image image, uint32_t cell, uint32_t x, uint32_t y) {
    pc_pixels pixels;
    assert_ok(pc_image_pixels(stage.engine, image, &pixels, &err));
    size_t side = impostor->cell_size, row = cell / impostor->columns * side + y;
    return ((const pc_rgba8 *)pixels.data)[row * pixels.width + cell % impostor->columns * side + x];
}

static void assert_direction(pc_impostor impostor, uint32_t cell, float x, float y, float z) {
    assert_near(pc_vec3_length(pc_vec3_subtract(pc_impostor_direction(&impostor, cell), (pc_vec3){x, y, z})), 0, 1e-6);
}

TEST(layouts_look_from_where_the_manual_says) {
    const pc_impostor ring = {.layout = PC_IMPOSTOR_RING, .views = 8},
                      whole = {.layout = PC_IMPOSTOR_OCTAHEDRAL, .views = 3},
                      half = {.layout = PC_IMPOSTOR_HEMI_OCTAHEDRAL, .views = 3};
    assert_direction(ring, 0, 0, 0, 1);
    assert_direction(ring, 2, 1, 0, 0);
    assert_direction(whole, 0, 0, -1, 0);
    assert_direction(whole, 4, 0, 1, 0);
    assert_direction(whole, 5, 1, 0, 0);
    assert_direction(half, 2, 0, 0, -1);
    assert_direction(half, 4, 0, 1, 0);
    assert_direction(half, 8, 1, 0, 0);
}

TEST(every_view_of_a_ball_has_its_albedo_normal_and_depth) {
    place(add_shape(pc_shape_sphere(2), physical(0.2f, 0, 1)), (pc_vec3){5, 6, 7}, (pc_vec3){1, 1, 1});
    pc_impostor_desc desc = small(3, 33);
    desc.layout = PC_IMPOSTOR_OCTAHEDRAL;
    const pc_impostor ball = bake(desc);
    assert_near(ball.radius, 2, 1e-3);
    assert_near(ball.center.y, 6, 1e-3);
    assert_near(ball.fov, 22.5 * PC_PI / 180, 1e-6);
    assert_near(ball.card_size, 2 * ball.distance * tan(ball.fov / 2.0), 1e-4);
    require(!ball.color.generation);
    for (uint32_t cell = 0; cell < 9; cell++) {
        pc_vec3 direction = pc_impostor_direction(&ball, cell);
        pc_rgba8 normal = texel(&ball, ball.normal, cell, 16, 16), albedo = texel(&ball, ball.albedo, cell, 16, 16);
        assert_near(normal.r, 127.5 * (1 + direction.x), 2);
        assert_near(normal.g, 127.5 * (1 + direction.y), 2);
        assert_near(normal.b, 127.5 * (1 + direction.z), 2);
        assert_near(albedo.g, 124, 1); // 0.2 in sRGB.
        assert_near(texel(&ball, ball.depth, cell, 16, 16).r, 255, 1);
        require(albedo.a == 255 && texel(&ball, ball.albedo, cell, 2, 16).a == 255); // It fills the cell.
    }
}

TEST(clear_texels_have_the_subject_s_colour_and_cells_have_gutters) {
    add_shape(pc_shape_sphere(1), unlit(1, 0, 0));
    pc_impostor_desc desc = small(3, 32);
    desc.is_lit = true;
    desc.view.samples = 4;
    const pc_impostor ball = bake(desc);
    const pc_image images[] = {ball.color, ball.albedo};
    for (uint32_t i = 0; i < 2 * 3 * 32 * 32; i++) {
        uint32_t x = i % 32, y = i / 32 % 32;
        pc_rgba8 color = texel(&ball, images[i / (3 * 1024)], i / 1024 % 3, x, y);
        require(color.r >= 254 && color.g <= 1);
        require(color.a == 0 || (x % 31 && y % 31));
    }
    desc.view.background = PC_BACKGROUND_COLOR;
    desc.view.background_color = (pc_rgb){0, 0, 1};
    const pc_impostor backed = bake(desc);
    pc_rgba8 corner = texel(&backed, backed.color, 1, 0, 0);
    require(corner.r == 0 && corner.b == 255 && corner.a == 255);
}

TEST(a_blended_surface_covers_by_its_alpha) {
    pc_material_desc glass = unlit(1, 1, 1);
    glass.alpha_mode = PC_ALPHA_BLEND;
    glass.alpha = 1 / 3.0f;
    add_square(glass);
    const pc_impostor pane = bake(small(1, 16));
    assert_int_equal(texel(&pane, pane.albedo, 0, 8, 8).a, 85);
}

// A cell of 300 is drawn in four tiles, which meet at 256.
TEST(a_large_cell_has_no_seams) {
    add_shape(pc_shape_sphere(1), unlit(1, 1, 1));
    const pc_impostor ball = bake(small(1, 300));
    for (uint32_t at = 240; at < 270; at++) {
        pc_rgba8 across = texel(&ball, ball.normal, 0, at, 150), mirrored = texel(&ball, ball.normal, 0, 299 - at, 150);
        assert_near(across.r, 255 - mirrored.r, 1);
        assert_near(texel(&ball, ball.depth, 0, 150, at).r, texel(&ball, ball.depth, 0, 150, 299 - at).r, 1);
    }
}

enum { SIDE = 128, SEEN_CELL = 3 };
static const float SEEN_FROM = 300;

static void add_tree(void) {
    const pc_vec3 ones = {1, 1, 1};
    place(add_shape(pc_shape_cone(3, 11), unlit(1, 1, 1)), (pc_vec3){0, 8.5f, 0}, ones);
    place(add_shape(pc_shape_cylinder(0.4f, 3), unlit(1, 1, 1)), (pc_vec3){0, 1.5f, 0}, ones);
    place(add_shape(pc_shape_sphere(1.5f), unlit(1, 1, 1)), (pc_vec3){3, 7, 0}, ones);
    place(add_shape(pc_shape_sphere(1), unlit(1, 1, 1)), (pc_vec3){-1, 10, 2.5f}, ones);
}

// Makes the stage's scene one card, as the manual describes it.
static void show_card(const pc_impostor *impostor) {
    pc_pixels pixels;
    assert_ok(pc_image_pixels(stage.engine, impostor->albedo, &pixels, &err));
    pc_material_desc paint = unlit(1, 1, 1);
    paint.alpha_mode = PC_ALPHA_BLEND;
    pc_map *map = &paint.base_color_map;
    map->texture = stage_texture(pixels.width, pixels.height, pixels.format, pixels.data);
    uint32_t column = SEEN_CELL % impostor->columns, row = SEEN_CELL / impostor->columns;
    map->scale = (pc_vec2){1 / (float)impostor->columns, 1 / (float)impostor->rows};
    map->offset = (pc_vec2){(float)column * map->scale.x, (float)row * map->scale.y};
    assert_ok(pc_scene_create(stage.engine, &stage.scene, &err));
    float half = impostor->card_size / 2;
    pc_quat facing = pc_quat_look(pc_vec3_scale(pc_impostor_direction(impostor, SEEN_CELL), -1), (pc_vec3){0, 1, 0});
    assert_ok(pc_node_set_transform(stage.engine, add_square(paint),
                                    (pc_transform){impostor->center, facing, {half, half, 1}}, &err));
}

// The area that only one of the card and the mesh covers, over the mesh's.
static double silhouette_error(pc_scene tree, float baked_from) {
    stage.scene = tree;
    pc_impostor_desc desc = small(8, SIDE);
    desc.distance = baked_from;
    const pc_impostor impostor = bake(desc);
    stage.view.width = stage.view.height = SIDE;
    stage.view.samples = 4;
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = 20 / SEEN_FROM;
    stage.view.target = impostor.center;
    stage.view.position =
        pc_vec3_add(impostor.center, pc_vec3_scale(pc_impostor_direction(&impostor, SEEN_CELL), SEEN_FROM));
    const uint8_t *mesh = render_still();
    show_card(&impostor);
    const uint8_t *card = render_still();
    double area = 0, wrong = 0;
    for (int i = 3; i < 4 * SIDE * SIDE; i += 4) area += mesh[i], wrong += fabs((double)mesh[i] - card[i]);
    return wrong / area;
}

TEST(a_card_has_the_mesh_s_silhouette_only_from_where_it_was_baked) {
    add_tree();
    const pc_scene tree = stage.scene;
    double from_far = silhouette_error(tree, SEEN_FROM), from_near = silhouette_error(tree, 8);
    print_message("silhouette errors: %.1f%% baked from 300 m, %.1f%% from 8 m\n", 100 * from_far, 100 * from_near);
    require(from_far < 0.03 && from_near > 0.2);
}

static bool stop_at_three(void *user, uint32_t done, uint32_t total) {
    require(total == 8 && done == ++*(uint32_t *)user);
    return done < 3;
}

#define assert_bake_fails(desc, code, words) \
    assert_fails(pc_impostor_bake(stage.engine, stage.scene, &(desc), &(pc_impostor){0}, &err), code, words)

TEST(progress_can_stop_it_and_bad_requests_are_refused) {
    pc_impostor_desc desc = small(8, 8);
    assert_bake_fails(desc, PC_ERROR_ARGUMENT, "nothing to draw");
    add_tree();
    uint32_t heard = 0;
    desc.progress = stop_at_three;
    desc.user = &heard;
    assert_bake_fails(desc, PC_ERROR_ARGUMENT, "stopped after 3 of 8");
    desc.distance = 2;
    assert_bake_fails(desc, PC_ERROR_ARGUMENT, "more than the subject's radius");
    desc.cell_size = 8192;
    assert_bake_fails(desc, PC_ERROR_ARGUMENT, "wider than 16384");
    desc.views = 0;
    assert_bake_fails(desc, PC_ERROR_ARGUMENT, "impostor views");
}

TEST(any_refused_allocation_fails_cleanly) {
    add_square(unlit(1, 1, 1));
    const pc_impostor_desc desc = small(1, 8);
    for (long refused = 1;; refused++) {
        pc_impostor impostor;
        pc_error err;
        stage.heap.refused_request = stage.heap.requests + refused;
        bool ok = pc_impostor_bake(stage.engine, stage.scene, &desc, &impostor, &err);
        require(ok || (err.code == PC_ERROR_MEMORY && !impostor.albedo.generation));
        if (ok && stage.heap.requests < stage.heap.refused_request) break;
    }
    stage.heap.refused_request = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(layouts_look_from_where_the_manual_says),
        STAGE_TEST(every_view_of_a_ball_has_its_albedo_normal_and_depth),
        STAGE_TEST(clear_texels_have_the_subject_s_colour_and_cells_have_gutters),
        STAGE_TEST(a_blended_surface_covers_by_its_alpha),
        STAGE_TEST(a_large_cell_has_no_seams),
        STAGE_TEST(a_card_has_the_mesh_s_silhouette_only_from_where_it_was_baked),
        STAGE_TEST(progress_can_stop_it_and_bad_requests_are_refused),
        STAGE_TEST(any_refused_allocation_fails_cleanly),
    };
    return run_on_stage(tests);
}
