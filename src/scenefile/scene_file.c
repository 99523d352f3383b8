// The public face of scene files.
#include "scenefile/scene_file.h"

#include "base/path.h"
#include "frame/frames.h"
#include "scene/material.h"
#include "scenefile/animation.h"
#include "scenefile/reader.h"

#include <math.h>
#include <string.h>

enum { MAX_SIDE = 16384 };

// ---- Loading

pc_scene_file_desc pc_scene_file_defaults(void) { return (pc_scene_file_desc){.stamp = PC_STAMP}; }

bool pc_is_scene_name(const char *path) {
    return pc_name_ends_with(path, ".json") || pc_name_ends_with(path, ".pcmat") || pc_name_ends_with(path, ".pcpack");
}

static bool read_model(pc_script *script, pc_error *err) {
    pc_origin *origin = script->origin;
    script->info.kind = PC_SCENE_FILE_MODEL;
    return pc_scene_load(script->engine, script->path, &origin->options, &script->info.scene, err)
           && pc_read_stand_in(script, err);
}

static bool read_file(pc_script *script, pc_error *err) {
    if (!pc_origin_add(script, script->path, err)) return false;
    if (!pc_is_scene_name(script->path)) return read_model(script, err);
    if (!pc_origin_open(script, PC_FILE_SCENE, err)) return false;
    const bool is_model = !script->origin->tree.root;
    bool ok = is_model || pc_read_scene(script, err) || pc_fail_within(err, "%s", script->path);
    pc_origin_finish(script, script->origin);
    return is_model ? read_model(script, err) : ok;
}

static bool remember_request(pc_script *script, const char *path, const pc_load_options *options, pc_error *err) {
    if (!path) return pc_fail(err, PC_ERROR_ARGUMENT, "the path is NULL");
    if (!pc_reading_start(script->allocator, options, &script->reading, err)) return false;
    const char **root = &script->reading.options.root;
    if (*root && !(*root = pc_arena_copy_text(&script->arena, *root, strlen(*root), err))) return false;
    script->path = pc_arena_copy_text(&script->arena, path, strlen(path), err);
    return script->path && pc_array_push(script->allocator, &script->files, script->path, err);
}

static bool make_world(pc_script *script, const pc_scene_file_desc *desc, pc_error *err) {
    size_t largest = 0;
    for (const pc_section *const *section = script->format->sections; *section; section++)
        if ((*section)->size > largest) largest = (*section)->size;
    script->spare = pc_arena_allocate(&script->arena, 1, largest, err);
    if (!script->spare) return false;
    for (uint32_t i = 0; i < desc->override_count; i++)
        if (!pc_script_assign(script, desc->overrides[i], err)) return pc_fail_within(err, "override");
    if (!pc_keys_apply(script, 0, err)) return false;
    for (size_t i = 0; i < script->objects.count; i++)
        if (!pc_object_create(script, &script->objects.items[i], err)) return false;
    script->running = true;
    return pc_actors_pose(script, 0, err);
}

static bool check_size(uint32_t width, uint32_t height, pc_error *err) {
    return pc_check_range(width, 1, MAX_SIDE, "scene file width", err)
           && pc_check_range(height, 1, MAX_SIDE, "scene file height", err);
}

static bool load(pc_script *script, const pc_scene_file_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "scene_file", err)) return false;
    if (!desc->path) return pc_fail(err, PC_ERROR_ARGUMENT, "scene file path is NULL");
    if (desc->override_count && !desc->overrides)
        return pc_fail(err, PC_ERROR_ARGUMENT, "scene file overrides are NULL");
    if ((desc->width || desc->height) && !check_size(desc->width, desc->height, err)) return false;
    script->width = desc->width;
    script->height = desc->height;
    return remember_request(script, desc->path, desc->loading, err) && read_file(script, err)
           && (make_world(script, desc, err) || pc_fail_within(err, "%s", script->path));
}

// The code in this folder reads its errors, so it always has one of its own.
static bool report(bool ok, const pc_error *own, pc_error *err) {
    if (!ok && err) *err = *own;
    return ok;
}

static pc_script *add_script(pc_engine *engine, pc_scene_file *out, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    *out = (pc_scene_file){0};
    pc_script *script = pc_pool_add(&engine->scene_files, &out->slot, &out->generation, err);
    if (script)
        *script = (pc_script){.engine = engine, .allocator = allocator, .arena = {.allocator = allocator}, .blend = 1};
    return script;
}

bool pc_scene_file_load(pc_engine *engine, const pc_scene_file_desc *desc, pc_scene_file *out, pc_error *err) {
    pc_error own = {0};
    pc_script *script = add_script(engine, out, &own);
    if (script && load(script, desc, &own)) return true;
    pc_scene_file_destroy(engine, *out);
    *out = (pc_scene_file){0};
    return report(false, &own, err);
}

static void destroy_owner(pc_engine *engine, uint32_t slot, uint32_t generation) {
    pc_scene_file_destroy(engine, (pc_scene_file){slot, generation});
}

// The material keeps a script of its own, which nobody else knows of.
bool pc_material_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_material *out,
                      pc_error *err) {
    pc_error own = {0};
    pc_scene_file file;
    pc_script *script = add_script(engine, &file, &own);
    uint32_t material = 0;
    bool ok = script && remember_request(script, path, options, &own)
              && pc_read_material_file(&(pc_scene_reader){.script = script, .err = &own}, script->path, &material)
              && pc_keys_apply(script, 0, &own);
    for (size_t i = 0; ok && i < script->objects.count; i++)
        ok = pc_object_create(script, &script->objects.items[i], &own);
    *out = ok ? script->objects.items[material].made.material : (pc_material){0};
    if (ok)
        pc_material_find(engine, *out, NULL)->owner = (pc_material_owner){destroy_owner, file.slot, file.generation};
    else
        pc_scene_file_destroy(engine, file);
    return report(ok, &own, err);
}

static pc_script *find(pc_engine *engine, pc_scene_file file, pc_error *err) {
    return pc_pool_find(&engine->scene_files, file.slot, file.generation, err);
}

static void release(pc_script *script) {
    pc_release(script->allocator, script->objects.items);
    pc_release(script->allocator, script->keyed.items);
    pc_release(script->allocator, script->actors.items);
    pc_release(script->allocator, script->sliders.items);
    pc_release(script->allocator, script->files.items);
    pc_release(script->allocator, script->named.items);
    pc_key_set_release(&script->name_hashes);
    pc_release(script->allocator, script->overlay.items);
    pc_origins_release(script);
    pc_arena_release(&script->arena);
}

void pc_scene_file_destroy(pc_engine *engine, pc_scene_file file) {
    pc_script *script = find(engine, file, NULL);
    if (!script) return;
    pc_side_destroy(engine, script->info.side);
    pc_scene_destroy(engine, script->info.scene);
    pc_scene_destroy(engine, script->inset_scene);
    for (size_t i = script->objects.count; i-- > 0;) {
        pc_object *object = &script->objects.items[i];
        if (object->section->destroy) object->section->destroy(script, object);
    }
    for (const pc_origin *origin = script->origins; origin; origin = origin->earlier)
        pc_model_destroy(engine, origin->model);
    release(script);
    pc_pool_remove(&engine->scene_files, file.slot);
}

void pc_scene_files_create(pc_engine *engine) {
    engine->scene_files =
        (pc_pool){.allocator = &engine->context.allocator, .kind = "scene file", .item_size = sizeof(pc_script)};
}

void pc_scene_files_destroy(pc_engine *engine) {
    for (uint32_t slot = 0; slot < engine->scene_files.slot_count; slot++) {
        pc_script *script = pc_pool_at(&engine->scene_files, slot);
        if (script) release(script);
    }
    pc_pool_release(&engine->scene_files);
}

bool pc_scene_file_describe(pc_engine *engine, pc_scene_file file, pc_scene_file_info *out, pc_error *err) {
    const pc_script *script = find(engine, file, err);
    *out = script ? script->info : (pc_scene_file_info){0};
    if (!script) return false;
    out->sliders = script->sliders.items;
    out->slider_count = (uint32_t)script->sliders.count;
    out->files = script->files.items;
    out->file_count = (uint32_t)script->files.count;
    for (size_t i = 0; i < script->keyed.count; i++)
        for (const pc_key_track *track = script->objects.items[script->keyed.items[i]].tracks; track;
             track = track->next)
            out->keyed_count += track->mask != 0;
    return true;
}

// ---- Time and values

static bool report_in(const pc_script *script, bool ok, pc_error *own, pc_error *err) {
    return report(ok || pc_fail_within(own, "%s", script->path), own, err);
}

static bool step(pc_script *script, pc_error *err) {
    script->blend = 1;
    double steps = (double)++script->info.steps;
    return pc_keys_apply(script, steps, err) && pc_actors_pose(script, steps, err)
           && (script->info.side_view ? pc_side_step(script->engine, script->info.side, err)
                                      : pc_scene_step(script->engine, script->info.scene, err));
}

// On the way to a moment, a 3D scene needs only its weather and its water.
static bool skim(pc_script *script, pc_error *err) {
    return pc_keys_apply_to_history(script, (double)++script->info.steps, err)
           && pc_scene_step(script->engine, script->info.scene, err);
}

bool pc_scene_file_step(pc_engine *engine, pc_scene_file file, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    return script && report_in(script, step(script, &own), &own, err);
}

// A side view keeps two steps and draws between them. A 3D scene is posed for the moment itself.
static bool pose(pc_script *script, float blend, pc_error *err) {
    if (script->info.side_view) return script->info.side_view->blend = blend, true;
    double steps = script->info.steps ? (double)script->info.steps - 1 + blend : 0;
    script->info.view->time = script->inset_view->time = pc_seconds_of_steps(steps);
    return pc_keys_apply(script, steps, err) && pc_actors_pose(script, steps, err);
}

static bool run_to(pc_script *script, double seconds, pc_error *err) {
    const double ticks_per_step = 4096; // Times are rounded to these, so that 3 and 0.1 * 30 are one moment.
    if (!pc_check_range(seconds, 0, PC_FAR, "the time", err)) return false;
    const uint64_t most = script->reading.options.limits.seconds;
    if (seconds > (double)most)
        return pc_fail(err, PC_ERROR_LIMIT, "the time is %g, and the limit on seconds is %u", seconds, (unsigned)most);
    double moment = floor(seconds / PC_STEP * ticks_per_step + 0.5) / ticks_per_step, steps = ceil(moment);
    if (steps < (double)script->info.steps)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the time is %g, but the scene has run to %g and cannot go back",
                       seconds, (double)script->info.steps * PC_STEP);
    while ((double)script->info.steps < steps)
        if (!(script->info.side_view ? step : skim)(script, err)) return false;
    script->blend = (float)(1 - (steps - moment));
    return pose(script, script->blend, err);
}

bool pc_scene_file_run_to(pc_engine *engine, pc_scene_file file, double seconds, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    return script && report_in(script, run_to(script, seconds, &own), &own, err);
}

bool pc_scene_file_get(pc_engine *engine, pc_scene_file file, const char *path, double *out, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    *out = 0;
    return script && report(pc_script_get(script, path, out, NULL, &own), &own, err);
}

bool pc_scene_file_set(pc_engine *engine, pc_scene_file file, const char *path, double value, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    return script && report(pc_script_set(script, path, value, &own), &own, err);
}

bool pc_scene_file_assign(pc_engine *engine, pc_scene_file file, const char *assignment, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    return script && report(pc_script_assign(script, assignment, &own), &own, err);
}

bool pc_scene_file_resize(pc_engine *engine, pc_scene_file file, uint32_t width, uint32_t height, pc_error *err) {
    pc_script *script = find(engine, file, err);
    if (!script || !check_size(width, height, err)) return false;
    const pc_scene_file_info *info = &script->info;
    if (info->view) return info->view->width = width, info->view->height = height, true;
    pc_side_desc side;
    if (!pc_side_get(engine, info->side, &side, err)) return false;
    info->side_view->width = width;
    info->side_view->height = height;
    side.camera.aspect = (float)width / (float)height;
    return pc_side_set(engine, info->side, &side, err);
}

// ---- Drawing

bool pc_scene_file_render(pc_engine *engine, pc_scene_file file, pc_image *out, pc_error *err) {
    pc_script *script = find(engine, file, err);
    pc_error own;
    *out = (pc_image){0};
    if (!script || !report_in(script, pose(script, script->blend, &own), &own, err)) return false;
    const pc_scene_file_info *info = &script->info;
    bool ok = info->view ? pc_scene_render(engine, info->scene, info->view, out, err)
                         : pc_side_render(engine, info->side, info->side_view, out, err);
    return ok && pc_script_overlay_still(script, out, err);
}

static bool add_passes(pc_script *script, float blend, pc_texture target, pc_error *err) {
    const pc_scene_file_info *info = &script->info;
    pc_error own;
    return pc_check_range(blend, 0, 1, "scene file blend", err)
           && report_in(script, pose(script, blend, &own), &own, err)
           && (info->view ? pc_frame_add_view(script->engine, info->scene, info->view, target, err)
                          : pc_frame_add_side_view(script->engine, info->side, info->side_view, target, err))
           && pc_script_add_overlay(script, target, err);
}

bool pc_frame_add_scene_file(pc_engine *engine, pc_scene_file file, float blend, pc_texture target, pc_error *err) {
    pc_script *script = find(engine, file, err);
    return pc_frame_continue_if(engine, script && add_passes(script, blend, target, err), err);
}
