#include "studio.h"

#include "aim.h"
#include "destination.h"
#include "files.h"
#include "guard.h"
#include "output.h"
#include "process.h"
#include "video.h"

// One file, on its way to pictures.
typedef struct job {
    studio *in;
    settings given;
    guard inputs;
    stage set;
    uint32_t written;
} job;

static void note_warning(void *user, const char *message) {
    studio *self = user;
    complain("warning: %s", message);
    json_array_append_new(self->warnings, json_text(message));
}

static bool check_strictly(const studio *self, const char *file, pc_error *err) {
    const size_t count = json_array_size(self->warnings);
    return !self->given->strict || count == 0
           || fail(err, "%s: it has %zu warning%s, and --strict allows none", file, count, plural(count));
}

bool studio_open(studio *self, const settings *given, pc_error *err) {
    *self = (studio){given, .warnings = json_array()};
    pc_engine_desc desc = given->engine;
    desc.warnings = (pc_warning_sink){note_warning, self};
    if (!self->warnings) return fail(err, "out of memory");
    if (!pc_engine_create(&desc, &self->engine, err)) return false;
    json_array_clear(self->warnings); // They are the machine's, and no file's.
    return !given->environment
           || (pc_environment_load(self->engine, given->environment, &given->loading, &self->panorama, err)
               && check_strictly(self, given->environment, err));
}

void studio_close(studio *self) {
    pc_engine_destroy(self->engine);
    json_decref(self->warnings);
}

static bool save_as(const job *self, pc_image picture, const char *name, pc_error *err) {
    pc_engine *engine = self->in->engine;
    if (self->given.format == FORMAT_JPEG) return pc_image_save_jpeg(engine, picture, name, self->given.quality, err);
    if (self->given.format == FORMAT_WEBP) return pc_image_save_webp(engine, picture, name, self->given.quality, err);
    return pc_image_save_png(engine, picture, name, err);
}

// Ending meanwhile would leave the library's temporary file. A pipe has none, and may keep its writer waiting for ever.
static bool save(const job *self, pc_image picture, uint32_t frame, pc_error *err) {
    char name[NAME_ROOM];
    if (!frame_name(&self->given, frame, name, err)) return false;
    if (!is_stream(name)) put_off_ending();
    const bool ok = save_as(self, picture, name, err);
    allow_ending();
    return ok;
}

// Into the video, or with none into a file of its own.
static bool draw_frame(job *self, uint32_t frame, video *film, pc_error *err) {
    pc_engine *engine = self->in->engine;
    const settings *given = &self->given;
    pc_image picture;
    if (!run_stage_to(engine, &self->set, frame_time(given, frame), err)
        || (given->turntable && !turn_table(engine, &self->set, (double)frame / given->frames, err))
        || !pc_scene_file_render(engine, self->set.file, &picture, err))
        return false;
    pc_pixels pixels;
    bool ok = check_strictly(self->in, given->files[0], err)
              && (film ? pc_image_pixels(engine, picture, &pixels, err) && video_write(film, &pixels, err)
                       : save(self, picture, frame, err));
    pc_image_destroy(engine, picture);
    self->written += ok;
    return ok;
}

static bool is_skipped(const settings *given, uint32_t frame) {
    char name[NAME_ROOM];
    if (!given->skips_finished) return false;
    if (given->format == FORMAT_Y4M) return is_finished(given->output);
    return frame_name(given, frame, name, &(pc_error){0}) && is_finished(name);
}

static bool has_work(const settings *given) {
    uint32_t first, end;
    shard_frames(given, &first, &end);
    while (first < end && is_skipped(given, first)) first++;
    return first < end || !given->skips_finished;
}

static bool draw_frames(job *self, video *film, pc_error *err) {
    uint32_t first, end;
    shard_frames(&self->given, &first, &end);
    bool ok = true;
    for (uint32_t frame = first; ok && frame < end; frame++) {
        ok = (!film && is_skipped(&self->given, frame)) || draw_frame(self, frame, film, err);
        if (self->given.frames) show_progress("frame", (ok ? frame + 1 : end) - first, end - first);
    }
    return ok;
}

static bool draw_video(job *self, pc_error *err) {
    video film;
    bool ok = video_open(&film, self->given.output, self->set.width, self->set.height, self->given.fps, err)
              && draw_frames(self, &film, err);
    ok = video_close(&film, ok, err);
    if (!ok) self->written = 0;
    return ok;
}

static bool draw_file(job *self, pc_error *err) {
    studio *in = self->in;
    self->given.panorama = in->panorama;
    self->given.engine.warnings = (pc_warning_sink){note_warning, in};
    post_guard(&self->inputs, &self->given);
    if (!set_stage(in->engine, &self->given, &self->set, err)) return false;
    bool ok = check_guard(&self->inputs, &self->set, err) && check_strictly(in, self->given.files[0], err)
              && (self->given.format == FORMAT_Y4M ? draw_video(self, err) : draw_frames(self, NULL, err));
    strike_stage(in->engine, &self->set);
    return ok;
}

json_t *studio_draw(studio *self, uint32_t file) {
    job work = {.in = self};
    char name[NAME_ROOM];
    pc_error err = {0};
    json_array_clear(self->warnings);
    bool ok = settings_for_file(self->given, file, name, &work.given, &err);
    const bool is_needed = ok && has_work(&work.given);
    if (is_needed) ok = draw_file(&work, &err);
    const char *status = is_needed ? "done" : "skipped";
    return json_pack("{ss si so so*}", "status", ok ? status : "failed", "written", (int)work.written, "warnings",
                     json_copy(self->warnings), "error", ok ? NULL : json_text(err.message));
}
