#include "fixture.h"

#include "base/arena.h"
#include "base/system.h"

#include <stdio.h>
#include <stdlib.h>

pc_backend tested_backend;
pc_device *device;
test_heap heap;
static pc_context own_context;
const pc_context *context = &own_context;

static pc_allocator scratch_allocator;
static pc_arena arena = {.allocator = &scratch_allocator};
static pc_device_buffer *unit_square;
static int pass_width, pass_height;
static char current_case[256];

// Decided without our own back end, so that a fault in it cannot pass for an absence.
bool gl_is_present(void) {
    enum { EGL_EXTENSIONS = 0x3055 };
    void *library = pc_system_open_library("libEGL.so.1");
    if (!library) return false;
    const char *(*query)(void *, int32_t) =
        (const char *(*)(void *, int32_t))pc_system_find_symbol(library, "eglQueryString");
    const char *extensions = query(NULL, EGL_EXTENSIONS);
    return extensions && (strstr(extensions, "_platform_device") || strstr(extensions, "_platform_surfaceless"));
}

void open_device(pc_backend backend, uint32_t threads) {
    heap = (test_heap){0};
    scratch_allocator = pc_system_allocator();
    own_context = (pc_context){.allocator = test_allocator(&heap)};
    assert_ok(pc_workers_create(&own_context.allocator, threads, &own_context.workers, &err));
    assert_ok(pc_device_create(context, backend, &device, &err));
    static const float corners[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    vertex square[6];
    for (int i = 0; i < 6; i++) square[i] = (vertex){{corners[i][0], corners[i][1], 0, 1}, WHITE};
    unit_square = make_vertices(square, sizeof square);
    current_case[0] = '\0';
}

void close_device(void) {
    pc_device_destroy(device);
    device = NULL;
    pc_workers_destroy(own_context.workers);
    own_context.workers = NULL;
    pc_arena_release(&arena);
    assert_int_equal(heap.live_blocks, 0);
}

enum { SUITE_THREADS = 3 };

void reopen_device_with(uint32_t options) {
    close_device();
    open_device(pc_backend_with(tested_backend, options), SUITE_THREADS);
}

int set_up_device(void **state __attribute__((unused))) {
    open_device(tested_backend, SUITE_THREADS);
    return 0;
}

int tear_down_device(void **state __attribute__((unused))) {
    close_device();
    return 0;
}

void *scratch(size_t count, size_t size) {
    void *block = pc_arena_allocate_zeroed(&arena, count, size, NULL);
    require(block);
    return block;
}

pc_device_texture *make_texture(pc_device_texture_desc desc) {
    pc_device_texture *texture = NULL;
    assert_ok(pc_device_create_texture(device, &desc, &texture, &err));
    return texture;
}

pc_device_texture *make_target(pc_format format, uint32_t width, uint32_t height) {
    return make_texture((pc_device_texture_desc){PC_TEXTURE_2D, format, width, height, 1, 1});
}

static pc_device_buffer *make_buffer(pc_buffer_desc desc) {
    pc_device_buffer *buffer = NULL;
    assert_ok(pc_device_create_buffer(device, &desc, &buffer, &err));
    return buffer;
}

pc_device_buffer *make_vertices(const void *data, size_t size) {
    return make_buffer((pc_buffer_desc){.size = size, .data = data});
}

pc_device_buffer *make_indices(const void *data, size_t size) {
    return make_buffer((pc_buffer_desc){.size = size, .indices = true, .data = data});
}

pc_device_pipeline *make_pipeline(pc_pipeline_desc desc) {
    pc_device_pipeline *pipeline = NULL;
    assert_ok(pc_device_create_pipeline(device, &desc, &pipeline, &err));
    return pipeline;
}

pc_pipeline_desc desc_for(const pc_shader *shader) {
    return (pc_pipeline_desc){
        .shader = shader,
        .attributes = {{4, PC_VERTEX_FLOAT, 0, offsetof(vertex, position)},
                       {4, PC_VERTEX_FLOAT, 0, offsetof(vertex, color)}},
        .streams = {{.stride = sizeof(vertex)}},
    };
}

pc_pipeline_desc painting(paint shown) {
    pc_pipeline_desc desc = desc_for(&pc_paint_shader);
    desc.constants[PC_PAINT_CONSTANT_SHOWN] = shown;
    return desc;
}

static void measure(pc_surface surface, int *width, int *height) {
    const pc_device_texture_desc *desc = pc_device_describe_texture(surface.texture);
    *width = (int)pc_max_u32(desc->width >> surface.level, 1);
    *height = (int)pc_max_u32(desc->height >> surface.level, 1);
}

void begin_pass(pc_device_pass pass) {
    measure(pass.color_count ? pass.colors[0].surface : pass.depth.surface, &pass_width, &pass_height);
    pass.name = "test";
    pc_device_begin_pass(device, &pass);
}

void begin_cleared(pc_device_texture *color, pc_device_texture *depth) {
    begin_pass((pc_device_pass){
        .color_count = color ? 1 : 0,
        .colors = {{.surface = {.texture = color}, .load = PC_LOAD_CLEAR}},
        .depth = {.surface = {.texture = depth}, .load = PC_LOAD_CLEAR, .clear_depth = 1},
    });
}

void end_pass(void) { assert_ok(pc_device_end_pass(device, &err)); }

static pc_draw placed_draw(pc_device_pipeline *pipeline, pc_device_buffer *vertices, uint32_t count,
                           pc_place_block place) {
    return (pc_draw){
        .pipeline = pipeline,
        .vertices = {{.buffer = vertices}},
        .count = count,
        .instance_count = 1,
        .uniforms = {pc_device_push_uniforms(device, &place, sizeof place)},
    };
}

pc_draw mesh_draw(pc_device_pipeline *pipeline, pc_device_buffer *vertices, uint32_t count) {
    return placed_draw(pipeline, vertices, count, (pc_place_block){.scale = WHITE, .tint = WHITE, .point_size = 1});
}

pc_draw rect_draw(pc_device_pipeline *pipeline, pc_rect rect, float depth, pc_vec4 color) {
    float across = 2.0f / (float)pass_width, up = 2.0f / (float)pass_height;
    pc_place_block place = {
        .scale = {rect.width * across, rect.height * up, 0, 1},
        .shift = {rect.x * across - 1, rect.y * up - 1, depth * 2 - 1, 0},
        .tint = color,
    };
    return placed_draw(pipeline, unit_square, 6, place);
}

void issue(pc_draw draw) { pc_device_draw(device, &draw); }

void draw_rect(pc_device_pipeline *pipeline, pc_rect rect, float depth, pc_vec4 color) {
    issue(rect_draw(pipeline, rect, depth, color));
}

void *read_bytes(pc_surface surface) {
    int width = 0, height = 0;
    measure(surface, &width, &height);
    size_t size =
        (size_t)width * height * pc_format_describe(pc_device_describe_texture(surface.texture)->format)->texel_size;
    void *bytes = scratch(size, 1);
    pc_device_readback *readback = NULL;
    assert_ok(pc_device_create_readback(device, &readback, &err));
    assert_ok(pc_device_request_read(device, readback, surface, NULL, &err));
    assert_ok(pc_device_collect_read(device, readback, bytes, size, &err));
    pc_device_destroy_readback(device, readback);
    return bytes;
}

static float decode_channel(const pc_format_info *info, const void *texel, uint32_t index) {
    uint32_t size = info->texel_size / info->channels;
    if (size == 1) return (float)((const uint8_t *)texel)[index] / 255;
    if (size == 2) {
        uint16_t bits = ((const uint16_t *)texel)[index];
        return info->scalar == PC_SCALAR_FLOAT ? pc_half_to_float(bits) : (float)bits;
    }
    if (info->scalar == PC_SCALAR_FLOAT) return ((const float *)texel)[index];
    return info->scalar == PC_SCALAR_INT ? (float)((const int32_t *)texel)[index]
                                         : (float)((const uint32_t *)texel)[index];
}

pc_vec4 decode_texel(pc_format format, const void *texel) {
    const pc_format_info *info = pc_format_describe(format);
    float c[4] = {0, 0, 0, 1};
    for (uint32_t i = 0; i < info->channels; i++) c[i] = decode_channel(info, texel, i);
    for (int i = 0; format == PC_FORMAT_SRGB8_A8 && i < 3; i++) // IEC 61966-2-1.
        c[i] = c[i] <= 0.04045f ? c[i] / 12.92f : powf((c[i] + 0.055f) / 1.055f, 2.4f);
    return (pc_vec4){c[0], c[1], c[2], c[3]};
}

picture read_surface(pc_surface surface) {
    pc_format format = pc_device_describe_texture(surface.texture)->format;
    const uint8_t *bytes = read_bytes(surface);
    picture p;
    measure(surface, &p.width, &p.height);
    p.pixels = scratch(p.width * p.height, sizeof *p.pixels);
    for (int i = 0; i < p.width * p.height; i++)
        p.pixels[i] = decode_texel(format, bytes + i * pc_format_describe(format)->texel_size);
    return p;
}

picture read_picture(pc_device_texture *texture) { return read_surface((pc_surface){.texture = texture}); }

picture render_mesh(pc_pipeline_desc desc, const vertex *vertices, uint32_t count, int width, int height) {
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, width, height);
    pc_device_buffer *buffer = make_vertices(vertices, count * sizeof *vertices);
    pc_device_pipeline *pipeline = make_pipeline(desc);
    begin_cleared(target, NULL);
    issue(mesh_draw(pipeline, buffer, count));
    end_pass();
    return read_picture(target);
}

pc_vec4 random_vec4(pc_random *random, float low, float high) {
    float c[4];
    for (int i = 0; i < 4; i++) c[i] = pc_random_between(random, low, high);
    return (pc_vec4){c[0], c[1], c[2], c[3]};
}

void note_case(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(current_case, sizeof current_case, format, arguments);
    va_end(arguments);
}

void check_pixel(picture p, int x, int y, pc_vec4 expected, double tolerance, const char *file, int line) {
    pc_vec4 got = pixel_at(p, x, y);
    for (int i = 0; i < 4; i++)
        if (!(fabs((double)channel(got, i) - channel(expected, i)) <= tolerance))
            fail_test_at(file, line, "%s\npixel %d,%d is (%.9g %.9g %.9g %.9g), not within %g of (%.9g %.9g %.9g %.9g)",
                         current_case, x, y, got.x, got.y, got.z, got.w, tolerance, expected.x, expected.y, expected.z,
                         expected.w);
}
