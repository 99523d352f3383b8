#include "street.h"

test_street street;

int street_set_up(void **state __attribute__((unused))) {
    street = (test_street){.desc = pc_side_defaults()};
    pc_engine_desc desc = pc_engine_defaults();
    desc.threads = 1;
    desc.allocator = test_allocator(&street.heap);
    assert_ok(pc_engine_create(&desc, &street.engine, &err));
    assert_ok(pc_side_create(street.engine, &street.desc, &street.side, &err));
    street.arena.allocator = &street.engine->context.allocator;
    return 0;
}

int street_tear_down(void **state __attribute__((unused))) {
    pc_arena_release(&street.arena);
    pc_engine_destroy(street.engine);
    return street.heap.live_blocks != 0;
}

void apply(void) { assert_ok(pc_side_set(street.engine, street.side, &street.desc, &err)); }

void let_it_rain(float rate, float wind) {
    street.desc.weather.rain = rate;
    street.desc.weather.wind = wind;
    street.desc.weather.gusts = 0;
    apply();
}

void step(int count) {
    for (int i = 0; i < count; i++) assert_ok(pc_side_step(street.engine, street.side, &err));
}

pc_side_moment capture(float blend) {
    pc_side_moment moment;
    pc_arena_reset(&street.arena);
    assert_ok(pc_side_capture(street.engine, street.side, blend, &street.arena, &moment, &err));
    return moment;
}

bool is_raindrop(const pc_posed_drop *posed) {
    return posed->drop.velocity.z == 0 && posed->drop.velocity.y == -pc_rain_fall_speed(posed->drop.diameter);
}

pc_element_desc roof(float x, float y, float width) {
    pc_element_desc desc = rectangle(x, y, width, 0.2f);
    desc.catcher.enabled = true;
    desc.catcher.front = 10;
    return desc;
}

pc_element_desc water(pc_element_kind kind, float width, float height, float water_depth) {
    pc_element_desc desc = shape(kind, 0, 0, width, height);
    desc.depth = 0.5f;
    desc.water.enabled = true;
    desc.water.depth = water_depth;
    return desc;
}

pc_element add(pc_element_desc desc) {
    pc_element element;
    assert_ok(pc_element_create(street.engine, street.side, &desc, &element, &err));
    return element;
}

pc_element_desc get(pc_element element) {
    pc_element_desc desc;
    assert_ok(pc_element_get(street.engine, element, &desc, &err));
    return desc;
}

void set(pc_element element, pc_element_desc desc) { assert_ok(pc_element_set(street.engine, element, &desc, &err)); }

pc_element_state state_of(pc_element element) {
    pc_element_state state;
    assert_ok(pc_element_get_state(street.engine, element, &state, &err));
    return state;
}
