// The reader as it is in a build without Draco.
#include "sample.h"

#define PACKED                                                                                                        \
    ONE_PRIMITIVE("'mode':0,'attributes':{'POSITION':0},'extensions':{'KHR_draco_mesh_compression':{'bufferView':0,'" \
                  "attributes':{'POSITION':0}}}")

TEST(test_an_uncompressed_copy_is_used) {
    add_plain_view("DRACO", 5, "");
    add_floats("VEC3", 1, 2, 3);
    assert_vec3(sample_geometry(PACKED)->positions[0], 1, 2, 3);
}

TEST(test_without_one_the_error_names_what_is_missing) {
    add_plain_view("DRACO", 5, "");
    add_accessor("'componentType':5126,'count':1,'type':'VEC3'");
    assert_fails(try_model(write_sample(PACKED).text, &err), PC_ERROR_UNSUPPORTED,
                 "KHR_draco_mesh_compression: this build of Petrichor has no Draco");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_an_uncompressed_copy_is_used),
        cmocka_unit_test(test_without_one_the_error_names_what_is_missing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
