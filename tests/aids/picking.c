// Picking by pixel.
#include "slow_device.h"

static const pc_rgb WHITE = {1, 1, 1};

static pc_pick ask(float x, float y) {
    pc_pick question;
    assert_ok(pc_scene_pick(stage.engine, stage.scene, (uint32_t)((1 + x) * STAGE_MIDDLE),
                            (uint32_t)((1 - y) * STAGE_MIDDLE), &question, &err));
    return question;
}

static pc_pick_answer answer_to(pc_pick question) {
    pc_pick_answer answer;
    assert_ok(pc_pick_collect(stage.engine, question, false, &answer, &err));
    return answer;
}

static pc_pick_answer pick(float x, float y) {
    pc_pick question = ask(x, y);
    draw_unread();
    pc_pick_answer answer = answer_to(question);
    require(answer.is_ready);
    return answer;
}

static bool is(pc_pick_answer answer, pc_node node) {
    return answer.node.slot == node.slot && answer.node.generation == node.generation;
}

#define assert_answer_fails(question, code, words) \
    assert_fails(pc_pick_collect(stage.engine, question, true, &(pc_pick_answer){0}, &err), code, words)

TEST(every_pixel_answers_with_what_it_shows) {
    stage.view.camera = pc_camera_defaults();
    stage.view.position = (pc_vec3){1, 2, 4};
    pc_node red = add_shape(pc_shape_sphere(0.9f), unlit(1, 0, 0)),
            green = add_patch((pc_rgb){0, 1, 0}, 0.6f, -0.3f, 0.4f, 0.8f);
    static pc_pick questions[STAGE_SIDE];
    for (uint32_t i = 0; i < STAGE_SIDE; i++)
        assert_ok(pc_scene_pick(stage.engine, stage.scene, i, i, &questions[i], &err));
    draw();
    int reds = 0, greens = 0;
    for (uint32_t i = 0; i < STAGE_SIDE; i++) {
        pc_rgba seen = stage.pixels[i][i];
        require(is(answer_to(questions[i]), seen.r > 0 ? red : seen.g > 0 ? green : (pc_node){0}));
        reds += seen.r > 0, greens += seen.g > 0;
    }
    require(reds > 2 && greens > 2 && reds + greens < STAGE_SIDE);
}

TEST(only_a_frame_with_a_question_pays_and_nothing_stalls) {
    pc_node patch = add_patch(WHITE, 0, 0, 0, 1);
    pc_pick question = ask(0, 0);
    require(!answer_to(question).is_ready);
    reads.are_late = true;
    draw_unread();
    require(count_passes("pick") == 1 && !answer_to(question).is_ready);
    draw_unread();
    require(count_passes("pick") == 0 && reads.requests == 1 && !reads.stalls);
    pc_pick_answer answer;
    assert_ok(pc_pick_collect(stage.engine, question, true, &answer, &err));
    require(answer.is_ready && is(answer, patch));
    assert_answer_fails(question, PC_ERROR_HANDLE, "question");
    require(is(pick(3, 0), (pc_node){0})); // Outside the target.
}

TEST(an_instance_answers_with_the_caller_s_number) {
    pc_node batch = add_patch(WHITE, 0, 0, 0, 1);
    pc_mat4 places[3];
    for (int i = 0; i < 3; i++)
        places[i] = matrix_of((pc_vec3){0.6f * (float)(i - 1), 0, 0}, (pc_vec3){i ? 0.2f : -0.2f, 0.2f, 1});
    assert_ok(pc_node_set_instances(stage.engine, batch, places, 3, &err));
    for (int i = 0; i < 3; i++) assert_int_equal(pick(0.6f * (float)(i - 1), 0).instance, i);
}

TEST(a_hole_shows_what_is_behind_and_a_blended_surface_answers_as_itself) {
    pc_node behind = add_patch(WHITE, 0, 0, -1, 1);
    pc_material_desc paint = unlit(1, 1, 1);
    paint.alpha_mode = PC_ALPHA_MASK;
    paint.base_color_map.texture =
        stage_texture(2, 1, PC_PIXEL_SRGB8, (uint8_t[]){255, 255, 255, 0, 255, 255, 255, 255});
    pc_node masked = add_square(paint);
    require(is(pick(-0.5f, 0), behind) && is(pick(0.5f, 0), masked));
    paint.alpha_mode = PC_ALPHA_BLEND;
    pc_node glass = add_square(paint);
    place(glass, (pc_vec3){0, 0, 1}, (pc_vec3){1, 1, 1});
    require(is(pick(-0.5f, 0), glass));
}

TEST(a_posed_mesh_answers_where_it_is_drawn) {
    pc_node skinned = add_posed_patch(-0.5f, 0.5f, 0.2f);
    require(is(pick(-0.5f, 0.5f), skinned) && is(pick(0, 0), (pc_node){0}));
}

TEST(a_map_of_the_same_scene_answers_with_what_it_shows) {
    pc_node ground = add_patch(WHITE, 0, 0, 0, 1), far_away = add_patch(WHITE, 10, 0, 0, 0.5f);
    pc_view_desc map = stage.view;
    map.position.x = map.target.x = 10;
    stage.view.inset = (pc_inset){stage.scene, &map, {0.5f, 0}, {1, 0.5f}};
    require(is(pick(0.5f, 0.5f), far_away) && is(pick(-0.5f, 0.5f), ground));
    require(is(pick(0.1f, 0.1f), ground));
    map.background = PC_BACKGROUND_COLOR;
    require(is(pick(0.1f, 0.1f), (pc_node){0}));
}

TEST(a_still_answers_once) {
    pc_node patch = add_patch(WHITE, 0, 0, 0, 1);
    stage.view.post.auto_exposure.enabled = true;
    pc_pick question = ask(0, 0);
    render_still();
    require(count_passes("pick") == 1 && is(answer_to(question), patch));
}

TEST(a_frame_that_fails_gives_its_error_to_its_questions) {
    pc_pick question = ask(0, 0);
    stage.view.bloom = 7;
    require(!pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, NULL));
    assert_answer_fails(question, PC_ERROR_ARGUMENT, "view bloom is 7");

    question = ask(0, 0); // This one fails only as it is drawn.
    stage.view.bloom = 0;
    stage.view.viewpoint = PC_VIEWPOINT_NODE;
    require(!pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, NULL));
    assert_answer_fails(question, PC_ERROR_HANDLE, "view node");

    question = ask(0, 0);
    pc_frame_begin(stage.engine);
    assert_ok(pc_frame_add_view(stage.engine, stage.scene, &stage.view, stage.target, &err));
    pc_frame_begin(stage.engine);
    assert_answer_fails(question, PC_ERROR_ARGUMENT, "dropped");

    question = ask(0, 0);
    pc_scene_destroy(stage.engine, stage.scene);
    assert_answer_fails(question, PC_ERROR_HANDLE, "destroyed");
}

TEST(a_refused_read_back_costs_the_question_and_not_the_frame) {
    add_patch(WHITE, 0, 0, 0, 1);
    pc_pick question = ask(0, 0);
    reads.are_refused = true;
    draw_unread();
    reads.are_refused = false;
    assert_answer_fails(question, PC_ERROR_DEVICE, "sulking");
    read_target(stage.target);
    assert_rgba(pixel_at(0, 0), 1, 1, 1, 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SLOW_TEST(every_pixel_answers_with_what_it_shows),
        SLOW_TEST(only_a_frame_with_a_question_pays_and_nothing_stalls),
        SLOW_TEST(an_instance_answers_with_the_caller_s_number),
        SLOW_TEST(a_hole_shows_what_is_behind_and_a_blended_surface_answers_as_itself),
        SLOW_TEST(a_posed_mesh_answers_where_it_is_drawn),
        SLOW_TEST(a_map_of_the_same_scene_answers_with_what_it_shows),
        SLOW_TEST(a_still_answers_once),
        SLOW_TEST(a_frame_that_fails_gives_its_error_to_its_questions),
        SLOW_TEST(a_refused_read_back_costs_the_question_and_not_the_frame),
    };
    return run_on_stage(tests);
}
