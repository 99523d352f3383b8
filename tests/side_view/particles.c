// Particles: how they fly, how the pool is kept, and how they look.
#include "street.h"

// One that stays where it is put, with nothing random about it.
static pc_spray still_disc(float size) {
    pc_spray spray = pc_spray_defaults();
    spray.speed = spray.spread = spray.variety = spray.gravity = 0;
    spray.life = 10;
    spray.size = spray.end_size = size;
    spray.end_color = spray.color;
    return spray;
}

static void spray_at(pc_spray spray, float x, float y, uint32_t count) {
    run_for(0);
    assert_ok(pc_side_spray(street.engine, street.side, &spray, (pc_vec2){x, y}, 0, count, &err));
}

static uint32_t alive(void) {
    uint32_t count;
    assert_ok(pc_side_particle_count(street.engine, street.side, &count, &err));
    return count;
}

static pc_vec2 centre_of_light(void) {
    double x = 0, y = 0, sum = 0;
    show();
    for (int row = 0; row < STREET_HEIGHT; row++)
        for (int column = 0; column < STREET_WIDTH; column++) {
            float weight = street.pixels[row][column].r;
            x += weight * pixel_centre(column, row).x, y += weight * pixel_centre(column, row).y, sum += weight;
        }
    require(sum > 0);
    return (pc_vec2){(float)(x / sum), (float)(y / sum)};
}

TEST(a_particle_flies_on_a_parabola_and_is_drawn_between_steps) {
    pc_spray spray = still_disc(0.5f);
    spray.aim = atan2f(8, 6);
    spray.speed = 10;
    spray.gravity = 1;
    spray_at(spray, -4, 1, 1);
    run_for(1);
    assert_near(centre_of_light().x, 2, 0.01);
    assert_near(centre_of_light().y, 1 + 8 - 9.81 / 2, 0.01);
    street.view.blend = 0.5f;
    assert_near(centre_of_light().x, 2 - 6 * PC_STEP / 2, 0.01);
}

TEST(drag_stops_a_particle_after_its_speed_over_the_drag) {
    pc_spray spray = still_disc(0.5f);
    spray.aim = 0;
    spray.speed = 12;
    spray.drag = 4;
    spray_at(spray, 0, 2, 1);
    run_for(3);
    assert_near(centre_of_light().x, 3, 0.02);
}

TEST(a_disc_covers_its_area_even_when_smaller_than_a_pixel) {
    const float quarter_pi = 0.785398f;
    spray_at(still_disc(2), -4, 3, 1);
    spray_at(still_disc(0.03f), 4, 3, 1);
    show();
    assert_near(red_within(-8, 0, 0, 8), 4 * quarter_pi, 0.03);
    assert_near(red_within(0, 0, 8, 8) / (0.03f * 0.03f * quarter_pi), 1, 0.2);
}

TEST(a_bubble_is_a_rim_and_a_puff_thins_outwards) {
    pc_spray spray = still_disc(2);
    spray.shape = PC_PARTICLE_BUBBLE;
    spray_at(spray, -4, 3, 1);
    spray.shape = PC_PARTICLE_PUFF;
    spray_at(spray, 4, 3, 1);
    show();
    assert_true(red(-4, 3) < 0.2f && red(-3.1f, 3) > 0.6f);
    assert_true(red(4, 3) > 0.95f && red(4.9f, 3) < 0.1f);
}

TEST(particles_take_the_light_at_their_place_unless_they_shine) {
    fall_dark();
    add(lamp(-4, 5, 0, 2));
    pc_spray spark = still_disc(1);
    spark.emission = 3;
    spray_at(still_disc(1), -4, 3, 1);
    spray_at(spark, 6, 3, 2);
    show();
    pc_rgb light;
    assert_ok(pc_side_light_at(street.engine, street.side, (pc_vec2){-4, 3}, 0, &light, &err));
    assert_true(light.r > 0.3f);
    assert_near(red(-4, 3), light.r, 0.005);
    assert_near(red(6, 3), 6, 0.01);
}

TEST(all_particles_are_one_draw_that_nearer_things_hide_and_water_shows) {
    street.scene.ground.present = false;
    pc_spray spray = still_disc(0.2f);
    spray.area = (pc_vec2){10, 2};
    for (spray.shape = PC_PARTICLE_DISC; spray.shape <= PC_PARTICLE_BUBBLE; spray.shape++) spray_at(spray, 0, 2, 300);
    show();
    assert_int_equal(passes("world").draws, 1);
    pc_element_desc screen = block(-4, 0, 8, 8);
    screen.color = (pc_rgba){0, 0, 0, 1};
    screen.depth = 0.001f;
    add(screen);
    street.scene.ground.present = true;
    add(flood());
    show();
    assert_near(red_within(-7, 0.5f, -1, 4), 0, 1e-6);
    assert_true(red_within(1, 0.5f, 7, 4) > 1 && red_within(1, -3, 7, -0.5f) > 1);
}

TEST(a_full_pool_gives_up_its_oldest_and_allocates_nothing) {
    street.scene.particles = 10;
    spray_at(still_disc(1), -4, 3, 6);
    long requests = street.heap.requests;
    spray_at(still_disc(1), 0, 3, 4);
    spray_at(still_disc(1), 4, 3, 6);
    run_for(1);
    assert_int_equal(street.heap.requests, requests);
    assert_int_equal(alive(), 10);
    show();
    assert_true(red(-4, 3) == 0 && red(0, 3) > 0.9f && red(4, 3) > 0.9f);
    street.scene.particles = 6;
    run_for(PC_STEP);
    show();
    assert_true(red(0, 3) == 0 && red(4, 3) > 0.9f);
    street.scene.particles = 0;
    spray_at(still_disc(1), 0, 3, UINT32_MAX);
    assert_int_equal(alive(), 0);
}

TEST(an_emitter_keeps_its_rate_and_turns_with_its_element) {
    pc_element_desc nozzle = pc_element_defaults();
    nozzle.position.y = 3;
    nozzle.emitter = (pc_emitter){true, 7, still_disc(0.1f)};
    nozzle.emitter.spray.aim = 0;
    nozzle.emitter.spray.speed = 1;
    nozzle.emitter.spray.life = 4;
    pc_element element = add(nozzle);
    assert_ok(pc_element_set_facing(street.engine, element, PC_FACING_LEFT, &err));
    run_for(6);
    assert_near(alive(), 28, 1);
    assert_near(centre_of_light().x, -2, 0.15);
    assert_ok(pc_element_set_visible(street.engine, element, false, &err));
    run_for(4.1);
    assert_int_equal(alive(), 0);
}

TEST(droplets_end_in_a_liquid_and_bubbles_at_its_surface) {
    pc_element_desc pool = block(0, 0, 8, 2);
    pool.basin.enabled = true;
    add(pool);
    pc_spray droplet = still_disc(0.1f), bubble = droplet;
    droplet.medium = PC_MEDIUM_AIR;
    droplet.gravity = 1;
    bubble.medium = PC_MEDIUM_LIQUID;
    bubble.speed = 1;
    spray_at(droplet, 0, 2 + 9.81f / 8, 5); // Half a second up.
    spray_at(bubble, 0, 1, 3);
    run_for(0.45);
    assert_int_equal(alive(), 8);
    run_for(0.5);
    assert_int_equal(alive(), 3);
    run_for(0.1);
    assert_int_equal(alive(), 0);
}

TEST(a_bad_spray_is_refused) {
    pc_spray spray = pc_spray_defaults();
    assert_fails(pc_side_spray(street.engine, street.side, &spray, (pc_vec2){NAN, 0}, 0, 1, &err), PC_ERROR_ARGUMENT,
                 "not finite");
    spray.life = -1;
    assert_fails(pc_side_spray(street.engine, street.side, &spray, (pc_vec2){0, 0}, 0, 1, &err), PC_ERROR_ARGUMENT,
                 "spray life is -1");
    assert_fails(pc_side_spray(street.engine, street.side, &(pc_spray){.life = 1}, (pc_vec2){0, 0}, 0, 1, &err),
                 PC_ERROR_ARGUMENT, "pc_spray_defaults()");
}

int run_particle_tests(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_particle_flies_on_a_parabola_and_is_drawn_between_steps),
        STREET_TEST(drag_stops_a_particle_after_its_speed_over_the_drag),
        STREET_TEST(a_disc_covers_its_area_even_when_smaller_than_a_pixel),
        STREET_TEST(a_bubble_is_a_rim_and_a_puff_thins_outwards),
        STREET_TEST(particles_take_the_light_at_their_place_unless_they_shine),
        STREET_TEST(all_particles_are_one_draw_that_nearer_things_hide_and_water_shows),
        STREET_TEST(a_full_pool_gives_up_its_oldest_and_allocates_nothing),
        STREET_TEST(an_emitter_keeps_its_rate_and_turns_with_its_element),
        STREET_TEST(droplets_end_in_a_liquid_and_bubbles_at_its_surface),
        STREET_TEST(a_bad_spray_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
