// An engine, a scene and a view for tests of drawing, on each back end in turn.
#pragma once

#include "support/check.h"
#include "support/passes.h"

#include <petrichor/petrichor.h>

enum { STAGE_SIDE = 32, STAGE_MIDDLE = STAGE_SIDE / 2 };

// Each test starts with an empty scene and no light. The view is parallel, down -Z, and shows x and y from -1 to 1,
// with no tone mapping, bloom, anti-aliasing or background.
typedef struct test_stage {
    pc_backend backend;
    test_heap heap;
    pc_engine *engine;
    pc_scene scene;
    pc_view_desc view;
    pc_texture target; // PC_PIXEL_FLOAT, where the device can draw into that.
    pc_rgba pixels[STAGE_SIDE][STAGE_SIDE];
    int warning_count;
    char last_warning[1024];
} test_stage;
extern test_stage stage;

int stage_set_up(void **state);
int stage_tear_down(void **state);
#define STAGE_TEST(name) cmocka_unit_test_setup_teardown(name, stage_set_up, stage_tear_down)

// Runs `check` on a fresh stage, in an engine of one thread whose device has these pc_device_option bits.
void on_device_with(uint32_t options, void (*check)(void));
// A warning sink that fills in the stage's.
void note_warning(void *user, const char *message);

// Returns an exit status. The gl back end is passed over on a machine that lacks it.
#define run_on_stage(tests) run_on_stage_count(tests, PC_COUNT_OF(tests))
int run_on_stage_count(const struct CMUnitTest *tests, size_t count);

pc_material_desc unlit(float r, float g, float b);
pc_material_desc physical(float grey, float metallic, float roughness);
pc_material make_material(pc_material_desc desc);
pc_texture stage_texture(uint32_t width, uint32_t height, pc_pixel_format format, const void *data);
pc_texture one_texel(float r, float g, float b, float a);
// It faces +Z and reaches 1 each way, with normals, and UVs that show a texture upright.
pc_mesh_desc square_desc(void);
pc_mesh shape_mesh(pc_shape shape);

pc_node add_node(pc_node_desc desc);
pc_node add_mesh(pc_mesh_desc mesh, pc_material_desc material);
pc_node add_square(pc_material_desc material);
pc_node add_shape(pc_shape shape, pc_material_desc material);
pc_light_desc sunlight(float lux);
// It shines along `direction`.
pc_node add_light(pc_light_desc light, pc_vec3 position, pc_vec3 direction);
void place(pc_node node, pc_vec3 translation, pc_vec3 scale);
// What place() would give a node.
pc_mat4 matrix_of(pc_vec3 translation, pc_vec3 scale);
pc_node_info describe(pc_node node);
pc_part part_of(pc_node node); // Its first.
pc_bounds scene_bounds(void);

// Lights the view with a panorama of 64 by 32 whose texels `radiance` gives.
void light_with(pc_rgb (*radiance)(pc_vec3 direction));
pc_rgb even_white(pc_vec3 direction);

// Draws a live frame into `stage.pixels`.
void draw(void);
void read_target(pc_texture target);
// The pixel that shows a point of the default view.
pc_rgba pixel_at(float x, float y);
// Draws, and counts the pixels that are not transparent.
int count_covered(void);
// Of the last frame, named as for sum_passes().
uint32_t count_passes(const char *name);
// The bytes of a still, which last as long as the engine.
const uint8_t *render_still(void);

#define assert_rgba(actual, r, g, b, a, tolerance) \
    check_rgba(actual, (pc_rgba){r, g, b, a}, tolerance, __FILE__, __LINE__)
void check_rgba(pc_rgba actual, pc_rgba expected, float tolerance, const char *file, int line);
