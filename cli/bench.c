// petrichor bench
#include "output.h"
#include "process.h"
#include "stage.h"
#include "vectors.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

// The turn is by the frame and not by the clock, so that every back end draws the same frames.
enum { DEFAULT_FRAMES = 60, FRAMES_PER_TURN = 120, PASS_TIMING_FRAMES = 8, MAX_PASSES = 64 };

typedef struct pass_result {
    char name[64];
    double ms;
    uint32_t draws;
    uint64_t triangles;
} pass_result;

typedef struct spread {
    double first, median, p95, fastest, slowest;
} spread;

// The whole of a frame, and its parts: stepping the scene, adding its passes, and waiting for them to be drawn.
enum { FRAME, SIMULATE, RECORD, DRAW, PART_COUNT };

typedef struct bench {
    pc_engine *engine;
    const settings *given;
    stage set;
    pc_node root;
    pc_texture target;
    uint32_t frames;
    double load_ms, peak_rss_mb, shadow_maps_mb;
    pc_terrain_stats terrain;
    spread ms[PART_COUNT];
    pass_result passes[MAX_PASSES];
    uint32_t pass_count;
} bench;

static double now_ms(void) { return seconds_now() * 1e3; }

static double peak_rss_mb(void) {
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? (double)usage.ru_maxrss / 1024 : 0; // Linux counts in KiB.
}

// About the upright line through `center`.
static pc_transform turn_for(uint32_t frame, pc_vec3 center) {
    pc_transform turn = pc_transform_identity();
    double degrees = 360.0 * (frame % FRAMES_PER_TURN) / FRAMES_PER_TURN;
    turn.rotation = pc_quat_from_axis_angle((pc_vec3){0, 1, 0}, (float)(degrees * RADIANS_PER_DEGREE));
    pc_mat4 matrix = pc_transform_matrix(turn);
    turn.translation.x = center.x - (matrix.m[0] * center.x + matrix.m[8] * center.z);
    turn.translation.z = center.z - (matrix.m[2] * center.x + matrix.m[10] * center.z);
    return turn;
}

static float squared_length(pc_vec3 v) { return dot(v, v); }

// Takes the farthest of the cameras that frame the model at points of its turn, so that a long one stays in view.
static bool frame_whole_turn(const bench *self, pc_error *err) {
    enum { FRAMES_BETWEEN_TRIES = 10 };
    const settings *given = self->given;
    if (self->set.info.kind != PC_SCENE_FILE_MODEL || given->has_camera || given->has_target || given->model_camera)
        return true;
    pc_view_desc *view = self->set.info.view;
    const pc_vec3 center = self->set.center;
    for (uint32_t frame = FRAMES_BETWEEN_TRIES; frame < FRAMES_PER_TURN; frame += FRAMES_BETWEEN_TRIES) {
        pc_view_desc tried = *view;
        if (!pc_node_set_transform(self->engine, self->root, turn_for(frame, center), err)
            || !pc_view_frame_scene(self->engine, self->set.info.scene, &tried, err))
            return false;
        if (squared_length(difference(tried.position, center)) > squared_length(difference(view->position, center)))
            *view = tried;
    }
    return true;
}

// A scene runs at one step a frame, which is 60 frames a second.
static bool advance(const bench *self, uint32_t frame, pc_error *err) {
    if (self->set.info.kind != PC_SCENE_FILE_MODEL) return pc_scene_file_step(self->engine, self->set.file, err);
    return pc_node_set_transform(self->engine, self->root, turn_for(frame, self->set.center), err);
}

static bool draw_finished_frame(const bench *self, uint32_t frame, double ms[PART_COUNT], pc_error *err) {
    double start = now_ms();
    if (!advance(self, frame, err)) return false;
    double advanced = now_ms();
    pc_frame_begin(self->engine);
    if (!pc_frame_add_scene_file(self->engine, self->set.file, 1, self->target, err)) return false;
    double recorded = now_ms();
    if (!pc_frame_end(self->engine, err) || !pc_frame_wait(self->engine, err)) return false;
    double drawn = now_ms();
    ms[FRAME] = drawn - start;
    ms[SIMULATE] = advanced - start;
    ms[RECORD] = recorded - advanced;
    ms[DRAW] = drawn - recorded;
    return true;
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The first frame pays for shaders and targets, so it is kept apart, unless it is the only one.
static spread summarize(double *times, uint32_t count) {
    double first = times[0];
    if (count > 1) times++, count--;
    qsort(times, count, sizeof *times, compare_times);
    return (spread){.first = first,
                    .median = (times[(count - 1) / 2] + times[count / 2]) / 2,
                    .p95 = times[(count * 95 + 99) / 100 - 1], // By the nearest rank.
                    .fastest = times[0],
                    .slowest = times[count - 1]};
}

static bool time_frames(bench *self, pc_error *err) {
    uint32_t count = self->frames;
    double *times = calloc(count, PART_COUNT * sizeof *times);
    if (!times) return fail(err, "out of memory for the times of %u frames", count);
    // Writing claims the pages now. Claimed frame by frame, they would look like a leak in a long run.
    for (size_t i = 0; i < (size_t)count * PART_COUNT; i++) times[i] = NAN;
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < count; frame++) {
        double ms[PART_COUNT] = {0};
        ok = draw_finished_frame(self, frame, ms, err);
        for (size_t part = 0; part < PART_COUNT; part++) times[part * count + frame] = ms[part];
        show_progress("frame", ok ? frame + 1 : count, count);
    }
    for (size_t part = 0; part < PART_COUNT; part++) self->ms[part] = summarize(times + part * count, count);
    free(times);
    return ok;
}

static pass_result *find_pass(bench *self, const char *name) {
    for (uint32_t i = 0; i < self->pass_count; i++)
        if (strncmp(self->passes[i].name, name, sizeof self->passes[i].name - 1) == 0) return &self->passes[i];
    if (self->pass_count == MAX_PASSES) return NULL;
    pass_result *added = &self->passes[self->pass_count++];
    snprintf(added->name, sizeof added->name, "%s", name);
    return added;
}

// Timing a pass means waiting for it, which would slow the frames above. So a few more are drawn.
static bool time_passes(bench *self, pc_error *err) {
    uint32_t frames = self->frames, count = frames < PASS_TIMING_FRAMES ? frames : PASS_TIMING_FRAMES;
    pc_frame_time_passes(self->engine, true);
    for (uint32_t i = 0; i < count; i++) {
        if (!draw_finished_frame(self, i * frames / count, (double[PART_COUNT]){0}, err)) return false;
        pc_frame_stats stats = pc_frame_get_stats(self->engine);
        for (const pc_pass_stats *pass = stats.passes; pass < stats.passes + stats.pass_count; pass++) {
            pass_result *sum = find_pass(self, pass->name);
            if (!sum) continue;
            sum->ms += pass->seconds * 1e3;
            sum->draws += pass->draws;
            sum->triangles += pass->triangles;
        }
    }
    for (pass_result *pass = self->passes; count > 0 && pass < self->passes + self->pass_count; pass++) {
        pass->ms /= count;
        pass->draws /= count;
        pass->triangles /= count;
    }
    return true;
}

static bool save_frame(const bench *self, pc_error *err) {
    pc_pixels pixels = {self->set.width, self->set.height, PC_PIXEL_SRGB8, NULL};
    size_t size = (size_t)pixels.width * pixels.height * 4;
    void *data = malloc(size);
    if (!data) return fail(err, "out of memory for the last frame");
    pixels.data = data;
    pc_image picture;
    bool ok = pc_texture_read(self->engine, self->target, data, size, err)
              && pc_image_create(self->engine, &pixels, &picture, err)
              && pc_image_save_png(self->engine, picture, self->given->output, err);
    free(data);
    return ok;
}

static json_t *json_spread(spread ms) {
    return json_pack("{sf sf sf sf}", "median", ms.median, "p95", ms.p95, "min", ms.fastest, "max", ms.slowest);
}

static json_t *json_terrain(const pc_terrain_stats *stats) {
    if (!stats->tile_count) return json_null();
    return json_pack("{sf si si si sI}", "tiles_mb", (double)stats->tile_bytes / (1 << 20), "tiles",
                     (int)stats->tile_count, "resident", (int)stats->resident_tiles, "awaited",
                     (int)stats->awaited_tiles, "loads", (json_int_t)stats->loads);
}

static json_t *to_json(const bench *self) {
    json_t *passes = json_array();
    for (const pass_result *pass = self->passes; pass < self->passes + self->pass_count; pass++)
        json_array_append_new(passes, json_pack("{so sf sI sI}", "name", json_text(pass->name), "ms", pass->ms, "draws",
                                                (json_int_t)pass->draws, "triangles", (json_int_t)pass->triangles));
    // clang-format off
    return json_pack("{so si si si so so so so sf sf sf sf so so}",
                     "device", json_text(pc_engine_device_name(self->engine)),
                     "width", (int)self->set.width, "height", (int)self->set.height,
                     "frames", (int)self->frames,
                     "frame_ms", json_spread(self->ms[FRAME]), "simulate_ms", json_spread(self->ms[SIMULATE]),
                     "record_ms", json_spread(self->ms[RECORD]), "draw_ms", json_spread(self->ms[DRAW]),
                     "first_frame_ms", self->ms[FRAME].first, "load_ms", self->load_ms,
                     "peak_rss_mb", self->peak_rss_mb, "shadow_maps_mb", self->shadow_maps_mb,
                     "terrain", json_terrain(&self->terrain), "passes", passes);
    // clang-format on
}

static void print_report(const bench *self) {
    printf("device       %s\n", printable_text(pc_engine_device_name(self->engine)).text);
    printf("frames       %u at %ux%u\n", self->frames, self->set.width, self->set.height);
    printf("load         %.1f ms\n", self->load_ms);
    printf("first frame  %.2f ms\n", self->ms[FRAME].first);
    static const char *const parts[PART_COUNT] = {"frame", "  simulate", "  record", "  draw"};
    for (size_t i = 0; i < PART_COUNT; i++)
        printf("%-12s %.2f ms median, %.2f p95, %.2f to %.2f\n", parts[i], self->ms[i].median, self->ms[i].p95,
               self->ms[i].fastest, self->ms[i].slowest);
    if (self->set.info.view) printf("shadow maps  %.0f MiB\n", self->shadow_maps_mb);
    if (self->terrain.tile_count)
        printf("terrain      %.0f MiB for tiles, %u of %u resident, %llu loads\n",
               (double)self->terrain.tile_bytes / (1 << 20), self->terrain.resident_tiles, self->terrain.tile_count,
               (unsigned long long)self->terrain.loads);
    printf("peak memory  %.0f MiB\n\n%-20s %9s %7s %11s\n", self->peak_rss_mb, "pass", "ms", "draws", "triangles");
    for (const pass_result *pass = self->passes; pass < self->passes + self->pass_count; pass++)
        printf("%-20s %9.2f %7u %11.0f\n", pass->name, pass->ms, pass->draws, (double)pass->triangles);
}

bool run_bench(pc_engine *engine, const settings *given, pc_error *err) {
    bench self = {.engine = engine, .given = given, .frames = given->frames ? given->frames : DEFAULT_FRAMES};
    double start = now_ms();
    if (!set_stage(engine, given, &self.set, err)) return false;
    self.load_ms = now_ms() - start;
    if ((self.set.info.view
         && !(pc_scene_root(engine, self.set.info.scene, &self.root, err) && frame_whole_turn(&self, err)))
        || !run_stage_to(engine, &self.set, given->time, err)
        || !pc_texture_create_target(engine, self.set.width, self.set.height, PC_PIXEL_SRGB8, &self.target, err)
        || !time_frames(&self, err))
        return false;
    self.peak_rss_mb = peak_rss_mb();
    self.shadow_maps_mb = (double)pc_engine_shadow_bytes(engine) / (1 << 20);
    pc_node terrain = self.set.info.terrain;
    if (terrain.generation && !pc_terrain_get_stats(engine, terrain, &self.terrain, err)) return false;
    if ((given->output && !save_frame(&self, err)) || !time_passes(&self, err)) return false;
    if (given->json) return print_json(to_json(&self), err);
    print_report(&self);
    return true;
}
