// Blurs a cube by GGX lobes, with filtered importance sampling (Krivanek and Colbert, 2008): each sample reads the
// level of the source whose texels are as large as its share of the lobe, so that a few samples give no noise.
#include "render/environment.h"

#include "frame/frames.h"
#include "frame/texture.h"

#include "convolve_shader.h"

// From the level of side 128 down to that of side 8. Together they make five million reads.
static const uint32_t sample_counts[] = {32, 48, 96, 256, 1000};
enum { ROUGH_LEVELS = PC_COUNT_OF(sample_counts) };

// The inverse of level_for() in shade.glsl.
static float roughness_of(uint32_t step) { return 1 - sqrtf(1 - (float)(step + 1) / ROUGH_LEVELS); }

// As usual, the eye is taken to lie along the normal. The samples lie on a golden spiral.
static void fill_lobe(pc_lobe_block *lobe, float roughness, uint32_t count, uint32_t source_side) {
    const float golden_angle = 2.39996323f;
    const float overlap = 0.25f; // In levels. Footprints must overlap a little, or the samples show as blotches.
    float alpha = roughness * roughness, a2 = alpha * alpha;
    float above_horizon = 1 / (1 + a2); // The share of microfacets that tilt by less than 45 degrees.
    float texel_angle = 4 * PC_PI / (PC_CUBE_FACES * (float)(source_side * source_side)), total = 0;
    for (uint32_t i = 0; i < count; i++) {
        float share = ((float)i + 0.5f) / (float)count * above_horizon;
        float n_h_squared = (1 - share) / (1 + (a2 - 1) * share), spread = 1 + (a2 - 1) * n_h_squared;
        float density = a2 / (4 * PC_PI * spread * spread) / above_horizon;
        float level = 0.5f * pc_log2(1 / ((float)count * density * texel_angle)) + overlap;
        float z = 2 * n_h_squared - 1, ring = sqrtf(1 - z * z), angle = golden_angle * (float)i;
        lobe->samples[i] = (pc_vec4){ring * pc_cos(angle), ring * pc_sin(angle), z, pc_max(level, 0)};
        total += z;
    }
    lobe->count = (int32_t)count;
    lobe->inverse_total = 1 / total;
}

static pc_face_block face_block(uint32_t face, uint32_t side) {
    const pc_cube_face axes = pc_cube_face_axes(face);
    pc_vec3 x = pc_vec3_scale(axes.right, 2 / (float)side), y = pc_vec3_scale(axes.down, 2 / (float)side);
    pc_vec3 corner = pc_vec3_subtract(axes.forward, pc_vec3_add(axes.right, axes.down));
    return (pc_face_block){.to_direction = {{x.x, x.y, x.z, 0}, {y.x, y.y, y.z, 0}, {corner.x, corner.y, corner.z, 0}}};
}

typedef struct convolution {
    pc_engine *engine;
    pc_draw draw;
    pc_lobe_block lobe;
    uint32_t side;
} convolution;

static bool convolve(convolution *c, uint32_t face, pc_surface target, pc_error *err) {
    pc_device *device = c->engine->device;
    const pc_color_target color = {.surface = target, .load = PC_LOAD_ANY};
    const pc_face_block block = face_block(face, c->side);
    pc_device_begin_pass(device, &(pc_device_pass){.name = "prefilter", .color_count = 1, .colors = {color}});
    c->draw.uniforms[PC_CONVOLVE_BLOCK_FACE] = pc_device_push_uniforms(device, &block, sizeof block);
    c->draw.uniforms[PC_CONVOLVE_BLOCK_LOBE] = pc_device_push_uniforms(device, &c->lobe, sizeof c->lobe);
    pc_device_draw(device, &c->draw);
    return pc_device_end_pass(device, err);
}

static void unpack_exponents(const uint8_t *packed, uint16_t *halves, size_t count) {
    for (size_t i = 0; i < 4 * count; i += 4) {
        float scale = pc_exp2((float)packed[i + 3] - 128) / 255;
        for (size_t c = 0; c < 3; c++)
            halves[i + c] = pc_float_to_half(pc_min((float)packed[i + c] * scale, PC_HALF_MAX));
        halves[i + 3] = pc_float_to_half(1);
    }
}

// Every device can draw into 8 bits and sample 16-bit floats, so a lesser one goes from one to the other by way of
// memory.
static bool convolve_indirectly(convolution *c, pc_surface target, pc_error *err) {
    const pc_allocator *allocator = &c->engine->context.allocator;
    pc_device *device = c->engine->device;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_RGBA8, c->side, c->side, 1, 1};
    size_t count = (size_t)c->side * c->side;
    uint8_t *packed = pc_allocate(allocator, 4 * count, sizeof *packed, err);
    uint16_t *halves = pc_allocate(allocator, 4 * count, sizeof *halves, err);
    pc_surface scratch = {0};
    bool ok = packed && halves && pc_device_create_texture(device, &desc, &scratch.texture, err)
              && convolve(c, target.layer, scratch, err)
              && pc_frames_read(c->engine, scratch.texture, packed, 4 * count, err);
    if (ok) unpack_exponents(packed, halves, count);
    ok = ok && pc_device_write_texture(device, target, NULL, halves, err);
    pc_device_destroy_texture(device, scratch.texture);
    pc_release(allocator, packed);
    pc_release(allocator, halves);
    return ok;
}

static bool start_convolution(pc_engine *engine, pc_device_texture *source, bool direct, convolution *c,
                              pc_error *err) {
    const pc_pipeline_key key = {.shader = &pc_convolve_shader,
                                 .features = pc_feature(PC_CONVOLVE_CONSTANT_PACKS_EXPONENT, !direct)};
    *c = (convolution){.engine = engine,
                       .draw = pc_fullscreen_draw(pc_pipelines_get(&engine->frames->pipelines, key, err))};
    c->draw.textures[PC_CONVOLVE_SAMPLER_SOURCE] = pc_clamped_binding(source, PC_FILTER_LINEAR, PC_MIP_LINEAR);
    return c->draw.pipeline;
}

bool pc_prefilter_face(pc_engine *engine, pc_device_texture *source, pc_device_texture *cube, uint32_t face,
                       pc_error *err) {
    const pc_device_texture_desc *desc = pc_device_describe_texture(cube);
    convolution c;
    if (!start_convolution(engine, source, true, &c, err)) return false;
    for (uint32_t level = 0; level < desc->levels; level++) {
        c.side = desc->width >> level;
        if (level == 0 || c.side > PC_SMOOTHEST_SIDE) {
            c.lobe = (pc_lobe_block){.count = 1, .inverse_total = 1, .samples = {{0, 0, 1, (float)level}}};
        } else {
            uint32_t step = level + ROUGH_LEVELS - desc->levels;
            fill_lobe(&c.lobe, roughness_of(step), sample_counts[step], desc->width);
        }
        if (!convolve(&c, face, (pc_surface){cube, face, level}, err)) return false;
    }
    return true;
}

bool pc_prefilter(pc_engine *engine, pc_device_texture *source, pc_device_texture *cube, pc_error *err) {
    const pc_device_caps *caps = pc_device_capabilities(engine->device);
    bool direct = caps->half_targets && caps->mip_targets;
    convolution c;
    if (!start_convolution(engine, source, direct, &c, err)) return false;
    const pc_device_texture_desc *desc = pc_device_describe_texture(cube);
    for (uint32_t step = 0; step < ROUGH_LEVELS; step++) {
        uint32_t level = desc->levels - ROUGH_LEVELS + step;
        if (level == 0) continue;
        c.side = desc->width >> level;
        fill_lobe(&c.lobe, roughness_of(step), sample_counts[step], pc_device_describe_texture(source)->width);
        for (uint32_t face = 0; face < PC_CUBE_FACES; face++) {
            const pc_surface target = {cube, face, level};
            if (!(direct ? convolve(&c, face, target, err) : convolve_indirectly(&c, target, err))) return false;
        }
    }
    return true;
}
