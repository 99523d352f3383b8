#include "street.h"

test_street street;

int street_set_up(void **state) {
    (void)state;
    street.scene = pc_side_defaults();
    street.scene.camera = (pc_side_camera){{0, 2}, 12, (float)STREET_WIDTH / STREET_HEIGHT};
    street.scene.ground.color = (pc_rgb){0, 0, 0};
    street.view = pc_side_view_defaults();
    street.view.tonemap = PC_TONEMAP_NONE;
    street.view.plain = true;
    return pc_side_create(street.engine, &street.scene, &street.side, NULL) ? 0 : -1;
}

int street_tear_down(void **state) {
    (void)state;
    pc_side_destroy(street.engine, street.side);
    return 0;
}

pc_element_desc block(float x, float y, float width, float height) {
    pc_element_desc desc = rectangle(x, y, width, height);
    desc.anchor = (pc_vec2){0.5f, 0};
    return desc;
}

pc_element_desc lamp(float x, float y, float depth, float intensity) {
    pc_element_desc desc = point_lamp(x, y);
    desc.depth = depth;
    desc.light.intensity = intensity;
    desc.light.bulb = false;
    return desc;
}

pc_element_desc flood(void) {
    pc_element_desc desc = block(0, 0, 40, 11);
    desc.anchor.y = 1;
    desc.wetting.wetness = 1;
    desc.wetting.dry_rate = 0;
    desc.water.enabled = true;
    desc.water.reflectivity = 50; // Even head on, water's 2% then makes a whole mirror.
    desc.water.chop = 0;
    return desc;
}

pc_element add(pc_element_desc desc) {
    pc_element element;
    assert_ok(pc_side_set(street.engine, street.side, &street.scene, &err));
    assert_ok(pc_element_create(street.engine, street.side, &desc, &element, &err));
    return element;
}

void change(pc_element element, pc_element_desc desc) {
    assert_ok(pc_element_set(street.engine, element, &desc, &err));
}

pc_texture paint(uint32_t width, uint32_t height, pc_pixel_format format, const void *data) {
    pc_texture_desc desc = pc_texture_defaults();
    desc.pixels = (pc_pixels){width, height, format, data};
    pc_texture texture;
    assert_ok(pc_texture_create(street.engine, &desc, &texture, &err));
    return texture;
}

void fall_dark(void) {
    street.scene.night.ambient = (pc_rgb){0, 0, 0};
    street.scene.night.darkness = 1;
}

void run_for(double seconds) {
    assert_ok(pc_side_set(street.engine, street.side, &street.scene, &err));
    for (long step = lround(seconds / PC_STEP); step > 0; step--)
        assert_ok(pc_side_step(street.engine, street.side, &err));
}

void show(void) {
    run_for(0);
    assert_ok(pc_side_draw(street.engine, street.side, &street.view, street.target, &err));
    assert_ok(pc_texture_read(street.engine, street.target, street.pixels, sizeof street.pixels, &err));
}

pc_vec2 pixel_centre(int column, int row) {
    return (pc_vec2){(column + 0.5f) / PER_METRE - 8, 8 - (row + 0.5f) / PER_METRE};
}

pc_rgba seen(float x, float y) {
    int column = (int)floorf((x + 8) * PER_METRE), row = (int)floorf((8 - y) * PER_METRE);
    require(column >= 0 && column < STREET_WIDTH && row >= 0 && row < STREET_HEIGHT);
    return street.pixels[row][column];
}

float red_on_ground(float x, float depth) {
    pc_vec2 point = pc_ground_project(&street.scene.ground, 0, (pc_vec2){x, 0}, depth);
    return red(point.x, point.y);
}

float red_within(float left, float bottom, float right, float top) {
    double sum = 0;
    for (int i = 0; i < STREET_WIDTH * STREET_HEIGHT; i++) {
        pc_vec2 p = pixel_centre(i % STREET_WIDTH, i / STREET_WIDTH);
        if (p.x > left && p.x < right && p.y > bottom && p.y < top)
            sum += street.pixels[i / STREET_WIDTH][i % STREET_WIDTH].r;
    }
    return (float)sum / (PER_METRE * PER_METRE);
}

float red_in_all(void) { return red_within(-8, -4, 8, 8); }

// One engine serves all the tests of a back end, so that OpenGL compiles each shader once.
static int run_on(pc_backend backend, bool may_be_missing) {
    pc_engine_desc setup = pc_engine_defaults();
    setup.backend = backend;
    setup.allocator = test_allocator(&street.heap);
    pc_error err;
    if (!pc_engine_create(&setup, &street.engine, &err)) {
        print_error("not run: %s\n", err.message);
        return !(may_be_missing && err.code == PC_ERROR_DEVICE);
    }
    print_message("On %s\n", pc_engine_device_name(street.engine));
    int failures =
        !pc_texture_create_target(street.engine, STREET_WIDTH, STREET_HEIGHT, PC_PIXEL_FLOAT, &street.target, NULL);
    failures += run_element_tests() + run_light_tests() + run_shadow_tests() + run_mirror_tests() + run_water_tests()
                + run_rain_tests() + run_particle_tests();
    pc_engine_destroy(street.engine);
    return failures + (street.heap.live_blocks != 0);
}

int main(void) { return run_on(pc_backend_cpu(), false) + run_on(pc_backend_gl(), true) ? 1 : 0; }
