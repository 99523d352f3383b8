// Tone mapping. Bloom, the lens, grading, the averaging of a still's samples and the background share its pass.
#include "frame/fullscreen_pass.h"
#include "frame/post.h"

#include "base/maths.h"
#include "base/random.h"

#include "tonemap_shader.h"

#define FEATURE(name, enabled) pc_feature(PC_TONEMAP_CONSTANT_##name, enabled)

static void describe_mapper(uint32_t tonemap, pc_pipeline_desc *desc) {
    desc->constants[PC_TONEMAP_CONSTANT_MAPPER] = tonemap;
}

static bool is_grey(pc_rgb color, float level) { return color.r == level && color.g == level && color.b == level; }

// Warmth and tint leave the luminance of white as it was.
static pc_vec3 balance_of(const pc_grading *grading) {
    const pc_vec3 luminance = {0.2126f, 0.7152f, 0.0722f};
    pc_vec3 balance = {pc_exp2(grading->warmth / 2), pc_exp2(-grading->tint), pc_exp2(-grading->warmth / 2)};
    balance = pc_vec3_scale(balance, 1 / pc_vec3_dot(balance, luminance));
    return (pc_vec3){balance.x * grading->gain.r, balance.y * grading->gain.g, balance.z * grading->gain.b};
}

static bool find_table(pc_engine *engine, pc_texture table, pc_fullscreen_pass *pass, pc_post_block *block,
                       pc_error *err) {
    if (!table.generation) return true;
    const pc_texture_record *record =
        pc_texture_for_reading(engine, table, &pass->inputs[PC_TONEMAP_SAMPLER_TABLE], err);
    if (!record) return pc_fail_within(err, "grading table");
    if (record->height < 2 || record->width != record->height * record->height)
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "the grading table is %u by %u; it must be N * N by N, such as 256 by 16", record->width,
                       record->height);
    block->table_side = (float)record->height;
    block->table_is_encoded = record->format == PC_PIXEL_RGBA8 || record->texels == PC_TEXELS_ENCODED;
    pass->key.features |= FEATURE(HAS_TABLE, true);
    return true;
}

static bool add_looks(pc_engine *engine, const pc_post_settings *settings, bool finishes, pc_fullscreen_pass *pass,
                      pc_post_block *block, pc_error *err) {
    const double grains_a_second = 24;
    const pc_post *looks = settings->looks;
    const pc_grading *grading = &looks->grading;
    pass->key.features |= FEATURE(DITHERS, finishes && looks->dither);
    if (settings->plain) return true;
    pass->key.features |= FEATURE(IS_BALANCED, grading->warmth != 0 || grading->tint != 0 || grading->saturation != 1
                                                   || !is_grey(grading->gain, 1))
                          | FEATURE(HAS_CONTRAST, grading->contrast != 1)
                          | FEATURE(IS_LIFTED, !is_grey(grading->lift, 0)) | FEATURE(HAS_VIGNETTE, looks->vignette > 0)
                          | FEATURE(HAS_ABERRATION, looks->aberration > 0)
                          | FEATURE(HAS_GRAIN, finishes && looks->grain > 0);
    block->balance = balance_of(grading);
    block->saturation = grading->saturation;
    block->contrast = grading->contrast;
    block->lift = (pc_vec3){grading->lift.r, grading->lift.g, grading->lift.b};
    block->vignette = looks->vignette;
    block->aberration = looks->aberration;
    block->grain = looks->grain;
    block->grain_seed = (uint32_t)pc_hash(1 + (uint64_t)fmod(fabs(settings->time) * grains_a_second, UINT32_MAX));
    return find_table(engine, grading->table, pass, block, err);
}

static pc_vec2 size_of(const pc_graph *graph, pc_resource resource) {
    pc_target_shape shape = pc_graph_shape(graph, resource);
    return (pc_vec2){(float)shape.width, (float)shape.height};
}

static void set_coordinates(const pc_graph *graph, const pc_post_settings *settings, pc_tonemap_step step,
                            pc_post_block *block) {
    pc_vec2 size = size_of(graph, step.output), whole = settings->crop.whole.x > 0 ? settings->crop.whole : size;
    pc_vec2 glow = step.glow ? size_of(graph, step.glow) : size;
    pc_vec2 glowing = settings->overview ? size_of(graph, settings->overview) : whole;
    block->corner = settings->crop.corner;
    block->inverse_size = (pc_vec2){1 / whole.x, 1 / whole.y};
    block->frames_in_picture = (pc_vec2){whole.x / size.x, whole.y / size.y};
    block->glow_scale =
        (pc_vec2){glowing.x / whole.x / (PC_GLOW_TEXEL * glow.x), glowing.y / whole.y / (PC_GLOW_TEXEL * glow.y)};
}

bool pc_tonemap_pass_add(pc_engine *engine, const pc_post_settings *settings, pc_tonemap_step step, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    pc_target_shape shape = pc_graph_shape(graph, step.output);
    bool has_background = step.finishes && settings->has_background;
    uint64_t features = FEATURE(IS_LOW_RANGE, pc_post_is_low_range(engine)) | FEATURE(HAS_HISTORY, step.history)
                        | FEATURE(HAS_BLOOM, step.glow) | FEATURE(FINISHES, step.finishes)
                        | FEATURE(HAS_BACKGROUND, has_background)
                        | FEATURE(HAS_FALLOFF, has_background && settings->background_falloff > 0)
                        | FEATURE(ENCODES, step.finishes && shape.format == PC_FORMAT_RGBA8)
                        | FEATURE(STRAIGHT_ALPHA, step.straight_alpha);
    pc_rgb color = settings->background;
    pc_post_block block = {
        .background = {pc_linear_to_srgb(color.r), pc_linear_to_srgb(color.g), pc_linear_to_srgb(color.b)},
        .falloff = settings->background_falloff,
        .bloom = settings->bloom,
        .spill = settings->has_background,
        .averages_roots = settings->plain,
        .sample_weight = 1 / (float)(step.history_count + 1),
    };
    set_coordinates(graph, settings, step, &block);
    pc_fullscreen_pass pass = {
        .name = "tonemap",
        .key = {&pc_tonemap_shader, features, settings->tonemap, describe_mapper},
        .target = step.output,
        .inputs = {[PC_TONEMAP_SAMPLER_FRAME] = step.frame,
                   [PC_TONEMAP_SAMPLER_HISTORY] = step.history,
                   [PC_TONEMAP_SAMPLER_GLOW] = step.glow},
        .filtered = 1 << PC_TONEMAP_SAMPLER_FRAME | 1 << PC_TONEMAP_SAMPLER_GLOW | 1 << PC_TONEMAP_SAMPLER_TABLE,
        .block = &block,
        .block_size = sizeof block,
    };
    return (!settings->looks || add_looks(engine, settings, step.finishes, &pass, &block, err))
           && pc_fullscreen_pass_add(engine, pass, err);
}
