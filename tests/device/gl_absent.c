// A machine with no OpenGL driver. The test's environment hides them all from EGL.
#include "fixture.h"

TEST(test_asking_for_gl_is_a_clear_error) {
    pc_context plain = {.allocator = test_allocator(&heap)};
    assert_fails(pc_device_create(&plain, pc_backend_gl(), &device, &err), PC_ERROR_DEVICE,
                 "the gl back end is not available: ");
    assert_null(device);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(test_auto_falls_back_to_the_cpu_with_its_options) {
    open_device(pc_backend_with(pc_backend_auto(), PC_WITHOUT_HALF_TARGETS), 1);
    assert_non_null(strstr(pc_device_capabilities(device)->name, "cpu ("));
    assert_false(pc_device_capabilities(device)->half_targets);
    close_device();
}

int main(void) {
    if (gl_is_present()) return SKIPPED; // This EGL does not find its drivers through libglvnd.
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_asking_for_gl_is_a_clear_error),
        cmocka_unit_test(test_auto_falls_back_to_the_cpu_with_its_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
