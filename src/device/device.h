// The device: what WebGL2 can draw, on any back end. It checks every call, records the draws of a pass, and hands
// the finished pass to the back end.
//
// Clip space is OpenGL's, with z from -w to w. Row 0 of a target is at y = -1, is where gl_FragCoord.y is 0.5, is
// at v = 0 when sampled, and comes first in memory. Nothing is flipped anywhere, so a renderer that wants row 0 to
// be the top of its picture negates y in its projection.
#pragma once

#include "base/context.h"
#include "device/shader.h"
#include "image/blocks.h"

#include <petrichor/engine.h>
#include <petrichor/mesh.h>
#include <petrichor/texture.h>

typedef struct pc_device pc_device;
typedef struct pc_device_buffer pc_device_buffer;
typedef struct pc_device_texture pc_device_texture;
typedef struct pc_device_pipeline pc_device_pipeline;
typedef struct pc_device_readback pc_device_readback;

typedef struct pc_device_caps {
    char name[128]; // The back end and what it runs on: "cpu (AVX2, 2 threads)".
    uint32_t max_texture_side, max_array_layers;
    uint32_t max_anisotropy; // 1 where there is none.
    uint32_t block_families; // The pc_block_family bits of the compressed formats that it samples.
    bool half_targets;       // Drawing and blending into 16-bit floats.
    bool float_targets;      // Drawing into 32-bit floats.
    bool float_blending;     // Blending into them.
    bool float_filtering;    // Linear filtering of them.
    bool mip_targets;        // Drawing into a level other than 0.
    bool tent_filter;        // See pc_texture_binding.
    bool can_be_lost;        // The system may take the device away, with all that it holds.
} pc_device_caps;

// Requests to the device itself, whatever its back end. Tests withhold capabilities to see the engine do without.
typedef enum pc_device_option {
    PC_WITHOUT_HALF_TARGETS = 1 << 0,
    PC_WITHOUT_FLOAT_TARGETS = 1 << 1,
    PC_WITHOUT_FLOAT_BLENDING = 1 << 2,
    PC_WITHOUT_FLOAT_FILTERING = 1 << 3,
    PC_WITHOUT_MIP_TARGETS = 1 << 4,
    PC_WITHOUT_ANISOTROPY = 1 << 5,
    PC_WITHOUT_LARGE_TEXTURES = 1 << 6, // Only the least that WebGL2 promises: sides of 2048, and 256 layers.
    PC_KEEP_COPIES = 1 << 7,            // Makes pc_device_rebuild() possible on a device that cannot be lost.
    PC_WITHOUT_BLOCKS = 1 << 8,
} pc_device_option;

// `backend` with some pc_device_option bits added. It can be given to pc_engine_create() like any other.
pc_backend pc_backend_with(pc_backend backend, uint32_t options);

// `context` must outlive the device. Destroying it destroys every resource that is left; NULL is allowed.
bool pc_device_create(const pc_context *context, pc_backend backend, pc_device **out, pc_error *err);
void pc_device_destroy(pc_device *device);
const pc_device_caps *pc_device_capabilities(const pc_device *device);

// Starts the back end afresh after a lost context, and makes every resource again under the pointer that it had.
// What was written comes back, from copies that the device keeps if it can be lost or has PC_KEEP_COPIES. What was
// drawn does not, nor do read-backs under way. After a failure, all work fails until a later try succeeds.
bool pc_device_rebuild(pc_device *device, pc_error *err);
// Counts the rebuilds. Whoever keeps drawn texels notes this number, and draws them again when it has changed.
uint32_t pc_device_epoch(const pc_device *device);

// Resources are made, written, read and destroyed between passes only. A write is seen by later passes and not by
// earlier ones, whatever the device is still busy with. Destroying NULL is allowed.

// ---- Buffers

typedef struct pc_buffer_desc {
    size_t size;
    bool indices;     // It holds indices, and not vertices.
    bool dynamic;     // It will be written often.
    const void *data; // May be NULL, for zeros.
    // It is never written, and the data outlasts it with 16 bytes to spare, so a back end need not copy that.
    bool borrows;
} pc_buffer_desc;

bool pc_device_create_buffer(pc_device *device, const pc_buffer_desc *desc, pc_device_buffer **out, pc_error *err);
bool pc_device_write_buffer(pc_device *device, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                            pc_error *err);
void pc_device_destroy_buffer(pc_device *device, pc_device_buffer *buffer);

// ---- Textures

// Data in these formats is packed, channel after channel and row after row. Missing channels read as 0, 0, 0, 1.
typedef enum pc_format {
    PC_FORMAT_R8,
    PC_FORMAT_RG8,
    PC_FORMAT_RGBA8,
    PC_FORMAT_SRGB8_A8, // Decoded before filtering. It cannot be a target.
    PC_FORMAT_R16F,
    PC_FORMAT_RG16F,
    PC_FORMAT_RGBA16F,
    PC_FORMAT_R32F,
    PC_FORMAT_RGBA32F,
    PC_FORMAT_R16UI, // The integer formats are neither filtered nor blended.
    PC_FORMAT_R32UI,
    PC_FORMAT_R32I,
    PC_FORMAT_RGBA32UI,
    PC_FORMAT_DEPTH,         // The depth formats have at least 24 bits, are filled only by drawing, cannot be read
    PC_FORMAT_DEPTH_STENCIL, // back, and are filtered only by a shadow sampler.
    PC_FORMAT_COUNT
} pc_format;

typedef struct pc_format_info {
    const char *name;
    uint32_t channels, texel_size;
    pc_scalar_kind scalar; // What a shader reads and writes.
    bool depth;
} pc_format_info;

const pc_format_info *pc_format_describe(pc_format format);

typedef struct pc_device_texture_desc {
    pc_texture_kind kind;
    pc_format format;
    uint32_t width, height;
    uint32_t layers; // 1 for 2D. 6 for a cube, in the order +X, -X, +Y, -Y, +Z, -Z.
    uint32_t levels;
} pc_device_texture_desc;

typedef struct pc_rect {
    int32_t x, y, width, height;
} pc_rect;

// One level of one layer or face.
typedef struct pc_surface {
    pc_device_texture *texture;
    uint32_t layer, level;
} pc_surface;

// Texels are undefined until they are written or drawn.
bool pc_device_create_texture(pc_device *device, const pc_device_texture_desc *desc, pc_device_texture **out,
                              pc_error *err);
// The same for a 2D texture of compressed blocks, which must suit the device. The format in `desc` is what they are
// read as: RGBA8, SRGB8_A8 or RGBA16F. Each level is written whole, as blocks, and is never drawn into or read back.
bool pc_device_create_block_texture(pc_device *device, const pc_device_texture_desc *desc, pc_block_format blocks,
                                    pc_device_texture **out, pc_error *err);
// A NULL `rect` is the whole surface.
bool pc_device_write_texture(pc_device *device, pc_surface surface, const pc_rect *rect, const void *data,
                             pc_error *err);
const pc_device_texture_desc *pc_device_describe_texture(const pc_device_texture *texture);
void pc_device_destroy_texture(pc_device *device, pc_device_texture *texture);

// ---- Pipelines

typedef enum pc_vertex_type {
    PC_VERTEX_FLOAT,
    PC_VERTEX_HALF,
    PC_VERTEX_UNORM8,
    PC_VERTEX_SNORM8,
    PC_VERTEX_UNORM16,
    PC_VERTEX_SNORM16,
    PC_VERTEX_UINT8, // The rest are for integer inputs.
    PC_VERTEX_UINT16,
    PC_VERTEX_UINT32,
    PC_VERTEX_INT32,
} pc_vertex_type;

enum { PC_MAX_VERTEX_BUFFERS = 8 };

typedef struct pc_vertex_attribute {
    uint8_t components; // 1 to 4; the rest read as 0, 0, 0, 1. With 0, a float input reads that and needs no buffer.
    uint8_t type;       // A pc_vertex_type.
    uint8_t buffer, offset;
} pc_vertex_attribute;

typedef struct pc_vertex_stream {
    uint8_t stride; // Never 0. It and every offset are multiples of the size of an attribute's components.
    bool per_instance;
} pc_vertex_stream;

// "ALWAYS" is first so that a zeroed state tests nothing.
typedef enum pc_compare {
    PC_COMPARE_ALWAYS,
    PC_COMPARE_NEVER,
    PC_COMPARE_LESS,
    PC_COMPARE_LESS_EQUAL,
    PC_COMPARE_EQUAL,
    PC_COMPARE_NOT_EQUAL,
    PC_COMPARE_GREATER_EQUAL,
    PC_COMPARE_GREATER,
} pc_compare;

typedef enum pc_stencil_op {
    PC_STENCIL_KEEP,
    PC_STENCIL_ZERO,
    PC_STENCIL_REPLACE,
    PC_STENCIL_INCREMENT,
    PC_STENCIL_DECREMENT,
    PC_STENCIL_INVERT,
    PC_STENCIL_INCREMENT_WRAP,
    PC_STENCIL_DECREMENT_WRAP,
} pc_stencil_op;

typedef struct pc_stencil_face {
    pc_compare compare; // The reference on the left, the stored value on the right.
    pc_stencil_op fail, depth_fail, pass;
} pc_stencil_face;

typedef struct pc_stencil_state {
    bool enabled;
    uint8_t read_mask, write_mask;
    pc_stencil_face front, back;
} pc_stencil_state;

typedef enum pc_blend_factor {
    PC_FACTOR_ZERO,
    PC_FACTOR_ONE,
    PC_FACTOR_SOURCE_COLOR,
    PC_FACTOR_ONE_MINUS_SOURCE_COLOR,
    PC_FACTOR_SOURCE_ALPHA,
    PC_FACTOR_ONE_MINUS_SOURCE_ALPHA,
    PC_FACTOR_TARGET_COLOR,
    PC_FACTOR_ONE_MINUS_TARGET_COLOR,
    PC_FACTOR_TARGET_ALPHA,
    PC_FACTOR_ONE_MINUS_TARGET_ALPHA,
} pc_blend_factor;

typedef enum pc_blend_op {
    PC_BLEND_ADD,
    PC_BLEND_SUBTRACT,
    PC_BLEND_REVERSE_SUBTRACT,
    PC_BLEND_MIN, // MIN and MAX ignore the factors.
    PC_BLEND_MAX,
} pc_blend_op;

typedef struct pc_blend_equation {
    pc_blend_factor source, target;
    pc_blend_op op;
} pc_blend_equation;

typedef struct pc_blend_state {
    bool enabled;
    pc_blend_equation color, alpha;
} pc_blend_state;

typedef enum pc_cull { PC_CULL_NONE, PC_CULL_BACK, PC_CULL_FRONT } pc_cull;

// With all but the shader and its inputs zero, it draws both sides of triangles with no test and no blending.
typedef struct pc_pipeline_desc {
    const pc_shader *shader;
    uint32_t constants[PC_MAX_CONSTANTS]; // The bits of each, by constant_id. Defaults in the GLSL are not used.
    pc_vertex_attribute attributes[PC_MAX_ATTRIBUTES];
    pc_vertex_stream streams[PC_MAX_VERTEX_BUFFERS];
    pc_topology topology; // Lines are one pixel wide. Points take gl_PointSize. Flat inputs come from the last vertex.
    pc_cull cull;
    bool front_clockwise;  // Winding as seen with x to the right and y up, in clip space.
    uint8_t kept_channels; // Bits 0 to 3 keep red, green, blue and alpha from being written.
    bool depth_write;
    pc_compare depth_compare;
    float depth_bias, depth_slope_bias; // In steps of 2^-24, and in multiples of the depth's change over a pixel.
    pc_stencil_state stencil;
    pc_blend_state blend;
} pc_pipeline_desc;

bool pc_device_create_pipeline(pc_device *device, const pc_pipeline_desc *desc, pc_device_pipeline **out,
                               pc_error *err);
void pc_device_destroy_pipeline(pc_device *device, pc_device_pipeline *pipeline);

// ---- Passes

typedef enum pc_load {
    PC_LOAD_KEEP,
    PC_LOAD_CLEAR,
    PC_LOAD_ANY, // The pass will overwrite all that matters.
} pc_load;

typedef struct pc_color_target {
    pc_surface surface;
    pc_load load;
    float clear[4]; // Converted to whole numbers for an integer format.
} pc_color_target;

typedef struct pc_depth_target {
    pc_surface surface; // No texture means no depth and no stencil: their tests pass.
    pc_load load;
    float clear_depth;
    uint8_t clear_stencil;
    bool discard; // Nothing reads it after this pass, so it need not be stored.
} pc_depth_target;

// All targets have one size. A draw's shader must write every colour target, unless it keeps all channels.
typedef struct pc_device_pass {
    const char *name; // For messages.
    uint32_t color_count;
    pc_color_target colors[PC_MAX_COLOR_TARGETS];
    pc_depth_target depth;
} pc_device_pass;

// A copy of a uniform block's bytes, good for any draw until the end of the pass.
typedef struct pc_uniforms {
    uint32_t offset, size;
} pc_uniforms;

// Samplers are values; a back end that needs objects for them keeps its own.
typedef struct pc_texture_binding {
    pc_device_texture *texture; // NULL reads as zeros, for a sampler that a constant has switched off.
    pc_sampling sampling;       // Anisotropy 0 counts as 1. Cubes ignore the wrap modes and have no seams.
    pc_compare compare;         // For a shadow sampler: the reference on the left, the texel on the right.
    // For an array's shadow sampler, on a device with `tent_filter`. textureGrad() then gives what narrow_filter() in
    // shadows.glsl does with four taps. Its gradients are the depth's slope and, in x, the radius.
    bool is_tent;
} pc_texture_binding;

typedef struct pc_vertex_binding {
    pc_device_buffer *buffer;
    size_t offset;
} pc_vertex_binding;

typedef struct pc_draw {
    pc_device_pipeline *pipeline;
    pc_vertex_binding vertices[PC_MAX_VERTEX_BUFFERS];
    pc_device_buffer *indices; // NULL takes vertices in order. An index past the buffers draws something, safely.
    bool short_indices;        // 16 bits each and not 32. The largest value of either type is reserved.
    uint32_t first, count;     // In indices, or in vertices without them.
    uint32_t instance_count;   // 0 draws nothing.
    pc_uniforms uniforms[PC_MAX_UNIFORM_BLOCKS];
    pc_texture_binding textures[PC_MAX_SAMPLERS];
    bool has_viewport, has_scissor; // Without them, each is the whole target.
    pc_rect viewport, scissor;
    uint8_t stencil_reference;
} pc_draw;

// A fault anywhere in a pass makes all of it do nothing, and pc_device_end_pass() reports the first.
void pc_device_begin_pass(pc_device *device, const pc_device_pass *pass);
pc_uniforms pc_device_push_uniforms(pc_device *device, const void *data, size_t size);
void pc_device_draw(pc_device *device, const pc_draw *draw);
bool pc_device_end_pass(pc_device *device, pc_error *err);

// Between passes, makes one draw into a framebuffer of the program whose context the device has borrowed; any other
// device fails. The draw is not checked: it must have its viewport and scissor set, and use no buffers or uniforms.
bool pc_device_draw_outside(pc_device *device, uint32_t framebuffer, const pc_draw *draw, pc_error *err);

// ---- Progress and read-back

// Marks the end of the work given so far and returns a number for that point. They count up from 1. Once a pass has
// run, the device belongs to its thread until this call, pc_device_finish() or pc_device_collect_read().
uint64_t pc_device_submit(pc_device *device);
// The latest such point that the device has passed. It never waits.
uint64_t pc_device_completed(pc_device *device);
// Waits for all the work given so far.
bool pc_device_finish(pc_device *device, pc_error *err);

// A read-back can be used again and again, and outside a browser allocates only for its largest request so far.
bool pc_device_create_readback(pc_device *device, pc_device_readback **out, pc_error *err);
void pc_device_destroy_readback(pc_device *device, pc_device_readback *readback);
// Asks for texels as earlier passes left them, without waiting. A NULL `rect` is the whole surface.
bool pc_device_request_read(pc_device *device, pc_device_readback *readback, pc_surface surface, const pc_rect *rect,
                            pc_error *err);
bool pc_device_read_is_ready(pc_device *device, pc_device_readback *readback);
// Copies the texels out in the texture's own format, waiting if they are not ready.
bool pc_device_collect_read(pc_device *device, pc_device_readback *readback, void *data, size_t size, pc_error *err);
