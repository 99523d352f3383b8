#include "support/stage.h"

#include "device/device.h"

#include <math.h>
#include <stdio.h>

test_stage stage;

void note_warning(void *user, const char *message) {
    (void)user;
    stage.warning_count++;
    snprintf(stage.last_warning, sizeof stage.last_warning, "%s", message);
}

// What on_device_with() has put aside, while it runs.
static struct {
    pc_engine *engine;
    pc_scene scene;
    pc_texture target;
    pc_view_desc view;
} usual;

static void return_to_usual_device(void) {
    if (!usual.engine) return;
    pc_engine_destroy(stage.engine);
    stage.engine = usual.engine, stage.scene = usual.scene, stage.target = usual.target, stage.view = usual.view;
    usual.engine = NULL;
}

void on_device_with(uint32_t options, void (*check)(void)) {
    pc_engine_desc desc = pc_engine_defaults();
    desc.backend = pc_backend_with(stage.backend, options);
    desc.threads = 1;
    desc.warnings.warn = note_warning;
    pc_engine *other;
    assert_ok(pc_engine_create(&desc, &other, &err));
    usual.engine = stage.engine, usual.scene = stage.scene, usual.target = stage.target, usual.view = stage.view;
    stage.engine = other;
    stage_set_up(NULL);
    check();
    return_to_usual_device();
}

int stage_set_up(void **state) {
    (void)state;
    assert_ok(pc_scene_create(stage.engine, &stage.scene, &err));
    stage.target = (pc_texture){0};
    if (pc_device_capabilities(stage.engine->device)->half_targets)
        assert_ok(pc_texture_create_target(stage.engine, STAGE_SIDE, STAGE_SIDE, PC_PIXEL_FLOAT, &stage.target, &err));
    stage.warning_count = 0;
    pc_view_desc *view = &stage.view;
    *view = pc_view_defaults();
    view->width = view->height = STAGE_SIDE;
    view->viewpoint = PC_VIEWPOINT_LOOK_AT;
    view->position = (pc_vec3){0, 0, 5};
    view->camera.projection = PC_PROJECTION_ORTHOGRAPHIC;
    view->environment_intensity = 0;
    view->background = PC_BACKGROUND_TRANSPARENT;
    view->tonemap = PC_TONEMAP_NONE;
    view->antialias = false;
    view->bloom = 0;
    return 0;
}

int stage_tear_down(void **state) {
    (void)state;
    return_to_usual_device(); // In case a check failed on another.
    pc_scene_destroy(stage.engine, stage.scene);
    pc_texture_destroy(stage.engine, stage.target);
    pc_environment_destroy(stage.engine, stage.view.environment);
    return 0;
}

static int run_on(const char *name, pc_backend backend, bool may_be_missing, const struct CMUnitTest *tests,
                  size_t count) {
    pc_engine_desc desc = pc_engine_defaults();
    desc.backend = stage.backend = backend;
    desc.threads = 2;
    desc.allocator = test_allocator(&stage.heap);
    desc.warnings.warn = note_warning;
    pc_error err;
    if (!pc_engine_create(&desc, &stage.engine, &err)) {
        fprintf(stderr, "not run on %s: %s\n", name, err.message);
        return !(may_be_missing && err.code == PC_ERROR_DEVICE);
    }
    printf("On %s\n", pc_engine_device_name(stage.engine));
    int failures = _cmocka_run_group_tests(name, tests, count, NULL, NULL);
    pc_engine_destroy(stage.engine);
    if (stage.heap.live_blocks) fprintf(stderr, "%ld blocks leaked on %s\n", (long)stage.heap.live_blocks, name);
    return failures || stage.heap.live_blocks;
}

int run_on_stage_count(const struct CMUnitTest *tests, size_t count) {
    int failed = run_on("cpu", pc_backend_cpu(), false, tests, count);
    return run_on("gl", pc_backend_gl(), true, tests, count) || failed;
}

pc_material_desc unlit(float r, float g, float b) {
    pc_material_desc desc = pc_material_defaults();
    desc.lighting = PC_LIGHTING_UNLIT;
    desc.base_color = (pc_rgb){r, g, b};
    return desc;
}

pc_material_desc physical(float grey, float metallic, float roughness) {
    pc_material_desc desc = pc_material_defaults();
    desc.base_color = (pc_rgb){grey, grey, grey};
    desc.metallic = metallic;
    desc.roughness = roughness;
    return desc;
}

pc_material make_material(pc_material_desc desc) {
    pc_material material;
    assert_ok(pc_material_create(stage.engine, &desc, &material, &err));
    return material;
}

pc_texture stage_texture(uint32_t width, uint32_t height, pc_pixel_format format, const void *data) {
    pc_texture_desc desc = pc_texture_defaults();
    desc.pixels = (pc_pixels){width, height, format, data};
    pc_texture texture;
    assert_ok(pc_texture_create(stage.engine, &desc, &texture, &err));
    return texture;
}

pc_texture one_texel(float r, float g, float b, float a) {
    return stage_texture(1, 1, PC_PIXEL_FLOAT, &(pc_rgba){r, g, b, a});
}

pc_mesh_desc square_desc(void) {
    static const pc_vec3 positions[] = {{-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0}};
    static const pc_vec3 normals[] = {{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {0, 0, 1}};
    static const pc_vec2 uvs[] = {{0, 1}, {1, 1}, {1, 0}, {0, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    return (pc_mesh_desc){.stamp = PC_STAMP,
                          .vertex_count = 4,
                          .positions = positions,
                          .normals = normals,
                          .uvs = {uvs},
                          .index_count = 6,
                          .indices = indices};
}

pc_mesh shape_mesh(pc_shape shape) {
    pc_mesh mesh;
    assert_ok(pc_mesh_from_shape(stage.engine, &shape, &mesh, &err));
    return mesh;
}

pc_node add_node(pc_node_desc desc) {
    pc_node node;
    assert_ok(pc_node_create(stage.engine, stage.scene, &desc, &node, &err));
    return node;
}

pc_node add_mesh(pc_mesh_desc mesh, pc_material_desc material) {
    pc_node_desc desc = pc_node_defaults();
    assert_ok(pc_mesh_create(stage.engine, &mesh, &desc.mesh, &err));
    desc.material = make_material(material);
    return add_node(desc);
}

pc_node add_square(pc_material_desc material) { return add_mesh(square_desc(), material); }

pc_node add_shape(pc_shape shape, pc_material_desc material) {
    pc_node_desc desc = pc_node_defaults();
    desc.mesh = shape_mesh(shape);
    desc.material = make_material(material);
    return add_node(desc);
}

pc_light_desc sunlight(float lux) {
    pc_light_desc light = pc_light_defaults();
    light.kind = PC_LIGHT_DIRECTIONAL;
    light.intensity = lux;
    return light;
}

pc_node add_light(pc_light_desc light, pc_vec3 position, pc_vec3 direction) {
    pc_node_desc desc = pc_node_defaults();
    desc.transform.translation = position;
    desc.transform.rotation = pc_quat_look(direction, (pc_vec3){0, 1, 0});
    pc_node node = add_node(desc);
    assert_ok(pc_node_set_light(stage.engine, node, &light, &err));
    return node;
}

void place(pc_node node, pc_vec3 translation, pc_vec3 scale) {
    assert_ok(pc_node_set_transform(stage.engine, node, (pc_transform){translation, {0, 0, 0, 1}, scale}, &err));
}

pc_mat4 matrix_of(pc_vec3 translation, pc_vec3 scale) {
    return pc_transform_matrix((pc_transform){translation, {0, 0, 0, 1}, scale});
}

pc_node_info describe(pc_node node) {
    pc_node_info info;
    assert_ok(pc_node_describe(stage.engine, node, &info, &err));
    return info;
}

pc_part part_of(pc_node node) { return describe(node).parts[0]; }

pc_bounds scene_bounds(void) {
    pc_bounds bounds;
    assert_ok(pc_scene_bounds(stage.engine, stage.scene, &bounds, &err));
    return bounds;
}

void light_with(pc_rgb (*radiance)(pc_vec3 direction)) {
    enum { WIDTH = 64, HEIGHT = 32 };
    static pc_rgba texels[HEIGHT][WIDTH];
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            double turn = 2 * M_PI * ((x + 0.5) / WIDTH - 0.5), dip = M_PI * (y + 0.5) / HEIGHT;
            pc_rgb light = radiance((pc_vec3){cos(turn) * sin(dip), cos(dip), sin(turn) * sin(dip)});
            texels[y][x] = (pc_rgba){light.r, light.g, light.b, 1};
        }
    const pc_pixels panorama = {WIDTH, HEIGHT, PC_PIXEL_FLOAT, texels};
    pc_environment_destroy(stage.engine, stage.view.environment);
    assert_ok(pc_environment_create(stage.engine, &panorama, &stage.view.environment, &err));
    stage.view.environment_intensity = 1;
}

pc_rgb even_white(pc_vec3 direction) {
    (void)direction;
    return (pc_rgb){1, 1, 1};
}

void read_target(pc_texture target) {
    assert_ok(pc_texture_read(stage.engine, target, stage.pixels, sizeof stage.pixels, &err));
}

void draw(void) {
    assert_ok(pc_scene_draw(stage.engine, stage.scene, &stage.view, stage.target, &err));
    read_target(stage.target);
}

pc_rgba pixel_at(float x, float y) {
    return stage.pixels[(int)((1 - y) * STAGE_MIDDLE)][(int)((1 + x) * STAGE_MIDDLE)];
}

int count_covered(void) {
    draw();
    int count = 0;
    for (int i = 0; i < STAGE_SIDE * STAGE_SIDE; i++) count += stage.pixels[i / STAGE_SIDE][i % STAGE_SIDE].a > 0;
    return count;
}

uint32_t count_passes(const char *name) { return sum_passes(stage.engine, name).count; }

const uint8_t *render_still(void) {
    pc_image image;
    pc_pixels pixels;
    assert_ok(pc_scene_render(stage.engine, stage.scene, &stage.view, &image, &err));
    assert_ok(pc_image_pixels(stage.engine, image, &pixels, &err));
    return pixels.data;
}

void check_rgba(pc_rgba actual, pc_rgba expected, float tolerance, const char *file, int line) {
    if (fabsf(actual.r - expected.r) <= tolerance && fabsf(actual.g - expected.g) <= tolerance
        && fabsf(actual.b - expected.b) <= tolerance && fabsf(actual.a - expected.a) <= tolerance)
        return;
    fail_test_at(file, line, "the colour is %g, %g, %g, %g, and not within %g of %g, %g, %g, %g", actual.r, actual.g,
                 actual.b, actual.a, tolerance, expected.r, expected.g, expected.b, expected.a);
}
