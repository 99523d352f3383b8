// Which probes a frame works on, and how their cubes move on.
#include "render/environment.h"
#include "render/probes/probes.h"

enum { LAST_FACE = PC_CUBE_FACES - 1 };

typedef struct probe_step {
    pc_engine *engine;
    pc_probe *probe;
} probe_step;

// ---- As the frame runs

// A cube that has been shown at another size is not used again.
static bool have_cube(const probe_step *step, pc_probe_cube *cube, uint32_t last_side, pc_error *err) {
    pc_device *device = step->engine->device;
    uint32_t side = step->probe->desc.size;
    if (cube->texture && pc_device_describe_texture(cube->texture)->width == side) return true;
    pc_device_destroy_texture(device, cube->texture);
    cube->texture = NULL;
    return pc_cube_create(device, side, last_side, &cube->texture, err);
}

static void swap_cubes(pc_probe_cube *a, pc_probe_cube *b) {
    const pc_probe_cube first = *a;
    *a = *b;
    *b = first;
}

static bool blur_face(const probe_step *step, const pc_probe_cube *source, uint32_t face, pc_error *err) {
    pc_probe_cube *cube = &step->probe->blurring;
    cube->exposure = source->exposure;
    return have_cube(step, cube, PC_ROUGHEST_SIDE, err)
           && pc_prefilter_face(step->engine, source->texture, cube->texture, face, err);
}

static void show(const probe_step *step) {
    pc_probe *probe = step->probe;
    swap_cubes(&probe->blurring, &probe->shown);
    probe->captured_in = step->engine->frames->count;
    probe->is_stale = probe->is_requested;
}

static bool blur_and_show(const probe_step *step, pc_error *err) {
    for (uint32_t face = 0; face < PC_CUBE_FACES; face++)
        if (!blur_face(step, &step->probe->drawing, face, err)) return false;
    show(step);
    return true;
}

static bool finish_whole(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const probe_step *step = data;
    if (!blur_and_show(step, err)) return false;
    step->probe->is_stale = step->probe->is_requested = false;
    pc_probe_drop_work(step->engine, step->probe);
    return true;
}

// While one round of faces is drawn, the round before is blurred. A probe with nothing to show does not wait for that.
static bool finish_face(pc_graph *graph, const void *data, pc_error *err) {
    (void)graph;
    const probe_step *step = data;
    pc_probe *probe = step->probe;
    if (probe->drawn.texture && !blur_face(step, &probe->drawn, probe->face, err)) return false;
    if (probe->face == LAST_FACE) {
        if (probe->drawn.texture) show(step);
        if (!probe->shown.texture && !blur_and_show(step, err)) return false;
        swap_cubes(&probe->drawing, &probe->drawn);
    }
    probe->face = (probe->face + 1) % PC_CUBE_FACES;
    return true;
}

// ---- Planning

static bool add_faces(const pc_capture *capture, bool is_whole, pc_error *err) {
    const probe_step step = {capture->engine, capture->probe};
    if (is_whole) pc_probe_drop_work(step.engine, step.probe);
    if (!have_cube(&step, &step.probe->drawing, 1, err)) return false;
    for (uint32_t face = step.probe->face; face <= (is_whole ? LAST_FACE : step.probe->face); face++)
        if (!pc_probe_face_add(capture, face, is_whole ? 2 : 1, err)) return false;
    const pc_graph_pass blur = {.name = "probe blur",
                                .run = is_whole ? finish_whole : finish_face,
                                .data = &step,
                                .data_size = sizeof step,
                                .always_runs = true};
    return pc_graph_add_pass(&step.engine->frames->graph, &blur, err);
}

static bool wants_whole(const pc_probe *probe) {
    return probe->is_requested || (probe->desc.update == PC_PROBE_STATIC && (probe->is_stale || !probe->shown.texture));
}

// The oldest picture goes first, so none is starved. Of those that have none, it is the nearest to the camera.
static bool goes_before(const pc_probe *a, const pc_probe *b, pc_vec3 eye) {
    if (a->captured_in != b->captured_in) return a->captured_in < b->captured_in;
    return pc_vec3_distance(pc_probe_position(a), eye) < pc_vec3_distance(pc_probe_position(b), eye);
}

static bool has_work(const pc_engine *engine, const pc_scene_record *scene, const pc_view_desc *view) {
    return scene->probes && pc_view_has_probes(view) && pc_probes_are_supported(engine);
}

bool pc_probe_passes_add(const pc_shot *viewer, pc_error *err) {
    pc_engine *engine = viewer->engine;
    pc_scene_record *scene = viewer->scene;
    if (!has_work(engine, scene, &viewer->view) || scene->probes_drawn_in == engine->frames->count) return true;
    scene->probes_drawn_in = engine->frames->count;
    pc_probe *whole = NULL;
    for (pc_probe *probe = scene->probes; probe; probe = probe->next) {
        pc_probe_forget_if_lost(engine, probe);
        if (probe->node->shown && wants_whole(probe) && (!whole || goes_before(probe, whole, viewer->eye.position)))
            whole = probe;
    }
    for (pc_probe *probe = scene->probes; probe; probe = probe->next)
        if ((probe == whole || (probe->node->shown && probe->desc.update == PC_PROBE_ROLLING))
            && !add_faces(&(pc_capture){engine, probe, &viewer->view, false}, probe == whole, err))
            return false;
    return true;
}

bool pc_probes_capture_all(pc_engine *engine, pc_scene scene, const pc_view_desc *view, pc_error *err) {
    pc_scene_record *record = pc_scene_find(engine, scene, err);
    if (!record || !has_work(engine, record, view)) return record;
    if (!pc_scene_update(engine, record, err)) return false;
    for (pc_probe *probe = record->probes; probe; probe = probe->next) {
        pc_probe_forget_if_lost(engine, probe);
        if (!probe->node->shown) continue;
        if (!add_faces(&(pc_capture){engine, probe, view, true}, true, err) || !pc_frame_end(engine, err)) return false;
        pc_frame_begin(engine);
    }
    return true;
}
