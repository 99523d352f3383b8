// Bloom: the light that a lens or an eye scatters. The frame is blurred at every octave of width and the blurs are
// summed with equal weights, which makes glow fall with the square of the distance from its source, as veiling glare
// does (the Stiles-Holladay formula). The weights add up to 1, so no light is made or lost.
#include "frame/post.h"

#include "base/scalar.h"
#include "frame/fullscreen_pass.h"

#include "bloom_shader.h"

// The narrowest and the widest blur, by the rows that a level with that blur would have. They are shares of the
// picture's height, so the look does not depend on its size.
static const float NARROWEST_ROWS = 128, WIDEST_ROWS = 6;

typedef enum bloom_stage { GATHER, REDUCE, ENLARGE } bloom_stage;

typedef struct bloom_step {
    bloom_stage stage;
    pc_resource source, level;
    pc_bloom_block block;
} bloom_step;

static void describe_stage(uint32_t stage, pc_pipeline_desc *desc) { desc->constants[PC_BLOOM_CONSTANT_STAGE] = stage; }

// Levels overhang the frame where its size is odd. They are never stretched to fit, or taps would leave their places
// between texels and small sources would flicker.
static bool add_step(pc_engine *engine, bloom_step step, pc_resource output, pc_error *err) {
    static const float source_texels_in_one[] = {[GATHER] = PC_GLOW_TEXEL, [REDUCE] = 2, [ENLARGE] = 0.5f};
    pc_target_shape source = pc_graph_shape(&engine->frames->graph, step.source);
    float ratio = source_texels_in_one[step.stage];
    step.block.texel = (pc_vec2){1 / (float)source.width, 1 / (float)source.height};
    step.block.to_source = (pc_vec2){ratio / (float)source.width, ratio / (float)source.height};
    const pc_fullscreen_pass pass = {
        .name = "bloom",
        .key = {.shader = &pc_bloom_shader, .state = step.stage, .describe = describe_stage},
        .target = output,
        .inputs = {[PC_BLOOM_SAMPLER_SOURCE] = step.source, [PC_BLOOM_SAMPLER_LEVEL] = step.level},
        .filtered = 1 << PC_BLOOM_SAMPLER_SOURCE,
        .block = &step.block,
        .block_size = sizeof step.block,
    };
    return pc_fullscreen_pass_add(engine, pass, err);
}

// The share of the glow that is wider than a level stands for. A level stands for half an octave each way.
static float share_beyond(uint32_t frame_height, uint32_t level) {
    float octaves_to_widest = pc_log2((float)frame_height / PC_GLOW_TEXEL / WIDEST_ROWS) - ((float)level + 0.5f);
    return pc_clamp(octaves_to_widest / pc_log2(NARROWEST_ROWS / WIDEST_ROWS), 0, 1);
}

// The first level is a plain box filter, and would show as blocks, so its share goes to the second.
static float weight_of(uint32_t frame_height, uint32_t level) {
    if (level == 0) return 0;
    return (level == 1 ? 1 : share_beyond(frame_height, level - 1)) - share_beyond(frame_height, level);
}

static bool add_targets(pc_graph *graph, pc_target_shape frame, pc_bloom_chain *chain, pc_error *err) {
    uint32_t count = 2;
    while (count < PC_BLOOM_LEVELS && share_beyond(frame.height, count - 1) > 0) count++;
    for (uint32_t level = 0; level < count; level++) {
        uint32_t texel = PC_GLOW_TEXEL << level;
        const pc_target_shape shape = {(frame.width + texel - 1) / texel, (frame.height + texel - 1) / texel,
                                       PC_FORMAT_RGBA16F};
        if (!pc_graph_add_target(graph, "bloom level", shape, &chain->reduced[level], err)) return false;
        if (level + 1 < count && !pc_graph_add_target(graph, "bloom sum", shape, &chain->sums[level], err))
            return false;
    }
    chain->sums[count - 1] = chain->reduced[count - 1]; // It is weighted as it is read.
    chain->level_count = count;
    return true;
}

bool pc_bloom_passes_add(pc_engine *engine, const pc_post_settings *settings, pc_resource frame, pc_bloom_chain *chain,
                         pc_resource *glow, pc_error *err) {
    *glow = 0;
    if (settings->bloom <= 0 || pc_post_is_low_range(engine)) return true;
    pc_target_shape shape = pc_graph_shape(&engine->frames->graph, frame);
    if (!chain->level_count && !add_targets(&engine->frames->graph, shape, chain, err)) return false;

    uint32_t last = chain->level_count - 1;
    for (uint32_t level = 0; level <= last; level++) {
        const bloom_step step = {.stage = level ? REDUCE : GATHER, .source = level ? chain->reduced[level - 1] : frame};
        if (!add_step(engine, step, chain->reduced[level], err)) return false;
    }
    for (uint32_t level = last; level-- > 0;) {
        bloom_step step = {.stage = ENLARGE, .source = chain->sums[level + 1], .level = chain->reduced[level]};
        step.block.source_weight = level + 1 == last ? weight_of(shape.height, last) : 1;
        step.block.level_weight = weight_of(shape.height, level);
        if (!add_step(engine, step, chain->sums[level], err)) return false;
    }
    *glow = chain->sums[0];
    return true;
}
