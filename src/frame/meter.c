#include "frame/meter.h"

#include "base/scalar.h"
#include "frame/fullscreen_pass.h"
#include "frame/post.h"

#include "meter_shader.h"

#include <petrichor/weather.h>

// As in shaders/meter.frag. A texel's red and green are the whole and the fractional bins above the darkest.
enum { SIDE = 64, BINS = 256, BINS_IN_A_STOP = 8, DARKEST = -16 };

void pc_meter_release(pc_engine *engine, pc_meter *meter) {
    pc_device_destroy_readback(engine->device, meter->readback);
}

// ---- Reading

typedef struct histogram {
    double weights[BINS], sums[BINS], total; // A texel weighs as much as the scene covers of it.
} histogram;

static void count_texels(const uint8_t *texels, histogram *out) {
    for (const uint8_t *texel = texels; texel < texels + 4 * SIDE * SIDE; texel += 4) {
        double weight = texel[3];
        out->weights[texel[0]] += weight;
        out->sums[texel[0]] += weight * (texel[0] + texel[1] / 255.0);
        out->total += weight;
    }
}

// The mean of the band's log luminances. A band of no width is the bin that it lies in.
static float mean_of_band(const histogram *counts, float low, float high) {
    const double least_width = 0.5;
    double from = fmin(low * counts->total, counts->total - least_width),
           to = fmax(high * counts->total, from + least_width);
    double below = 0, sum = 0;
    for (int bin = 0; bin < BINS; below += counts->weights[bin++]) {
        double taken = fmin(below + counts->weights[bin], to) - fmax(below, from);
        if (taken > 0) sum += taken * counts->sums[bin] / counts->weights[bin];
    }
    return (float)(sum / (to - from) / BINS_IN_A_STOP + DARKEST);
}

// A picture of nothing is no reading.
static bool collect(pc_engine *engine, pc_meter *meter, const pc_auto_exposure *settings, pc_error *err) {
    uint8_t texels[4 * SIDE * SIDE];
    histogram counts = {0};
    meter->is_in_flight = false;
    if (!pc_device_collect_read(engine->device, meter->readback, texels, sizeof texels, err)) return false;
    count_texels(texels, &counts);
    if (counts.total == 0) return true;
    meter->wanted =
        meter->metered_with + pc_log2(settings->target) - mean_of_band(&counts, settings->low, settings->high);
    if (!meter->has_reading) meter->stops = meter->wanted;
    meter->has_reading = true;
    return true;
}

static float within_limits(const pc_auto_exposure *settings, float stops) {
    return pc_clamp(stops, settings->min_stops, settings->max_stops);
}

float pc_meter_adapt(pc_engine *engine, pc_meter *meter, const pc_auto_exposure *settings, double time) {
    meter->is_in_flight &= meter->epoch == pc_device_epoch(engine->device);
    if (meter->is_in_flight && pc_device_read_is_ready(engine->device, meter->readback))
        collect(engine, meter, settings, NULL);
    float seconds = (float)(time == 0 ? PC_STEP : fmin(fabs(time - meter->time), PC_FAR)),
          was = within_limits(settings, meter->stops);
    meter->time = time;
    meter->stops = pc_clamp(within_limits(settings, meter->wanted), was - settings->fall * seconds,
                            was + settings->rise * seconds);
    return meter->reported = meter->stops;
}

// ---- Asking

typedef struct request {
    pc_meter *meter;
    pc_resource picture;
    float exposure;
} request;

static bool ask(pc_graph *graph, const void *data, pc_error *err) {
    (void)err;
    const request *asked = data;
    pc_meter *meter = asked->meter;
    const pc_surface surface = {.texture = pc_graph_texture(graph, asked->picture)};
    meter->is_in_flight = (meter->readback || pc_device_create_readback(graph->device, &meter->readback, NULL))
                          && pc_device_request_read(graph->device, meter->readback, surface, NULL, NULL);
    meter->epoch = pc_device_epoch(graph->device);
    meter->metered_with = asked->exposure;
    return true;
}

bool pc_meter_passes_add(pc_engine *engine, pc_meter *meter, pc_resource frame, float exposure, pc_error *err) {
    if (meter->is_in_flight) return true;
    pc_graph *graph = &engine->frames->graph;
    request asked = {meter, .exposure = exposure};
    if (!pc_graph_add_target(graph, "luminance", (pc_target_shape){SIDE, SIDE, PC_FORMAT_RGBA8}, &asked.picture, err))
        return false;
    const pc_meter_block block = {.texel = 1.0f / SIDE};
    const pc_fullscreen_pass measuring = {
        .name = "meter",
        .key = {.shader = &pc_meter_shader,
                .features = pc_feature(PC_METER_CONSTANT_IS_LOW_RANGE, pc_post_is_low_range(engine))},
        .target = asked.picture,
        .inputs[PC_METER_SAMPLER_FRAME] = frame,
        .filtered = 1 << PC_METER_SAMPLER_FRAME,
        .block = &block,
        .block_size = sizeof block,
    };
    const pc_graph_pass reading = {"meter read-back",         &asked.picture,     1, .run = ask, .data = &asked,
                                   .data_size = sizeof asked, .always_runs = true};
    return pc_fullscreen_pass_add(engine, measuring, err) && pc_graph_add_pass(graph, &reading, err);
}

// ---- Stills

// A reading is true only if the frame held the light unclipped, so a large correction is metered again.
bool pc_meter_settle(pc_engine *engine, const pc_auto_exposure *settings, uint32_t width, uint32_t height,
                     pc_trial_function *draw, void *user, float *out, pc_error *err) {
    enum { LONGEST_SIDE = 4 * SIDE, MAX_TRIALS = 16 };
    const float trusted_correction = pc_post_is_low_range(engine) ? 0.05f : 6;
    uint32_t divisor = (pc_max_u32(width, height) + LONGEST_SIDE - 1) / LONGEST_SIDE;
    const pc_target_shape shape = {(width + divisor - 1) / divisor, (height + divisor - 1) / divisor,
                                   pc_post_frame_format(engine)};
    pc_meter meter = {0};
    bool ok = true, is_settled = false;
    *out = within_limits(settings, 0);
    for (int trial = 0; ok && !is_settled && trial < MAX_TRIALS; trial++) {
        if (trial) pc_frame_begin(engine);
        ok = pc_frame_continue_if(engine, draw(user, shape, *out, &meter, err), err) && pc_frame_end(engine, err)
             && (meter.is_in_flight || pc_fail(err, PC_ERROR_DEVICE, "the read-back for auto exposure was refused"))
             && collect(engine, &meter, settings, err);
        float wanted = within_limits(settings, meter.wanted);
        is_settled = fabsf(wanted - *out) <= trusted_correction;
        *out = wanted;
    }
    pc_meter_release(engine, &meter);
    return ok;
}
