// What the camera decides: where cascades lie, and which lamps cast.
#include "yard.h"

#include "base/maths.h"
#include "scene/camera.h"

#include <math.h>
#include <stdlib.h>

static void look_from(pc_vec3 position, pc_vec3 target) {
    stage.view.position = position;
    stage.view.target = target;
}

static void use_perspective(void) {
    stage.view.camera = pc_camera_defaults();
    place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){2000, 2000, 1});
}

// Moving by whole pixels, which are not whole texels, must shift the picture and change nothing else.
TEST(cascades_do_not_shimmer_as_the_camera_moves) {
    place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){100, 100, 1});
    stage.view.shadows.cascade_size = 128;
    add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    float first[STAGE_SIDE] = {0};
    uint32_t redraws = 0;
    for (int step = 0; step < 10; step++) {
        float x = (float)step * 2 / STAGE_SIDE;
        look_from((pc_vec3){x, 0, 5}, (pc_vec3){x, 0, 0});
        draw_shares();
        redraws += count_passes("shadow*");
        for (int column = 10; column < STAGE_SIDE; column++) {
            if (!step) first[column] = stage.pixels[STAGE_MIDDLE][column].r;
            assert_near(stage.pixels[STAGE_MIDDLE][column - step].r, first[column], 0.01);
        }
    }
    assert_near(first[STAGE_MIDDLE], 0, 0.05);
    assert_in_range(redraws, 2, 7); // The map has moved, but not with every frame.
}

// With an odd size, the middle pixel shows the target, which is on the shadow's edge.
TEST(cascades_do_not_shimmer_as_the_camera_turns) {
    use_perspective();
    add_blocker(square_desc(), physical(0, 1, 1));
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    enum { SIDE = 31 };
    stage.view.width = stage.view.height = SIDE;
    stage.view.samples = 1;
    stage.view.up = (pc_vec3){0, 0, 1};
    int shadowless = 0, first = 0;
    for (int step = -1; step < 8; step++) {
        look_from((pc_vec3){cosf((float)step), 0.25f + sinf((float)step), 1}, (pc_vec3){0, 0.25f, 0});
        stage.view.shadows.enabled = step >= 0;
        int red = render_still()[sizeof(uint32_t) * (SIDE * SIDE / 2)];
        if (step < 0) shadowless = red;
        if (step <= 0) first = red;
        assert_near(red, first, 3); // The highlight changes a little.
    }
    assert_in_range(first, 20, shadowless - 10);
}

// The roof is behind the camera. The ground runs from under the camera to past the distance.
TEST(cascades_leave_no_gap_and_fade_at_the_distance) {
    use_perspective();
    place(add_square(matte()), (pc_vec3){0, 0, 300}, (pc_vec3){2000, 2000, 1});
    add_light(light_of(PC_LIGHT_DIRECTIONAL), (pc_vec3){0, 0, 0}, (pc_vec3){0.3f, 0.1f, -1});
    stage.view.shadows.distance = 200;
    stage.view.camera.vertical_fov = 1.5f;
    for (int i = 0; i < 12; i++) {
        float height = 170 * powf(0.7f, (float)i);
        look_from((pc_vec3){0, 0, height}, (pc_vec3){0, 0, 0});
        draw_shares();
        assert_near(pixel_at(0, 0).r + pixel_at(-0.99f, 0.99f).r, 0, 0.01);
    }
    for (int i = 0; i <= 4; i++) {
        look_from((pc_vec3){0, 0, 170 + 7.5f * (float)i}, (pc_vec3){0, 0, 0});
        assert_near(share_at(0, 0), i / 4.0, 0.01);
    }
}

TEST(a_lone_model_of_any_size_has_sharp_shadows) {
    pc_node blocker = add_square(matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    stage.view.camera = pc_camera_defaults();
    stage.view.camera.vertical_fov = 2 * atanf(0.2f);
    for (int power = -3; power <= 4; power++) {
        float s = powf(10, (float)power);
        place(ground, (pc_vec3){0, 0, 0}, (pc_vec3){s, s, s});
        place(blocker, (pc_vec3){-0.7f * s, 0, 0.7f * s}, (pc_vec3){s / 4, s / 4, s});
        stage.view.position.z = 5 * s;
        assert_near(share_at(0, 0.22f), 0, 0.01);
        assert_near(pixel_at(0, 0.28f).r, 1, 0.01);
    }
}

TEST(a_users_projection_has_shadows) {
    use_perspective();
    stage.view.camera.matrix = pc_camera_projection(&stage.view.camera, 1, 0.1f, 50);
    stage.view.camera.matrix.m[8] = 0.5f; // Moves the picture left by a quarter of its width.
    stage.view.camera.projection = PC_PROJECTION_MATRIX;
    add_blocker(square_desc(), matte());
    add_slanting_light(light_of(PC_LIGHT_DIRECTIONAL));
    assert_near(share_at(-0.5f, 0), 0, 0.1);
    assert_near(pixel_at(0, 0).r, 1, 0.01);
}

// A lamp of one colour, under which a small shade hides all the ground.
static void add_shaded_lamp(float x, pc_rgb color) {
    pc_light_desc desc = light_of(PC_LIGHT_POINT);
    desc.color = color;
    add_light(desc, (pc_vec3){x, 3, 2}, (pc_vec3){0, 0, -1});
    place(add_square(matte()), (pc_vec3){x, 3, 1.98f}, (pc_vec3){0.1f, 0.1f, 1});
}

TEST(eight_lamps_cast_at_once) {
    for (int i = 0; i < 8; i++) add_shaded_lamp((float)i - 3.5f, (pc_rgb){1, 1, 1});
    assert_near(share_at(0, 0), 0, 0.001);
}

static void add_rival_lamps(void) {
    stage.view.shadows.max_lights = 1;
    add_shaded_lamp(-3, (pc_rgb){1, 0, 0});
    add_shaded_lamp(3, (pc_rgb){0, 1, 0});
}

TEST(live_shadows_fade_from_one_lamp_to_another) {
    add_rival_lamps();
    look_from((pc_vec3){-3, 0, 3}, (pc_vec3){0, 0, 0});
    draw();
    pc_rgba last = pixel_at(0, 0);
    float full = last.g;
    require(last.r == 0 && full > 0);
    look_from((pc_vec3){3, 0, 3}, (pc_vec3){0, 0, 0});
    for (int frame = 0; frame < 40; frame++) {
        draw();
        pc_rgba now = pixel_at(0, 0);
        assert_near(now.r, last.r, full / 8);
        assert_near(now.g, last.g, full / 8);
        last = now;
    }
    require(last.r > full / 2 && last.g < full / 100);
}

TEST(a_stills_shadows_follow_the_camera_without_a_jump) {
    add_rival_lamps();
    stage.view.width = stage.view.height = stage.view.samples = 1;
    float last[2] = {0};
    for (int step = -30; step <= 30; step++) {
        look_from((pc_vec3){0.025f * (float)step, 0, 3}, (pc_vec3){0, 0, 0});
        const uint8_t *pixel = render_still();
        const float now[2] = {pc_srgb_to_linear((float)pixel[0] / 255), pc_srgb_to_linear((float)pixel[1] / 255)};
        float full = pc_max(now[0], now[1]);
        if (abs(step) == 30) require(now[step > 0] < full / 100 && full > 0);
        for (int c = 0; c < 2; c++) {
            if (step > -30) assert_near(now[c], last[c], full / 6);
            last[c] = now[c];
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        YARD_TEST(cascades_do_not_shimmer_as_the_camera_moves),
        YARD_TEST(cascades_do_not_shimmer_as_the_camera_turns),
        YARD_TEST(cascades_leave_no_gap_and_fade_at_the_distance),
        YARD_TEST(a_lone_model_of_any_size_has_sharp_shadows),
        YARD_TEST(a_users_projection_has_shadows),
        YARD_TEST(eight_lamps_cast_at_once),
        YARD_TEST(live_shadows_fade_from_one_lamp_to_another),
        YARD_TEST(a_stills_shadows_follow_the_camera_without_a_jump),
    };
    return run_on_stage(tests);
}
