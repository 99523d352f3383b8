#include "street.h"

static pc_element_desc lamp_at(float x, float y, pc_lamp_kind kind) {
    street.desc.night = (pc_night){.darkness = 1, .glow = 1};
    apply();
    pc_element_desc desc = shape(PC_ELEMENT_GROUP, x, y, 1, 1);
    desc.light.kind = kind;
    desc.light.radius = 0;
    return desc;
}

static pc_rgb light_at(float x, float y, float depth) {
    pc_rgb light;
    assert_ok(pc_side_light_at(street.engine, street.side, (pc_vec2){x, y}, depth, &light, &err));
    return light;
}

static float scatter_at(float x, float y, float depth) {
    pc_rgb light;
    assert_ok(pc_side_scatter_at(street.engine, street.side, (pc_vec2){x, y}, depth, &light, &err));
    return light.r;
}

TEST(darkness_goes_from_daylight_to_the_ambient_colour) {
    require(light_at(0, 0, 0).b == 1);
    street.desc.night = (pc_night){.ambient = {0, 0.25f, 0.5f}, .darkness = 0.5f};
    apply();
    require(light_at(0, 0, 0).r == 0.5f && light_at(0, 0, 0).b == 0.75f && scatter_at(0, 0, 0) == 0.5f);
}

TEST(a_lamp_lights_by_distance_in_three_dimensions_and_fades_smoothly) {
    pc_element_desc desc = lamp_at(0, 2, PC_LAMP_POINT);
    desc.light.color = (pc_rgb){1, 0.5f, 0};
    desc.light.range = 1000;
    pc_element lamp = add(desc);
    assert_near(light_at(1, 2, 0).r, 5, 1e-3);
    assert_near(light_at(0, 4, 0).g, 2.5 / 4, 1e-3);
    assert_near(light_at(0, 2, 1 / 3.0f).r, 5.0 / 9, 1e-3);
    street.desc.night.glow = 2;
    apply();
    assert_near(light_at(1, 2, 0).r, 10, 1e-3);
    desc.light.range = 3;
    set(lamp, desc);
    require(light_at(0, 2, 0.4f).r == 0 && light_at(2.99f, 2, 0).r > 0 && light_at(2.99f, 2, 0).r < 1e-4f);
    desc.visible = false;
    set(lamp, desc);
    require(light_at(1, 2, 0).r == 0 && capture(1).shine_count == 0);
}

TEST(a_cone_fades_towards_its_sides) {
    add(lamp_at(0, 0, PC_LAMP_CONE));
    float before = light_at(1, 0, 0).r;
    require(before > 4.5f);
    for (int i = 1; i <= 60; i++) {
        float angle = (float)i / 100, light = light_at(cosf(angle), sinf(angle), 0).r;
        require(light <= before + 1e-4f && light > before - 0.4f && (i <= 50 || light == 0) && (i >= 50 || light > 0));
        before = light;
    }
}

TEST(a_torch_turns_with_its_holder_and_changes_hands) {
    pc_element_desc holder = shape(PC_ELEMENT_GROUP, 3, 0, 1, 1), torch = lamp_at(0.4f, 1, PC_LAMP_CONE);
    torch.parent = add(holder);
    torch.light.aim = -0.4f;
    add(torch);
    float ahead = light_at(5.5f, 0, 0).r;
    require(ahead > 0.5f && light_at(0.5f, 0, 0).r == 0);
    holder.facing = PC_FACING_LEFT;
    set(torch.parent, holder);
    assert_near(light_at(0.5f, 0, 0).r, ahead, 1e-5);
    require(light_at(5.5f, 0, 0).r == 0);
    assert_near(capture(1).shines[0].position.x, 2.6, 1e-5);
}

// Henyey-Greenstein at g = 0.7 gives 1.7 / 0.3^2 straight on, and 0.3 / 1.7^2 straight back.
TEST(a_drop_flares_in_front_of_a_lamp_and_dims_behind_it) {
    add(lamp_at(0, street.desc.ground.eye_height, PC_LAMP_POINT));
    float y = street.desc.ground.eye_height, light = light_at(0, y, 0.2f).r;
    assert_near(scatter_at(0, y, 0.2f) / light, 1.7 / 0.09, 0.01);
    assert_near(scatter_at(0, y, -0.2f) / light, 0.3 / 2.89, 1e-4);
}

TEST(flicker_takes_at_most_its_share_and_each_lamp_has_its_own) {
    pc_element_desc desc = lamp_at(0, 0, PC_LAMP_POINT);
    desc.light.flicker = 0.5f;
    add(desc);
    add(desc);
    float least = 1, most = 0, apart = 0;
    for (int i = 0; i < 600; i++, step(1)) {
        pc_side_moment moment = capture(1);
        float flicker = moment.elements[0].flicker, both = flicker + moment.elements[1].flicker;
        assert_near(moment.shines[0].intensity.r, 5 * flicker, 1e-5);
        assert_near(light_at(0.1f, 0, 0).r, 500 * both, 0.5);
        least = fminf(least, flicker);
        most = fmaxf(most, flicker);
        apart = fmaxf(apart, fabsf(2 * flicker - both));
    }
    require(least >= 0.5f && least < 0.65f && most <= 1 && most > 0.85f && apart > 0.1f);
}

TEST(a_thousand_lamps_all_shine) {
    pc_element_desc desc = lamp_at(0, 0, PC_LAMP_POINT);
    add(desc);
    float one = light_at(1, 0, 0).r;
    for (int i = 1; i < 1000; i++) add(desc);
    assert_near(light_at(1, 0, 0).r / one, 1000, 0.1);
    require(capture(1).shine_count == 1000);
}

int run_light_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(darkness_goes_from_daylight_to_the_ambient_colour),
        STREET_TEST(a_lamp_lights_by_distance_in_three_dimensions_and_fades_smoothly),
        STREET_TEST(a_cone_fades_towards_its_sides),
        STREET_TEST(a_torch_turns_with_its_holder_and_changes_hands),
        STREET_TEST(a_drop_flares_in_front_of_a_lamp_and_dims_behind_it),
        STREET_TEST(flicker_takes_at_most_its_share_and_each_lamp_has_its_own),
        STREET_TEST(a_thousand_lamps_all_shine),
    };
    return cmocka_run_group_tests_name("lights", tests, NULL, NULL);
}
