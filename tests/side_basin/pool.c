#include "pool.h"

#include "device/device.h"

test_pool pool;

int pool_set_up(void **state) {
    (void)state;
    pool.scene = pc_side_defaults();
    pool.scene.camera = (pc_side_camera){{0, 0}, 6, 10.0f / 6};
    pool.scene.ground.present = false;
    pool.water = rectangle(0, 0, 8, 2);
    pool.water.anchor.y = 1;
    pool.water.basin.enabled = true;
    return pc_side_create(pool.engine, &pool.scene, &pool.side, NULL)
                   && pc_element_create(pool.engine, pool.side, &pool.water, &pool.basin, NULL)
               ? 0
               : -1;
}

int pool_tear_down(void **state) {
    (void)state;
    pc_side_destroy(pool.engine, pool.side);
    return 0;
}

pc_element put(pc_element_desc desc) {
    pc_element element;
    assert_ok(pc_element_create(pool.engine, pool.side, &desc, &element, &err));
    return element;
}

void move(pc_element element, float x, float y) {
    pc_element_desc desc;
    assert_ok(pc_element_get(pool.engine, element, &desc, &err));
    desc.position = (pc_vec2){x, y};
    assert_ok(pc_element_set(pool.engine, element, &desc, &err));
}

void apply(void) {
    assert_ok(pc_side_set(pool.engine, pool.side, &pool.scene, &err));
    assert_ok(pc_element_set(pool.engine, pool.basin, &pool.water, &err));
}

void step(void) { assert_ok(pc_side_step(pool.engine, pool.side, &err)); }

void wait_for(double seconds) {
    apply();
    for (long i = lround(seconds / PC_STEP); i > 0; i--) step();
}

void splash(float x, float width, float speed) {
    apply();
    assert_ok(pc_basin_splash(pool.engine, pool.basin, x, width, speed, &err));
}

pc_liquid_surface surface(void) {
    pc_liquid_surface out;
    assert_ok(pc_basin_get_surface(pool.engine, pool.basin, &out, &err));
    return out;
}

float height_at(float x) {
    pc_liquid_surface now = surface();
    return pc_liquid_surface_height(&now, x);
}

float swell(float left, float right) {
    pc_liquid_surface now = surface();
    float most = 0;
    for (uint32_t i = 0; i < now.count; i++) {
        float x = now.left + (now.right - now.left) * ((float)i + 0.5f) / (float)now.count;
        require(isfinite(now.heights[i]));
        if (x > left && x < right) most = fmaxf(most, fabsf(now.heights[i]));
    }
    return most;
}

uint32_t particles(void) {
    uint32_t count;
    assert_ok(pc_side_particle_count(pool.engine, pool.side, &count, &err));
    return count;
}

pc_rgb light_at(float x, float y, float depth) {
    pc_rgb light;
    apply();
    assert_ok(pc_side_light_at(pool.engine, pool.side, (pc_vec2){x, y}, depth, &light, &err));
    return light;
}

static int run_all(void) { return run_surface_tests() + run_swimmer_tests() + run_file_tests() + run_picture_tests(); }

static int run_on(pc_backend backend, bool may_be_missing, int (*run)(void)) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = pool.is_low_range ? pc_backend_with(backend, PC_WITHOUT_HALF_TARGETS) : backend;
    setup.allocator = test_allocator(&pool.heap);
    pc_error err;
    if (!pc_engine_create(&setup, &pool.engine, &err)) {
        print_error("not run: %s\n", err.message);
        return !(may_be_missing && err.code == PC_ERROR_DEVICE);
    }
    print_message("On %s%s\n", pc_engine_device_name(pool.engine), pool.is_low_range ? ", in 8 bits" : "");
    int failures = run();
    pc_engine_destroy(pool.engine);
    return failures + (pool.heap.live_blocks != 0);
}

int main(void) {
    int failures = run_on(pc_backend_cpu(), false, run_all) + run_on(pc_backend_gl(), true, run_picture_tests);
    pool.is_low_range = true;
    failures += run_on(pc_backend_cpu(), false, run_picture_tests) + run_on(pc_backend_gl(), true, run_picture_tests);
    return failures ? 1 : 0;
}
