// A library without Box2D. The test is linked with the file that stands in for it, ahead of the library.
#include "side/street.h"

TEST(a_body_is_refused_and_the_rest_works) {
    require(!pc_bodies_available());
    pc_element_desc desc = rectangle(0, 0, 1, 1);
    desc.name = "crate";
    pc_element crate = add(desc);
    desc.body.kind = PC_BODY_DYNAMIC;
    assert_fails(pc_element_set(street.engine, crate, &desc, &err), PC_ERROR_UNSUPPORTED, "built without Box2D");
    step(1);
    pc_body_hit hit;
    assert_ok(pc_side_cast_ray(street.engine, street.side, (pc_vec2){-9, 0}, (pc_vec2){9, 0}, 1, &hit, &err));
    require(!hit.element.generation);
    assert_fails(pc_body_get_state(street.engine, crate, &(pc_body_state){0}, &err), PC_ERROR_ARGUMENT, "no body");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STREET_TEST(a_body_is_refused_and_the_rest_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
