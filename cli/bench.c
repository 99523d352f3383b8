// petrichor bench
#include "output.h"
#include "stage.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

// The turn is by the frame and not by the clock, so that every back end draws the same frames.
enum { FRAMES_PER_TURN = 120, PASS_TIMING_FRAMES = 8, MAX_PASSES = 64 };

typedef struct pass_result {
    char name[64];
    double ms;
    uint32_t draws;
    uint64_t triangles;
} pass_result;

typedef struct bench {
    pc_engine *engine;
    const settings *given;
    stage set;
    pc_node root;
    pc_texture target;
    double load_ms, first_frame_ms, median_ms, p95_ms, fastest_ms, slowest_ms, peak_rss_mb;
    pass_result passes[MAX_PASSES];
    uint32_t pass_count;
} bench;

static double now_ms(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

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

static bool draw_finished_frame(const bench *self, uint32_t frame, pc_error *err) {
    return pc_node_set_transform(self->engine, self->root, turn_for(frame, self->set.center), err)
           && pc_scene_draw(self->engine, self->set.scene, &self->set.view, self->target, err)
           && pc_frame_wait(self->engine, err);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// The first frame pays for shaders and targets, so it is kept apart, unless it is the only one.
static void summarize(bench *self, double *times, uint32_t count) {
    self->first_frame_ms = times[0];
    if (count > 1) times++, count--;
    qsort(times, count, sizeof *times, compare_times);
    self->median_ms = (times[(count - 1) / 2] + times[count / 2]) / 2;
    self->p95_ms = times[(count * 95 + 99) / 100 - 1]; // By the nearest rank.
    self->fastest_ms = times[0];
    self->slowest_ms = times[count - 1];
}

static bool time_frames(bench *self, pc_error *err) {
    uint32_t count = self->given->frames;
    double *times = calloc(count, sizeof *times);
    if (!times) return fail(err, "out of memory for the times of %u frames", count);
    bool ok = true;
    for (uint32_t frame = 0; ok && frame < count; frame++) {
        double start = now_ms();
        ok = draw_finished_frame(self, frame, err);
        times[frame] = now_ms() - start;
        show_progress("frame", ok ? frame + 1 : count, count);
    }
    summarize(self, times, count);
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

// Timing a pass means waiting for it, which would slow the frames above. So a few of them are drawn again.
static bool time_passes(bench *self, pc_error *err) {
    uint32_t frames = self->given->frames, count = frames < PASS_TIMING_FRAMES ? frames : PASS_TIMING_FRAMES;
    pc_frame_time_passes(self->engine, true);
    for (uint32_t i = 0; i < count; i++) {
        if (!draw_finished_frame(self, i * frames / count, err)) return false;
        pc_frame_stats stats = pc_frame_statistics(self->engine);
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
    pc_pixels pixels = {self->set.view.width, self->set.view.height, PC_PIXEL_SRGB8, NULL};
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

static json_t *to_json(const bench *self) {
    json_t *passes = json_array();
    for (const pass_result *pass = self->passes; pass < self->passes + self->pass_count; pass++)
        json_array_append_new(passes, json_pack("{so sf sI sI}", "name", json_text(pass->name), "ms", pass->ms, "draws",
                                                (json_int_t)pass->draws, "triangles", (json_int_t)pass->triangles));
    // clang-format off
    return json_pack("{so si si si s{sf sf sf sf} sf sf sf so}",
                     "device", json_text(pc_engine_device_name(self->engine)),
                     "width", (int)self->set.view.width, "height", (int)self->set.view.height,
                     "frames", (int)self->given->frames,
                     "frame_ms", "median", self->median_ms, "p95", self->p95_ms,
                                 "min", self->fastest_ms, "max", self->slowest_ms,
                     "first_frame_ms", self->first_frame_ms, "load_ms", self->load_ms,
                     "peak_rss_mb", self->peak_rss_mb, "passes", passes);
    // clang-format on
}

static void print_report(const bench *self) {
    printf("device       %s\n", printable_text(pc_engine_device_name(self->engine)).text);
    printf("frames       %u at %ux%u\n", self->given->frames, self->set.view.width, self->set.view.height);
    printf("load         %.1f ms\n", self->load_ms);
    printf("first frame  %.2f ms\n", self->first_frame_ms);
    printf("frame        %.2f ms median, %.2f p95, %.2f to %.2f\n", self->median_ms, self->p95_ms, self->fastest_ms,
           self->slowest_ms);
    printf("peak memory  %.0f MiB\n\n%-20s %9s %7s %11s\n", self->peak_rss_mb, "pass", "ms", "draws", "triangles");
    for (const pass_result *pass = self->passes; pass < self->passes + self->pass_count; pass++)
        printf("%-20s %9.2f %7u %11.0f\n", pass->name, pass->ms, pass->draws, (double)pass->triangles);
}

bool run_bench(pc_engine *engine, const settings *given, pc_error *err) {
    bench self = {.engine = engine, .given = given};
    double start = now_ms();
    if (!set_stage(engine, given, &self.set, err)) return false;
    self.load_ms = now_ms() - start;
    if (!pc_scene_root(engine, self.set.scene, &self.root, err)
        || !pc_texture_create_target(engine, given->view.width, given->view.height, PC_PIXEL_SRGB8, &self.target, err)
        || !time_frames(&self, err))
        return false;
    self.peak_rss_mb = peak_rss_mb();
    if ((given->output && !save_frame(&self, err)) || !time_passes(&self, err)) return false;
    if (given->json) return print_json(to_json(&self), err);
    print_report(&self);
    return true;
}
