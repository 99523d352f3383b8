// petrichor render
#include "output.h"
#include "stage.h"
#include "video.h"

// Into the video, or with none into a file of its own.
static bool draw_frame(pc_engine *engine, const settings *given, const stage *set, uint32_t frame, video *film,
                       pc_error *err) {
    pc_image picture;
    if (!run_stage_to(engine, set, frame_time(given, frame), err)
        || !pc_scene_file_render(engine, set->file, &picture, err))
        return false;
    pc_pixels pixels;
    char name[NAME_ROOM];
    bool ok = film ? pc_image_pixels(engine, picture, &pixels, err) && video_write(film, &pixels, err)
                   : frame_name(given, frame, name, err) && pc_image_save_png(engine, picture, name, err);
    pc_image_destroy(engine, picture);
    return ok;
}

static bool draw_frames(pc_engine *engine, const settings *given, const stage *set, video *film, pc_error *err) {
    uint32_t first, end;
    shard_frames(given, &first, &end);
    bool ok = true;
    for (uint32_t frame = first; ok && frame < end; frame++) {
        ok = draw_frame(engine, given, set, frame, film, err);
        if (given->frames) show_progress("frame", (ok ? frame + 1 : end) - first, end - first);
    }
    return ok;
}

bool run_render(pc_engine *engine, const settings *given, pc_error *err) {
    stage set;
    if (!set_stage(engine, given, &set, err)) return false;
    if (!is_video_name(given->output)) return draw_frames(engine, given, &set, NULL, err);
    video film;
    bool ok = video_open(&film, given->output, set.width, set.height, given->fps, err)
              && draw_frames(engine, given, &set, &film, err);
    return video_close(&film, ok, err);
}
