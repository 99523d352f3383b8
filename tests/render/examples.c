#include "support/check.h"

#include "image/bitmap.h"

#include <spawn.h>
#include <sys/wait.h>

extern char **environ;

static pc_bitmap run_example(const char *program, const char *input) {
    test_path picture = scratch_path("example.png");
    char *arguments[] = {(char *)program, input ? (char *)input : picture.text, input ? picture.text : NULL, NULL};
    pid_t child = 0;
    int status = -1;
    require(posix_spawn(&child, program, NULL, NULL, arguments, environ) == 0 && waitpid(child, &status, 0) == child);
    assert_int_equal(status, 0);

    const pc_allocator allocator = pc_system_allocator();
    uint8_t *data = NULL;
    size_t size = 0;
    pc_bitmap bitmap;
    assert_ok(pc_file_read(&allocator, picture.text, &data, &size, &err));
    assert_ok(pc_bitmap_decode(&allocator, (pc_bytes){data, size}, &bitmap, &err));
    pc_release(&allocator, data);
    return bitmap;
}

static const uint8_t *pixel(const pc_bitmap *bitmap, float u, float v) {
    size_t x = (size_t)(u * (float)bitmap->width), y = (size_t)(v * (float)bitmap->height);
    return (const uint8_t *)bitmap->levels[0] + 4 * (y * bitmap->width + x);
}

TEST(minimal_draws_a_red_ball_lit_from_above) {
    const pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap = run_example(MINIMAL, NULL);
    const uint8_t *upper = pixel(&bitmap, 0.5f, 0.42f), *lower = pixel(&bitmap, 0.5f, 0.85f),
                  *corner = pixel(&bitmap, 0.02f, 0.02f);
    assert_true(upper[0] > 2 * upper[2] && lower[0] > 2 * lower[2]);
    assert_true(upper[0] > lower[0] + 30);
    assert_true(corner[2] > corner[0]);
    pc_bitmap_release(&allocator, &bitmap);
}

TEST(the_still_life_runs_from_shadow_to_highlight) {
    const pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap = run_example(STILL_LIFE, NULL);
    const uint8_t *bytes = bitmap.levels[0];
    size_t count = (size_t)bitmap.width * bitmap.height, quarters[4] = {0};
    for (size_t i = 0; i < count; i++) quarters[bytes[4 * i + 1] / 64]++;
    for (int i = 0; i < 4; i++) assert_true(quarters[i] > count / 500);
    pc_bitmap_release(&allocator, &bitmap);
}

TEST(the_rainy_night_has_warm_lamps_in_a_cool_night_and_in_the_road) {
    const pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap = run_example(RAINY_NIGHT, NULL);
    const uint8_t *sky = pixel(&bitmap, 0.45f, 0.2f), *streak = pixel(&bitmap, 0.785f, 0.9f),
                  *road = pixel(&bitmap, 0.93f, 0.97f);
    assert_true(sky[2] > sky[0] + 30);
    assert_true(streak[0] > streak[2] + 20 && streak[0] > road[0] + 100);
    pc_bitmap_release(&allocator, &bitmap);
}

// The top row that shows any of the red shirt, between two shares of the picture's width.
static uint32_t top_of_shirt(const pc_bitmap *bitmap, float left, float right) {
    const uint8_t *bytes = bitmap->levels[0];
    for (uint32_t y = 0; y < bitmap->height; y++)
        for (uint32_t x = (uint32_t)(left * (float)bitmap->width); x < (uint32_t)(right * (float)bitmap->width); x++) {
            const uint8_t *color = bytes + 4 * ((size_t)y * bitmap->width + x);
            if (color[0] > 140 && color[0] > 3 * color[1]) return y;
        }
    fail_test("there is no shirt");
}

TEST(the_walker_ends_with_a_sleeve_in_the_air) {
    const pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap = run_example(WAVING_WALKER, FIGURE);
    assert_true(top_of_shirt(&bitmap, 0.75f, 1) + 40 < top_of_shirt(&bitmap, 0, 0.4f));
    pc_bitmap_release(&allocator, &bitmap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(minimal_draws_a_red_ball_lit_from_above),
        cmocka_unit_test(the_still_life_runs_from_shadow_to_highlight),
        cmocka_unit_test(the_rainy_night_has_warm_lamps_in_a_cool_night_and_in_the_road),
        cmocka_unit_test(the_walker_ends_with_a_sleeve_in_the_air),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
