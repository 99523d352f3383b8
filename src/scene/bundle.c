#include "scene/bundle.h"

#include "frame/frames.h"
#include "scene/world.h"

static pc_bundle_code **find(const pc_engine *engine, pc_bundle bundle, pc_error *err) {
    return pc_pool_find(&engine->world->bundles, bundle.slot, bundle.generation, err);
}

const pc_bundle_code *pc_bundle_find(const pc_engine *engine, pc_bundle bundle, pc_error *err) {
    pc_bundle_code **code = find(engine, bundle, err);
    return code ? *code : NULL;
}

static pc_bundle_code *make_code(pc_engine *engine, const void *bytes, size_t size, pc_error *err) {
    return pc_bundle_code_create(engine->device, (pc_bytes){bytes, bytes ? size : 0}, err);
}

static void drop_code(pc_engine *engine, pc_bundle_code *code) {
    pc_pipelines_forget(&engine->frames->pipelines, &code->shader);
    pc_bundle_code_destroy(engine->device, code);
}

bool pc_bundle_create(pc_engine *engine, const void *bytes, size_t size, pc_bundle *out, pc_error *err) {
    *out = (pc_bundle){0};
    pc_bundle_code *code = make_code(engine, bytes, size, err);
    pc_bundle_code **place = code ? pc_pool_add(&engine->world->bundles, &out->slot, &out->generation, err) : NULL;
    if (!place) {
        pc_bundle_code_destroy(engine->device, code);
        return false;
    }
    *place = code;
    return true;
}

bool pc_bundle_update(pc_engine *engine, pc_bundle bundle, const void *bytes, size_t size, pc_error *err) {
    pc_bundle_code **place = find(engine, bundle, err), *code = place ? make_code(engine, bytes, size, err) : NULL;
    if (!code) return false;
    bool ok = pc_pipelines_relink(&engine->frames->pipelines, &(*place)->shader, &code->shader, err);
    drop_code(engine, ok ? *place : code);
    if (ok) *place = code;
    return ok;
}

// Creates the bundle if it is {0}.
static bool read_file(pc_engine *engine, const char *path, const pc_load_options *options, pc_bundle *bundle,
                      pc_error *err) {
    pc_reading reading;
    pc_file file;
    if (!pc_reading_start(&engine->context.allocator, options, &reading, err)
        || !pc_reading_open(&reading, path, PC_FILE_SHADER, &file, err))
        return false;
    bool ok = bundle->generation ? pc_bundle_update(engine, *bundle, file.bytes.data, file.bytes.size, err)
                                 : pc_bundle_create(engine, file.bytes.data, file.bytes.size, bundle, err);
    pc_file_close(&file);
    return ok || pc_fail_within(err, "%s", path);
}

bool pc_bundle_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_bundle *out,
                    pc_error *err) {
    *out = (pc_bundle){0};
    return read_file(engine, path, options, out, err);
}

bool pc_bundle_reload(pc_engine *engine, pc_bundle bundle, const char *path, const pc_load_options *options,
                      pc_error *err) {
    return find(engine, bundle, err) && read_file(engine, path, options, &bundle, err);
}

void pc_bundle_destroy(pc_engine *engine, pc_bundle bundle) {
    pc_bundle_code **place = find(engine, bundle, NULL);
    if (!place) return;
    drop_code(engine, *place);
    pc_pool_remove(&engine->world->bundles, bundle.slot);
}

void pc_bundles_release(pc_engine *engine) {
    pc_pool *bundles = &engine->world->bundles;
    for (uint32_t slot = 0; slot < bundles->slot_count; slot++) {
        pc_bundle_code **place = pc_pool_at(bundles, slot);
        if (place) drop_code(engine, *place);
    }
    pc_pool_release(bundles);
}
