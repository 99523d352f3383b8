#include "clip.h"

#include "output.h"

#include <stdio.h>
#include <stdlib.h>

bool get_clip(pc_engine *engine, const stage *set, clip_state *out, pc_error *err) {
    *out = (clip_state){.index = PC_NONE, .name = ""};
    if (set->info.kind != PC_SCENE_FILE_MODEL) return true;
    pc_node root;
    pc_player player;
    pc_player_state state;
    pc_rig_desc rig;
    if (!pc_scene_root(engine, set->info.scene, &root, err) || !pc_model_player(engine, root, &player, err)
        || !pc_player_get_state(engine, player, &state, err) || !pc_rig_get(engine, state.rig, &rig, err))
        return false;
    out->count = rig.clip_count;
    if (state.playback.clip == PC_NONE) return true;
    const pc_clip *clip = &rig.clips[state.playback.clip];
    *out = (clip_state){state.playback.clip, rig.clip_count, clip->name, state.position, pc_clip_duration(clip)};
    return true;
}

static bool get_time(pc_engine *engine, const stage *set, double *out, pc_error *err) {
    pc_scene_file_info now;
    bool ok = pc_scene_file_describe(engine, set->file, &now, err);
    *out = (double)now.steps * PC_STEP;
    return ok;
}

// Running to the present shows what has been changed.
static bool show_changes(pc_engine *engine, const stage *set, pc_error *err) {
    double now;
    return get_time(engine, set, &now, err) && pc_scene_file_run_to(engine, set->file, now, err);
}

bool choose_clip(pc_engine *engine, const stage *set, const char *clip, pc_error *err) {
    json_t *name = json_string(clip);
    char *quoted = json_dumps(name, JSON_ENCODE_ANY), assignment[1024];
    json_decref(name);
    bool fits = quoted
                && snprintf(assignment, sizeof assignment, "nodes.model.animation={\"clip\": %s}", quoted)
                       < (int)sizeof assignment;
    free(quoted);
    if (!fits) return fail(err, "the name of the clip is too long, or is not UTF-8; give its number");
    return pc_scene_file_assign(engine, set->file, assignment, err) && show_changes(engine, set, err);
}

bool seek_clip(pc_engine *engine, const stage *set, double seconds, pc_error *err) {
    double now, speed;
    return get_time(engine, set, &now, err)
           && pc_scene_file_get(engine, set->file, "nodes.model.animation.speed", &speed, err)
           && pc_scene_file_set(engine, set->file, "nodes.model.animation.time", seconds - now * speed, err)
           && show_changes(engine, set, err);
}

enum { MOMENTS = 24, CORNERS = 8 };

static bool find_reach(pc_engine *engine, const stage *set, float duration, pc_vec3 *corners, pc_error *err) {
    const double short_of_the_end = 0.9999; // The end itself would loop to the start.
    for (int i = 0; i < MOMENTS; i++) {
        pc_bounds box;
        if (!seek_clip(engine, set, short_of_the_end * duration * i / (MOMENTS - 1), err)
            || !pc_scene_bounds(engine, set->info.scene, &box, err))
            return false;
        if (box.min.x > box.max.x) box = (pc_bounds){set->center, set->center};
        for (int k = 0; k < CORNERS; k++)
            *corners++ =
                (pc_vec3){k & 1 ? box.max.x : box.min.x, k & 2 ? box.max.y : box.min.y, k & 4 ? box.max.z : box.min.z};
    }
    return true;
}

// It frames a scene that holds only the corners of the model's bounds at many moments.
bool frame_clip(pc_engine *engine, const stage *set, pc_error *err) {
    pc_vec3 corners[MOMENTS * CORNERS];
    pc_mesh_desc points = pc_mesh_defaults();
    points.topology = PC_TOPOLOGY_POINTS;
    points.vertex_count = COUNT_OF(corners);
    points.positions = corners;
    pc_node_desc holder = pc_node_defaults();
    pc_scene scene = {0};
    clip_state clip;
    double start;
    bool ok = get_clip(engine, set, &clip, err)
              && pc_scene_file_get(engine, set->file, "nodes.model.animation.time", &start, err)
              && find_reach(engine, set, clip.duration, corners, err) && seek_clip(engine, set, start, err)
              && pc_scene_create(engine, &scene, err) && pc_mesh_create(engine, &points, &holder.mesh, err)
              && pc_node_create(engine, scene, &holder, &(pc_node){0}, err)
              && pc_view_frame_scene(engine, scene, set->info.view, err);
    pc_scene_destroy(engine, scene);
    pc_mesh_destroy(engine, holder.mesh);
    return ok;
}
