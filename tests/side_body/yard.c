#include "yard.h"

pc_element_desc box(pc_body_kind kind, float x, float y, float width, float height) {
    pc_element_desc desc = rectangle(x, y, width, height);
    desc.body.kind = kind;
    return desc;
}

pc_element add_floor(void) { return add(box(PC_BODY_STATIC, 0, -0.5f, 200, 1)); }

pc_element add_pool(pc_liquid liquid) {
    pc_element_desc desc = rectangle(0, -10, 30, 20);
    desc.basin.enabled = true;
    desc.basin.liquid = liquid;
    return add(desc);
}

pc_body_state body_of(pc_element element) {
    pc_body_state state;
    assert_ok(pc_body_get_state(street.engine, element, &state, &err));
    return state;
}

void set_velocity(pc_element element, float x, float y) {
    assert_ok(pc_body_set_velocity(street.engine, element, (pc_vec2){x, y}, 0, &err));
}

pc_body_hit cast(float from_x, float from_y, float to_x, float to_y) {
    pc_body_hit hit;
    assert_ok(
        pc_side_cast_ray(street.engine, street.side, (pc_vec2){from_x, from_y}, (pc_vec2){to_x, to_y}, 1, &hit, &err));
    return hit;
}

heard listen(pc_element element, int steps) {
    heard all = {0};
    for (int i = 0; i < steps; i++) {
        const pc_side_event *events;
        uint32_t count;
        step(1);
        assert_ok(pc_side_events(street.engine, street.side, &events, &count, &err));
        for (uint32_t k = 0; k < count; k++) {
            if (!pc_element_is(events[k].element, element)) continue;
            if (events[k].kind == PC_SIDE_EVENT_TOUCH && !all.touches++) all.first = events[k];
            all.partings += events[k].kind == PC_SIDE_EVENT_PART;
        }
    }
    return all;
}

int main(void) {
    if (!pc_bodies_available()) return 77;
    return run_motion_tests() + run_shape_tests() + run_change_tests() + run_floating_tests() + run_hardship_tests()
           > 0;
}
