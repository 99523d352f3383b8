// Puts the layers together, and takes them apart.
#include "animation/animations.h"
#include "base/scalar.h"
#include "base/system.h"
#include "frame/frames.h"
#include "image/bitmap.h"
#include "render/renderer.h"
#include "scene/world.h"
#include "scenefile/scene_file.h"
#include "side/draw/painter.h"
#include "side/scene.h"

pc_engine_desc pc_engine_defaults(void) {
    return (pc_engine_desc){
        .stamp = PC_STAMP,
        .backend = pc_backend_cpu(),
        .threads = pc_min_u32(pc_system_core_count(), PC_MAX_THREADS),
        .allocator = pc_system_allocator(),
    };
}

static bool check_engine(const pc_engine_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "engine", err)) return false;
    if (!desc->allocator.allocate || !desc->allocator.release)
        return pc_fail(err, PC_ERROR_ARGUMENT, "engine allocator needs both of its functions");
    return pc_check_range(desc->threads, 1, PC_MAX_THREADS, "engine threads", err);
}

bool pc_engine_create(const pc_engine_desc *desc, pc_engine **out, pc_error *err) {
    *out = NULL;
    pc_engine *engine = check_engine(desc, err) ? pc_allocate(&desc->allocator, 1, sizeof *engine, err) : NULL;
    if (!engine) return false;
    pc_context *context = &engine->context;
    *engine = (pc_engine){
        .context = {.allocator = desc->allocator, .warnings = desc->warnings},
        .images = {.allocator = &context->allocator, .kind = "image", .item_size = sizeof(pc_bitmap)},
    };
    pc_scene_files_create(engine);
    if (!pc_workers_create(&context->allocator, desc->threads, &context->workers, err)
        || !pc_device_create(context, desc->backend, &engine->device, err) || !pc_frames_create(engine, err)
        || !pc_animations_create(engine, err) || !pc_world_create(engine, err) || !pc_renderer_create(engine, err)
        || !pc_sides_create(engine, err)) {
        pc_engine_destroy(engine);
        return false;
    }
    *out = engine;
    return true;
}

void pc_engine_destroy(pc_engine *engine) {
    if (!engine) return;
    pc_sides_destroy(engine);
    pc_side_painter_destroy(engine);
    pc_renderer_destroy(engine);
    pc_world_destroy(engine);
    pc_scene_files_destroy(engine); // Models and terrains may read their packs until now.
    pc_animations_destroy(engine);
    pc_frames_destroy(engine);
    pc_device_destroy(engine->device);
    pc_image_release_all(engine);
    pc_workers_destroy(engine->context.workers);
    const pc_allocator allocator = engine->context.allocator;
    pc_release(&allocator, engine);
}

const char *pc_engine_device_name(const pc_engine *engine) { return pc_device_capabilities(engine->device)->name; }
