#include "street.h"

static pc_element_desc wettable(float x, float y, float width, float height) {
    pc_element_desc desc = rectangle(x, y, width, height);
    desc.wetting.enabled = true;
    return desc;
}

// Wetness goes by the rate, so these tests need no drops.
static void let_it_soak(float rate, float wind) {
    street.desc.weather.drops = 0;
    let_it_rain(rate, wind);
}

static bool splash(float x, float y, float strength) {
    bool hit = false;
    assert_ok(pc_side_splash(street.engine, street.side, (pc_vec2){x, y}, strength, &hit, &err));
    return hit;
}

TEST(things_start_at_the_level_that_the_weather_keeps) {
    pc_element wall = add(wettable(0, 1, 2, 2)), puddle = add(water(PC_ELEMENT_ELLIPSE, 2, 2, 1));
    pc_element plain = add(pc_element_defaults());
    require(state_of(wall).wetness == 0 && state_of(puddle).wetness == 1);
    let_it_soak(10, 0);
    step(100);
    assert_near(state_of(wall).wetness, 0.1 / 0.15, 1e-5);
    assert_near(state_of(puddle).wetness, 0.1 / 0.102, 1e-5);
    assert_near(capture(1).elements[0].darkening, 0.6, 1e-5);
    require(state_of(plain).wetness == 0 && state_of(plain).darkening == 1);
}

TEST(rain_soaks_a_dry_thing_and_a_move_keeps_its_water) {
    pc_element_desc desc = wettable(0, 1, 2, 2);
    desc.wetting.wetness = 0;
    pc_element crate = add(desc);
    let_it_soak(20, 0);
    step(240);
    desc.position.x = 3;
    set(crate, desc);
    assert_near(state_of(crate).wetness, 0.8 * (1 - exp(-1)), 1e-5);
    desc.wetting.wetness = 0.25f;
    set(crate, desc);
    require(state_of(crate).wetness == 0.25f);
}

TEST(walls_dry_first_then_asphalt_then_puddles) {
    pc_element things[] = {add(wettable(0, 1, 2, 2)), add(water(PC_ELEMENT_RECTANGLE, 9, 9, 0.1f)),
                           add(water(PC_ELEMENT_ELLIPSE, 2, 2, 1))};
    const double rates[] = {0.05, 0.02, 0.002};
    assert_ok(pc_side_set_wetness(street.engine, street.side, 1, &err));
    street.desc.weather.drying = 0;
    apply();
    step(600);
    street.desc.weather.drying = 10;
    apply();
    step(180);
    for (int i = 0; i < 3; i++) assert_near(state_of(things[i]).wetness, exp(-30 * rates[i]), 1e-5);
    require(state_of(things[0]).film == 0 && state_of(things[0]).darkening < 0.8f);
    for (int i = 0; i < 3; i++) {
        require(state_of(things[i]).wetness > 0);
        for (int seconds = 0; state_of(things[i]).wetness > 0; seconds++, step(60)) require(seconds < 3600);
    }
}

TEST(cover_keeps_things_dry_and_the_wind_moves_it) {
    pc_element crate = add(wettable(0, 0.25f, 0.5f, 0.5f)), downwind = add(wettable(3, 0.25f, 0.5f, 0.5f));
    pc_element cover = add(roof(0, 3.25f, 2));
    let_it_soak(10, 0);
    step(60);
    require(state_of(crate).wetness == 0 && state_of(downwind).exposure == 1);
    let_it_soak(10, 5.5f);
    step(120);
    require(state_of(crate).wetness > 0.1f && state_of(downwind).exposure == 0 && state_of(downwind).wetness < 0.63f);
    pc_element_destroy(street.engine, cover);
    require(state_of(downwind).exposure == 1);
}

TEST(a_wall_is_sheltered_by_an_awning_but_not_by_itself_its_sills_or_its_roof) {
    pc_element_desc desc = wettable(0, 3, 5, 6), sill = roof(0, 4, 5), top = roof(0, 6.1f, 6);
    desc.catcher.enabled = true;
    sill.catcher.front = top.catcher.front = 0;
    pc_element wall = add(desc);
    add(sill);
    add(top);
    let_it_soak(10, 2);
    require(state_of(wall).exposure == 1);
    let_it_soak(10, 0);
    add(roof(0, 2, 6));
    assert_near(state_of(wall).exposure, 2 / 3.0, 1e-5);
}

TEST(a_puddles_width_goes_with_the_root_of_its_wetness) {
    pc_element_desc puddle = water(PC_ELEMENT_ELLIPSE, 4, 2, 1);
    puddle.anchor = (pc_vec2){0, 0};
    add(puddle);
    add(water(PC_ELEMENT_RECTANGLE, 4, 2, 0.1f));
    assert_ok(pc_side_set_wetness(street.engine, street.side, 0.25f, &err));
    pc_side_moment moment = capture(1);
    const pc_posed_element *shrunk = &moment.elements[0], *road = &moment.elements[1];
    assert_near(pc_affine_point(&shrunk->transform, shrunk->outline.min).x, 1, 1e-5);
    assert_near(pc_affine_point(&shrunk->transform, shrunk->outline.max).x, 3, 1e-5);
    require(shrunk->flat && shrunk->film == 1 && shrunk->darkening < 1);
    require(road->transform.x.x == 1 && road->film == 0 && road->darkening < 1);
}

TEST(the_game_can_splash_any_point_of_the_water) {
    add(water(PC_ELEMENT_ELLIPSE, 2, 2, 1));
    street.desc.camera.center.x = 3;
    apply();
    pc_vec2 point = pc_ground_project(&street.desc.ground, 3, (pc_vec2){0.5f, 0}, 0.55f);
    require(!splash(point.x + 2, point.y, 1) && !splash(0, 5, 1) && capture(1).ring_count == 0);
    require(splash(point.x, point.y, 1));
    apply();
    pc_side_moment moment = capture(1);
    require(moment.ring_count == 1 && moment.drop_count >= 2 && moment.rings[0].bend > 0.99f);
    assert_near(moment.rings[0].center.x, 0.5, 1e-4);
    assert_near(moment.rings[0].center.z, 0.55 * 9, 1e-4);
    step(41);
    assert_near(capture(1).rings[0].radius, 0.3, 0.01);
    step(2);
    require(capture(1).ring_count == 0);
    assert_fails(pc_side_splash(street.engine, street.side, point, 11, NULL, &err), PC_ERROR_ARGUMENT, "strength");

    street.desc.ground.present = false;
    apply();
    require(splash(0.5f, -0.5f, 1) && capture(1).rings[0].center.y == -0.5f && !capture(1).elements[0].flat);
}

int run_water_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(things_start_at_the_level_that_the_weather_keeps),
        STREET_TEST(rain_soaks_a_dry_thing_and_a_move_keeps_its_water),
        STREET_TEST(walls_dry_first_then_asphalt_then_puddles),
        STREET_TEST(cover_keeps_things_dry_and_the_wind_moves_it),
        STREET_TEST(a_wall_is_sheltered_by_an_awning_but_not_by_itself_its_sills_or_its_roof),
        STREET_TEST(a_puddles_width_goes_with_the_root_of_its_wetness),
        STREET_TEST(the_game_can_splash_any_point_of_the_water),
    };
    return cmocka_run_group_tests_name("water", tests, NULL, NULL);
}
