// A device for each test, and short ways to draw on it and look at the result. Everything made here lasts until the
// test ends, and a call that fails ends the test.
#pragma once

#include "support/check.h"

#include "base/random.h"
#include "base/scalar.h"
#include "device/device.h"
#include "paint_shader.h"

#include <string.h>

enum { SKIPPED = 77 };

extern pc_backend tested_backend;
extern pc_device *device;
extern test_heap heap;
extern const pc_context *context;

// False where EGL or its drivers are absent, which is the only excuse for not testing the gl back end.
bool gl_is_present(void);

void open_device(pc_backend backend, uint32_t threads);
void close_device(void); // Fails the test if any memory is left.
void reopen_device_with(uint32_t options);
int set_up_device(void **state);
int tear_down_device(void **state);
#define DEVICE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up_device, tear_down_device)

// The parts of the conformance suite. Each returns its count of failures.
int run_raster_tests(void);
int run_vertex_tests(void);
int run_depth_stencil_tests(void);
int run_target_tests(void);
int run_sampling_tests(void);
int run_cube_and_shadow_tests(void);
int run_language_tests(void);
int run_validation_tests(void);
int run_lifetime_tests(void);

// ---- Resources

void *scratch(size_t count, size_t size); // Zeroed.
pc_device_texture *make_texture(pc_device_texture_desc desc);
pc_device_texture *make_target(pc_format format, uint32_t width, uint32_t height);
pc_device_buffer *make_vertices(const void *data, size_t size);
pc_device_buffer *make_indices(const void *data, size_t size);
pc_device_pipeline *make_pipeline(pc_pipeline_desc desc);

// ---- Drawing with place.vert

typedef struct vertex {
    pc_vec4 position, color;
} vertex;

// What paint.frag shows.
typedef enum paint { COLOR, FLAT_COLOR, FRAG_COORD, FACING, POINT_COORD, DERIVATIVES } paint;

#define BLACK ((pc_vec4){0, 0, 0, 0})
#define WHITE ((pc_vec4){1, 1, 1, 1})
#define RED ((pc_vec4){1, 0, 0, 1})
#define GREEN ((pc_vec4){0, 1, 0, 1})
#define BLUE ((pc_vec4){0, 0, 1, 1})
#define ADDITIVE \
    ((pc_blend_state){true, {PC_FACTOR_ONE, PC_FACTOR_ONE, PC_BLEND_ADD}, {PC_FACTOR_ONE, PC_FACTOR_ONE, PC_BLEND_ADD}})

// A pipeline with no tests or blending that reads `vertex` from buffer 0.
pc_pipeline_desc desc_for(const pc_shader *shader);
pc_pipeline_desc painting(paint shown);

void begin_pass(pc_device_pass pass);
// Clears colour to zero and depth to 1. Either may be NULL.
void begin_cleared(pc_device_texture *color, pc_device_texture *depth);
void end_pass(void);

// These two are for an open pass. They return the draw for the caller to adjust and pass on.
pc_draw mesh_draw(pc_device_pipeline *pipeline, pc_device_buffer *vertices, uint32_t count);
// A rectangle of whole pixels, wound counter-clockwise, at a depth from 0 to 1.
pc_draw rect_draw(pc_device_pipeline *pipeline, pc_rect rect, float depth, pc_vec4 color);
void issue(pc_draw draw);
void draw_rect(pc_device_pipeline *pipeline, pc_rect rect, float depth, pc_vec4 color);

// ---- Looking

typedef struct picture {
    int width, height;
    pc_vec4 *pixels;
} picture;

void *read_bytes(pc_surface surface);
pc_vec4 decode_texel(pc_format format, const void *texel); // As a shader would read it.
picture read_surface(pc_surface surface);
picture read_picture(pc_device_texture *texture);
// Draws vertices into a new RGBA32F target.
picture render_mesh(pc_pipeline_desc desc, const vertex *vertices, uint32_t count, int width, int height);

static inline pc_vec4 pixel_at(picture p, int x, int y) { return p.pixels[y * p.width + x]; }
static inline float channel(pc_vec4 v, int index) { return (const float[]){v.x, v.y, v.z, v.w}[index]; }
static inline pc_vec4 grey(float value) { return (pc_vec4){value, value, value, value}; }
static inline bool rect_holds(pc_rect r, int x, int y) {
    return x >= r.x && x < r.x + r.width && y >= r.y && y < r.y + r.height;
}
pc_vec4 random_vec4(pc_random *random, float low, float high);

#define FOR_PIXELS(p, x, y)                   \
    for (int(y) = 0; (y) < (p).height; (y)++) \
        for (int(x) = 0; (x) < (p).width; (x)++)

// Names the case in the messages of the checks that follow.
void note_case(const char *format, ...) PC_PRINTF(1);
#define assert_pixel(p, x, y, expected, tolerance) check_pixel(p, x, y, expected, tolerance, __FILE__, __LINE__)
void check_pixel(picture p, int x, int y, pc_vec4 expected, double tolerance, const char *file, int line);
