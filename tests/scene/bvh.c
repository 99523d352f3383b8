#include "support/check.h"

#include "base/random.h"
#include "geometry/bvh.h"
#include "scene/camera.h"

static pc_bounds box_at(pc_vec3 center, float half) {
    return (pc_bounds){pc_vec3_subtract(center, (pc_vec3){half, half, half}),
                       pc_vec3_add(center, (pc_vec3){half, half, half})};
}

static pc_vec3 random_point(pc_random *random, float reach) {
    float x = pc_random_between(random, -reach, reach), y = pc_random_between(random, -reach, reach);
    return (pc_vec3){x, y, pc_random_between(random, -reach, reach)};
}

// It looks down -Z with a right angle between its sides, and sees from 1 to 50.
static pc_frustum frustum_at(pc_vec3 origin) {
    pc_camera_desc camera = pc_camera_defaults();
    camera.vertical_fov = PC_PI / 2;
    pc_mat4 projection = pc_camera_projection(&camera, 1, 1, 50);
    return pc_frustum_from_matrix(&projection, origin);
}

TEST(a_frustum_has_six_sides) {
    pc_frustum frustum = frustum_at((pc_vec3){100, 0, 0});
    const pc_vec3 inside[] = {{109.9f, 0, -10},  {90.1f, 0, -10}, {100, 9.9f, -10},
                              {100, -9.9f, -10}, {100, 0, -1.1f}, {100, 0, -49.9f}};
    const pc_vec3 outside[] = {{110.1f, 0, -10},   {89.9f, 0, -10}, {100, 10.1f, -10},
                               {100, -10.1f, -10}, {100, 0, -0.9f}, {100, 0, -50.1f}};
    for (int i = 0; i < 6; i++) {
        assert_true(pc_frustum_touches(&frustum, box_at(inside[i], 0.01f)));
        assert_false(pc_frustum_touches(&frustum, box_at(outside[i], 0.01f)));
        assert_true(pc_frustum_touches(&frustum, box_at(outside[i], 0.2f)));
    }
}

typedef struct item {
    pc_bounds bounds;
    uint32_t leaf;
    int found;
} item;

TEST(a_search_agrees_with_testing_every_box_through_any_changes) {
    const pc_allocator allocator = pc_system_allocator();
    pc_random random = {7};
    pc_bvh bvh = {0};
    static item items[300];
    for (int step = 0; step < 6000; step++) {
        item *chosen = &items[pc_random_below(&random, PC_COUNT_OF(items))];
        uint32_t action = pc_random_below(&random, 4);
        pc_vec3 nearby = pc_vec3_add(pc_bounds_center(chosen->bounds), random_point(&random, 1));
        pc_vec3 center = action == 1 ? nearby : random_point(&random, 40);
        chosen->bounds = box_at(center, pc_random_between(&random, 0, 3));
        if (!chosen->leaf) {
            assert_ok(pc_bvh_insert(&allocator, &bvh, chosen->bounds, chosen, &chosen->leaf, &err));
        } else if (action == 0) {
            pc_bvh_remove(&bvh, chosen->leaf);
            chosen->leaf = 0;
        } else {
            pc_bvh_move(&bvh, chosen->leaf, chosen->bounds);
        }
        if (step % 20) continue;
        pc_frustum frustum = frustum_at(random_point(&random, 30));
        for (uint32_t leaf = 0; (leaf = pc_bvh_next(&bvh, &frustum, leaf));) ((item *)pc_bvh_item(&bvh, leaf))->found++;
        for (item *each = items; each < items + PC_COUNT_OF(items); each++) {
            assert_int_equal(each->found, each->leaf && pc_frustum_touches(&frustum, each->bounds));
            each->found = 0;
        }
    }
    assert_true(bvh.nodes.count <= 2 * PC_COUNT_OF(items) + 1); // Removed nodes are used again.
    pc_bvh_release(&allocator, &bvh);
}

// The nodes that a search must look into.
static int count_touched(const pc_bvh *bvh, const pc_frustum *frustum) {
    int count = 0;
    for (size_t i = 1; i < bvh->nodes.count; i++) count += pc_frustum_touches(frustum, bvh->nodes.items[i].bounds);
    return count;
}

TEST(the_tree_stays_shallow_and_tight_whatever_the_order) {
    enum { SIDE = 128, COUNT = SIDE * SIDE, LEVELS = 14 };
    const pc_allocator allocator = pc_system_allocator();
    for (int layout = 0; layout < 3; layout++) { // Row by row, scattered, and all in one place.
        pc_bvh bvh = {0};
        for (uint32_t i = 0, leaf; i < COUNT; i++) {
            uint32_t cell = layout == 0 ? i : layout == 1 ? (uint32_t)(pc_hash(i) % COUNT) : 0, row = cell / SIDE;
            assert_ok(pc_bvh_insert(&allocator, &bvh, box_at((pc_vec3){cell % SIDE, row, 0}, 0.4f), NULL, &leaf, &err));
        }
        assert_in_range(bvh.nodes.items[bvh.root].height, LEVELS, 2 * LEVELS);
        pc_frustum over_a_few = frustum_at((pc_vec3){70, 50, 3}); // It sees about 50 cells.
        assert_in_range(count_touched(&bvh, &over_a_few), 0, 400);
        pc_bvh_release(&allocator, &bvh);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_frustum_has_six_sides),
        cmocka_unit_test(a_search_agrees_with_testing_every_box_through_any_changes),
        cmocka_unit_test(the_tree_stays_shallow_and_tight_whatever_the_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
