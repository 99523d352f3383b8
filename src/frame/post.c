#include "frame/post.h"

#include "base/scalar.h"

pc_vec4 pc_post_flat_color(const pc_engine *engine, pc_rgba color) {
    float channels[] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        channels[i] =
            color.a * (pc_post_is_low_range(engine) ? pc_linear_to_srgb(pc_min(channels[i], 1)) : channels[i]);
    return (pc_vec4){channels[0], channels[1], channels[2], color.a};
}

bool pc_post_add_live(pc_engine *engine, const pc_post_settings *settings, bool antialias, pc_resource frame,
                      pc_resource target, pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    pc_tonemap_step step = {.frame = frame, .output = target, .finishes = true};
    pc_bloom_chain chain = {0};
    if (!pc_bloom_passes_add(engine, settings, settings->overview ? settings->overview : frame, &chain, &step.glow,
                             err))
        return false;
    if (!antialias) return pc_tonemap_pass_add(engine, settings, step, err);
    return pc_graph_add_target(graph, "aliased picture", pc_graph_shape(graph, target), &step.output, err)
           && pc_tonemap_pass_add(engine, settings, step, err)
           && pc_antialias_pass_add(engine, step.output, target, err);
}

// The fractional part of (index + 1) times the golden ratio, in 32 bits.
static uint32_t golden_fraction(uint32_t index) { return (index + 1) * 0x9e3779b9u; }

// Each sample has a row and a column to itself, so a nearly level or upright edge gets every shade. Rows are dealt in
// the order of the golden sequence, which spreads any count evenly; four samples make the familiar rotated grid.
pc_vec2 pc_still_jitter(const pc_still *still) {
    uint32_t column = still->samples_done, row = 0;
    for (uint32_t i = 0; i < still->sample_count; i++) row += golden_fraction(i) < golden_fraction(column);
    float count = (float)still->sample_count;
    return (pc_vec2){((float)column + 0.5f) / count - 0.5f, ((float)row + 0.5f) / count - 0.5f};
}

static pc_format mean_format(const pc_engine *engine, uint32_t sample_count) {
    enum { MAX_SAMPLES_IN_HALVES = 16 }; // Beyond this, rounding the mean again and again could show in 8 bits.
    bool wide = sample_count > MAX_SAMPLES_IN_HALVES && pc_device_capabilities(engine->device)->float_targets;
    return wide ? PC_FORMAT_RGBA32F : pc_post_frame_format(engine);
}

bool pc_post_add_sample(pc_engine *engine, const pc_post_settings *settings, pc_still *still, pc_resource frame,
                        pc_error *err) {
    pc_graph *graph = &engine->frames->graph;
    uint32_t index = still->samples_done++;
    bool is_last = still->samples_done == still->sample_count;
    pc_resource *mean = &still->means[index % 2];
    pc_target_shape shape = pc_graph_shape(graph, frame);
    shape.format = mean_format(engine, still->sample_count);
    if (!is_last && !*mean && !pc_graph_add_target(graph, "mean of samples", shape, mean, err)) return false;
    pc_tonemap_step step = {
        .frame = frame,
        .output = is_last ? still->target : *mean,
        .history = still->means[(index + 1) % 2],
        .history_count = index,
        .finishes = is_last,
        .straight_alpha = is_last,
    };
    pc_resource source = settings->overview ? settings->overview : frame;
    if ((!index || source == frame) && !pc_bloom_passes_add(engine, settings, source, &still->bloom, &still->glow, err))
        return false;
    step.glow = still->glow;
    return pc_tonemap_pass_add(engine, settings, step, err);
}
