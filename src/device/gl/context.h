// The gl back end's state, and what its files offer each other.
#pragma once

#include "base/scalar.h"
#include "device/gl/functions.h"
#include "device/gl/gl.h"
#include "device/gl/host.h"

// Each pipeline state is held in GL's own terms, in the groups that GL sets together. A group that is not enabled
// is left as it was.
// clang-format off
typedef struct pc_gl_blend { GLenum source, target, alpha_source, alpha_target, op, alpha_op; } pc_gl_blend;
typedef struct pc_gl_stencil_face { GLenum compare, fail, depth_fail, pass; } pc_gl_stencil_face;
typedef struct pc_gl_stencil { pc_gl_stencil_face front, back; GLuint read_mask, reference; } pc_gl_stencil;
// clang-format on

typedef struct pc_gl_state {
    bool culls, tests_depth, biases, tests_stencil, blends;
    bool writes_depth;
    uint8_t kept_channels, stencil_write_mask;
    GLenum cull_face, front_face, depth_compare;
    float depth_bias, depth_slope_bias;
    pc_gl_stencil stencil;
    pc_gl_blend blend;
} pc_gl_state;

// `used` says that a pass or a read-back has had the object, so that the GPU may still be busy with it.
typedef struct pc_gl_buffer {
    GLuint name;
    bool used;
} pc_gl_buffer;

typedef struct pc_gl_texture {
    GLuint name;
    GLenum target;
    bool used;
} pc_gl_texture;

// A shader with its constants set, shared by the pipelines that agree on those.
typedef struct pc_gl_program {
    struct pc_gl_program *next;
    const pc_shader *shader;
    uint32_t constants[PC_MAX_CONSTANTS];
    GLuint name;
    uint32_t users;
    uint32_t blocks, samplers; // A bit for each binding that is left after specialisation.
} pc_gl_program;

typedef struct pc_gl_pipeline {
    uint32_t id;
    uint32_t streams; // A bit for each vertex buffer in use.
    pc_gl_program *program;
    pc_gl_state state;
} pc_gl_pipeline;

// Buffers that are filled in turn with data on its way to the GPU.
enum { PC_GL_RING_CHUNKS = 4 };
typedef struct pc_gl_ring {
    struct pc_gl_chunk {
        GLuint name;
        size_t size;
        GLsync last_use;
    } chunks[PC_GL_RING_CHUNKS];
    uint32_t current;
    size_t used;
} pc_gl_ring;

typedef struct pc_gl_span {
    GLuint buffer;
    size_t offset;
} pc_gl_span;

// Vertex arrays and framebuffers, found by what they refer to.
enum { PC_GL_KEY_WORDS = 10 };
typedef struct pc_gl_key {
    uint32_t words[PC_GL_KEY_WORDS];
} pc_gl_key;

typedef struct pc_gl_cached {
    pc_gl_key key;
    GLuint name; // 0 in a free entry.
    uint32_t last_use;
    uint32_t offsets[PC_MAX_VERTEX_BUFFERS]; // Where a vertex array now points in each of its buffers.
} pc_gl_cached;

typedef struct pc_gl_cache {
    pc_gl_cached *entries;
    uint32_t capacity, clock;
    GLuint bound;
    __typeof__(glDeleteFramebuffers) *delete_names;
} pc_gl_cache;

enum {
    PC_GL_MAX_FENCES = 8,
    PC_GL_EDITING_UNIT = PC_MAX_SAMPLERS, // Textures are written through a unit that no shader reads.
    PC_GL_TEXTURE_KINDS = PC_TEXTURE_CUBE + 1,
    PC_GL_BLANK_TYPES = 4, // Float, int, uint and shadow.
    PC_GL_MAX_ANISOTROPY = 16,
    // Two filters, the mip filter, two wrap modes, a comparison or none, and anisotropy.
    PC_GL_SAMPLER_KINDS = 2 * 2 * 3 * 3 * 3 * 9 * PC_GL_MAX_ANISOTROPY,
};

typedef struct pc_gl {
#define X(name) __typeof__(gl##name) *(name);
    PC_GL_FUNCTIONS(X)
    PC_GL_OPTIONAL_FUNCTIONS(X)
    PC_GL_MAPPING_FUNCTIONS(X)
    PC_GL_WEB_FUNCTIONS(X)
#undef X
    const pc_allocator *allocator;
    pc_gl_host *host;
    bool mid_frame;    // Passes have run since the last submit, so the context stays current between calls.
    bool has_turn;     // In a borrowed context: the state is ours, and `now` describes it.
    bool has_fixtures; // The rings and blanks exist.

    // What the context now has, so that only changes reach the driver.
    struct {
        pc_gl_state state;
        bool scissors;
        pc_rect viewport, scissor;
        GLuint program, unit;
        pc_scalar_kind absent_attributes[PC_MAX_ATTRIBUTES]; // Kept for WebGL alone.
        GLuint textures[PC_MAX_SAMPLERS], samplers[PC_MAX_SAMPLERS];
        struct pc_gl_block_binding {
            pc_gl_span span;
            uint32_t size;
        } blocks[PC_MAX_UNIFORM_BLOCKS];
    } now;

    pc_gl_ring uniforms, staging;
    pc_gl_cache vertex_arrays, framebuffers;
    pc_gl_program *programs;
    uint32_t pipelines_made;
    pc_gl_texture blanks[PC_GL_TEXTURE_KINDS][PC_GL_BLANK_TYPES]; // What a NULL binding reads.
    GLuint samplers[PC_GL_SAMPLER_KINDS];                         // Each is made when it is first used.

    struct pc_gl_fence {
        GLsync sync;
        uint64_t point;
    } fences[PC_GL_MAX_FENCES]; // Oldest first.
    uint32_t fence_count;
    uint64_t completed;
} pc_gl;

// ---- context.c

bool pc_gl_create(const pc_context *context, pc_backend backend, void **self, pc_device_caps *caps, pc_error *err);
void pc_gl_destroy(void *self);
// Every use of GL lies between these two. Leaving returns `result`.
bool pc_gl_enter(pc_gl *gl, pc_error *err);
bool pc_gl_leave(pc_gl *gl, bool result);
// Asks GL for errors, which waits for the driver's thread: not for the steady path. `doing` is "creating a buffer".
bool pc_gl_check(pc_gl *gl, const char *doing, pc_error *err);

// ---- capabilities.c. `options` are those of gl.h.

bool pc_gl_has_extension(pc_gl *gl, uint32_t options, const char *name);
void pc_gl_describe(pc_gl *gl, uint32_t options, pc_device_caps *caps);

// ---- borrowed.c

// Resets whatever the user may have changed that would change our drawing.
void pc_gl_take_over(pc_gl *gl);
// Undoes whatever we have changed that would surprise the user.
void pc_gl_hand_back(pc_gl *gl);

// ---- progress.c

void pc_gl_submit(void *self, uint64_t point);
uint64_t pc_gl_completed(void *self);
bool pc_gl_finish(void *self, pc_error *err);
// Replaces `*fence`, which may be NULL, with one after the work so far.
void pc_gl_place_fence(pc_gl *gl, GLsync *fence);
bool pc_gl_has_passed(pc_gl *gl, GLsync fence);

// ---- ring.c

void pc_gl_ring_start(pc_gl *gl, pc_gl_ring *ring);
// Copies data to where the GPU can read it, without waiting. The offset is a multiple of PC_UNIFORM_ALIGNMENT.
bool pc_gl_ring_write(pc_gl *gl, pc_gl_ring *ring, const void *data, size_t size, pc_gl_span *out, pc_error *err);

// ---- cache.c

bool pc_gl_cache_start(pc_gl *gl, pc_gl_cache *cache, uint32_t capacity, pc_error *err);
// The entry for a key. If its name is 0, the caller makes the object.
pc_gl_cached *pc_gl_cache_find(pc_gl_cache *cache, const pc_gl_key *key);
void pc_gl_cache_drop(pc_gl_cache *cache, pc_gl_cached *entry);
// Deletes each object whose key has `value` in one of `count` words, from word `first` on.
void pc_gl_cache_forget(pc_gl_cache *cache, uint32_t first, uint32_t count, uint32_t value);

// ---- buffer.c and vertices.c

bool pc_gl_create_buffer(void *self, pc_device_buffer *buffer, pc_error *err);
bool pc_gl_write_buffer(void *self, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                        pc_error *err);
void pc_gl_destroy_buffer(void *self, pc_device_buffer *buffer);

void pc_gl_bind_vertices(pc_gl *gl, const pc_draw *draw);
void pc_gl_forget_buffer(pc_gl *gl, const pc_gl_buffer *buffer);
void pc_gl_forget_layout(pc_gl *gl, const pc_gl_pipeline *pipeline);

// ---- texture.c, sampler.c and targets.c

typedef struct pc_gl_format {
    GLenum internal, layout, type;
} pc_gl_format;
pc_gl_format pc_gl_format_of(pc_format format);
// The target for one image of a 2D texture or a cube.
GLenum pc_gl_image_target(GLenum target, uint32_t layer);

void pc_gl_select_unit(pc_gl *gl, GLuint unit);
// Into the texture that is bound for editing. (blocks.c)
bool pc_gl_write_blocks(pc_gl *gl, pc_surface surface, pc_rect whole, const void *data, pc_error *err);
void pc_gl_create_blanks(pc_gl *gl);
bool pc_gl_create_texture(void *self, pc_device_texture *texture, pc_error *err);
bool pc_gl_write_texture(void *self, pc_surface surface, pc_rect rect, const void *data, pc_error *err);
void pc_gl_destroy_texture(void *self, pc_device_texture *texture);

pc_gl_texture *pc_gl_blank_for(pc_gl *gl, const pc_shader_sampler *sampler);
void pc_gl_bind_texture(pc_gl *gl, GLuint unit, const pc_shader_sampler *sampler, const pc_texture_binding *binding);

// Binds a framebuffer with the surfaces of a pass, for drawing and for reading the first.
bool pc_gl_bind_targets(pc_gl *gl, const pc_device_pass *pass, pc_error *err);
void pc_gl_forget_target(pc_gl *gl, const pc_gl_texture *texture);
GLenum pc_gl_depth_attachment(pc_surface surface);

// ---- program.c and state.c

bool pc_gl_create_pipeline(void *self, pc_device_pipeline *pipeline, pc_error *err);
void pc_gl_destroy_pipeline(void *self, pc_device_pipeline *pipeline);
void pc_gl_use_program(pc_gl *gl, GLuint name);

GLenum pc_gl_comparison(pc_compare compare);
pc_gl_state pc_gl_translate_state(const pc_pipeline_desc *desc);
// Puts a new context into the state that the device's conventions ask for, and notes it.
void pc_gl_reset_state(pc_gl *gl);
void pc_gl_set_state(pc_gl *gl, const pc_gl_state *state, uint8_t stencil_reference);
void pc_gl_set_write_masks(pc_gl *gl, uint8_t kept_channels, bool writes_depth, uint8_t stencil_write_mask);
void pc_gl_set_viewport(pc_gl *gl, pc_rect viewport);
void pc_gl_set_scissor(pc_gl *gl, const pc_rect *scissor); // NULL is none.

// ---- pass.c and readback.c

bool pc_gl_run_pass(void *self, const pc_recorded_pass *pass, pc_error *err);
bool pc_gl_draw_outside(void *self, uint32_t framebuffer, const pc_draw *draw, pc_error *err);

bool pc_gl_request_read(void *self, pc_device_readback *readback, pc_surface surface, pc_rect rect, pc_error *err);
bool pc_gl_read_is_ready(void *self, pc_device_readback *readback);
bool pc_gl_collect_read(void *self, pc_device_readback *readback, void *data, size_t size, pc_error *err);
void pc_gl_destroy_readback(void *self, pc_device_readback *readback);
