#include "support/check.h"

#include "base/arena.h"
#include "base/random.h"

#include <math.h>
#include <string.h>

TEST(an_overflowing_size_is_refused_before_the_allocator_sees_it) {
    test_heap heap = {0};
    pc_allocator allocator = test_allocator(&heap);
    pc_arena arena = {.allocator = &allocator};
    assert_fails(pc_allocate(&allocator, SIZE_MAX / 4 + 2, 4, &err), PC_ERROR_MEMORY, "out of memory");
    assert_fails(pc_arena_allocate(&arena, SIZE_MAX / 4 + 2, 4, &err), PC_ERROR_MEMORY, "out of memory");
    assert_int_equal(heap.requests, 0);
}

TEST(an_array_that_cannot_grow_keeps_its_items) {
    test_heap heap = {.refused_request = 3};
    pc_allocator allocator = test_allocator(&heap);
    PC_ARRAY(int) numbers = {0};
    int pushed = 0;
    while (pc_array_push(&allocator, &numbers, pushed, NULL)) pushed++;
    assert_true(pushed > 0);
    assert_int_equal(numbers.count, pushed);
    for (int i = 0; i < pushed; i++) assert_int_equal(numbers.items[i], i);
    pc_release(&allocator, numbers.items);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(an_arena_repeats_its_work_in_another_order_without_allocating) {
    enum { PIECES = 200 };
    test_heap heap = {0};
    pc_allocator allocator = test_allocator(&heap);
    pc_arena arena = {.allocator = &allocator};
    pc_random random = {1};
    size_t sizes[PIECES];
    uint8_t *pieces[PIECES];
    for (int i = 0; i < PIECES; i++) {
        sizes[i] = 1 + pc_random_below(&random, 20000);
        pieces[i] = pc_arena_allocate(&arena, sizes[i], 1, NULL);
        require(pieces[i] && (uintptr_t)pieces[i] % 16 == 0);
        memset(pieces[i], i, sizes[i]);
    }
    for (int i = 0; i < PIECES; i++) assert_true(pieces[i][0] == i && pieces[i][sizes[i] - 1] == i);
    pc_arena_reset(&arena);
    long settled = heap.requests;
    for (int i = PIECES; i-- > 0;) require(pc_arena_allocate(&arena, sizes[i], 1, NULL));
    pc_arena_reset(&arena);
    assert_int_equal(heap.requests, settled);
    pc_arena_release(&arena);
    assert_int_equal(heap.live_blocks, 0);
}

TEST(a_handle_fails_after_its_slot_is_used_again) {
    pc_allocator allocator = pc_system_allocator();
    pc_pool pool = {.allocator = &allocator, .kind = "lamp", .item_size = sizeof(int)};
    uint32_t slot = 0, old = 0, again = 0, fresh = 0;
    assert_fails(pc_pool_find(&pool, 0, 0, &err), PC_ERROR_HANDLE, "lamp 0 was never created");
    require(pc_pool_add(&pool, &slot, &old, NULL));
    pc_pool_remove(&pool, slot);
    void *item = pc_pool_add(&pool, &again, &fresh, NULL);
    assert_int_equal(again, slot);
    assert_fails(pc_pool_find(&pool, slot, old, &err), PC_ERROR_HANDLE, "lamp 0 was destroyed");
    for (int i = 0; i < 1000; i++) require(pc_pool_add(&pool, &again, &old, NULL));
    assert_ptr_equal(pc_pool_find(&pool, slot, fresh, NULL), item); // Growing moved nothing.
    pc_pool_release(&pool);
}

TEST(a_message_keeps_its_cause_and_loses_control_characters) {
    char long_name[4000];
    memset(long_name, 'x', sizeof long_name - 1);
    long_name[sizeof long_name - 1] = '\0';
    pc_error error;
    pc_error_set(&error, PC_ERROR_FORMAT, "node '%s' is its own parent", "a\x1b[2J\nb");
    pc_error_prefix(&error, "%s", long_name);
    assert_int_equal(error.code, PC_ERROR_FORMAT);
    assert_non_null(strstr(error.message, "xx: node 'a?[2J?b' is its own parent"));
    assert_fails(pc_check_range(NAN, 0, 1, "roughness", &err), PC_ERROR_ARGUMENT, "it must be from 0 to 1");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overflowing_size_is_refused_before_the_allocator_sees_it),
        cmocka_unit_test(an_array_that_cannot_grow_keeps_its_items),
        cmocka_unit_test(an_arena_repeats_its_work_in_another_order_without_allocating),
        cmocka_unit_test(a_handle_fails_after_its_slot_is_used_again),
        cmocka_unit_test(a_message_keeps_its_cause_and_loses_control_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
