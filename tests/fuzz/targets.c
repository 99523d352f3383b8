// What each target does with its input: it loads it, and goes on to use it as far as that is cheap.
#include "trial.h"

#include "device/bundle.h"
#include "device/front.h"
#include "shader_kit_id.h"

#include <petrichor/petrichor.h>

#include <stdlib.h>
#include <string.h>

static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

static bool make_pack(const trial *self, pc_file_kind kind, pc_error *err) {
    if (self->depth < TRIAL_PACK) return true;
    pc_pack_desc desc = pc_pack_defaults();
    desc.path = self->path;
    desc.kind = kind;
    desc.loading = &self->options;
    desc.threads = 1;
    desc.allocator = self->allocator;
    pc_pack *pack;
    bool ok = pc_pack_create(&desc, &pack, err);
    pc_pack_destroy(pack);
    return ok;
}

// ---- Models

static bool play_last_clip(pc_engine *engine, pc_model model, pc_node root, pc_error *err) {
    pc_rig rig;
    pc_rig_desc contents;
    pc_player player;
    if (!pc_model_rig(engine, model, &rig, err) || !pc_rig_get(engine, rig, &contents, err)) return false;
    if (!contents.clip_count) return true;
    pc_playback playback = pc_playback_defaults();
    playback.clip = contents.clip_count - 1;
    return pc_model_player(engine, root, &player, err) && pc_player_play(engine, player, &playback, 0, err)
           && pc_player_advance(engine, player, 0.4, err);
}

static bool draw(const trial *self, pc_scene scene, pc_error *err) {
    pc_view_desc view = pc_view_defaults();
    view.width = view.height = 8;
    view.environment_intensity = 0; // Filtering the daylight would take longer than all the rest.
    view.shadows.enabled = false;
    return self->depth < TRIAL_DRAW || pc_scene_render(self->engine, scene, &view, &(pc_image){0}, err);
}

static bool use_model(trial *self, pc_error *err) {
    pc_engine *engine = self->engine;
    pc_model model;
    pc_scene scene;
    pc_node root;
    return pc_model_load(engine, self->path, &self->options, &model, err) && pc_scene_create(engine, &scene, err)
           && pc_model_place(engine, model, scene, &root, err) && play_last_clip(engine, model, root, err)
           && draw(self, scene, err) && make_pack(self, PC_FILE_MODEL, err);
}

// ---- Pictures

static bool use_picture(trial *self, pc_error *err) {
    pc_texture_desc texture = pc_texture_defaults();
    pc_image_info info;
    if (!pc_image_load(self->engine, self->path, &self->options, &texture.image, err)
        || !pc_image_describe(self->engine, texture.image, &info, err))
        return false;
    texture.layer = info.layer_count - 1;
    return pc_texture_create(self->engine, &texture, &(pc_texture){0}, err)
           && pc_image_level(self->engine, texture.image, texture.layer, info.level_count - 1, &(pc_pixels){0}, err)
           && make_pack(self, PC_FILE_PICTURE, err);
}

// ---- Scenes

enum { MAX_SETTINGS = 4, SETTINGS_ROOM = 512 };

// The lines of a file in the parcel, each a "PATH=VALUE".
typedef struct settings {
    char text[SETTINGS_ROOM];
    const char *lines[MAX_SETTINGS];
    uint32_t count;
} settings;

static void read_settings(const trial *self, const char *name, settings *out) {
    const pc_bytes file = parcel_find(self->input, name);
    *out = (settings){0};
    if (file.size) memcpy(out->text, file.data, file.size < SETTINGS_ROOM ? file.size : SETTINGS_ROOM - 1);
    for (char *line = strtok(out->text, "\n"); line && out->count < MAX_SETTINGS; line = strtok(NULL, "\n"))
        out->lines[out->count++] = line;
}

// The lines of "before.set" replace the file's values, as --set does, and those of "after.set" change its world.
static bool use_scene(trial *self, pc_error *err) {
    settings before, after;
    read_settings(self, "before.set", &before);
    read_settings(self, "after.set", &after);
    pc_scene_file_desc desc = pc_scene_file_defaults();
    desc.path = self->path;
    desc.loading = &self->options;
    desc.overrides = before.lines;
    desc.override_count = before.count;
    pc_scene_file file;
    bool ok = pc_scene_file_load(self->engine, &desc, &file, err);
    for (uint32_t i = 0; ok && i < after.count; i++) ok = pc_scene_file_assign(self->engine, file, after.lines[i], err);
    return ok && pc_scene_file_step(self->engine, file, err) && make_pack(self, PC_FILE_SCENE, err);
}

static bool use_pack(trial *self, pc_error *err) {
    if (starts_with(self->path, "model")) return use_model(self, err);
    return starts_with(self->path, "picture") ? use_picture(self, err) : use_scene(self, err);
}

// ---- Land

static bool use_land(trial *self, pc_error *err) {
    pc_engine *engine = self->engine;
    if (!starts_with(self->path, "tiles/"))
        return pc_impostor_load(engine, self->path, &self->options, &(pc_impostor){0}, err);
    pc_terrain_desc desc = pc_terrain_defaults();
    desc.tiles = "tiles";
    desc.loading = &self->options;
    pc_scene scene;
    pc_node node;
    return pc_scene_create(engine, &scene, err) && pc_scene_root(engine, scene, &node, err)
           && pc_node_set_terrain(engine, node, &desc, err)
           && pc_terrain_sample(engine, node, 100, 100, &(pc_terrain_point){0}, err);
}

// ---- Bundles

static uint8_t *put(uint8_t *at, const void *data, size_t size) { return (uint8_t *)memcpy(at, data, size) + size; }

// No search would find the release's name or a checksum, so an input that is not a whole bundle is given them.
static pc_bytes frame_bundle(pc_bytes contents) {
    if (contents.size >= PC_BUNDLE_MAGIC_SIZE && memcmp(contents.data, PC_BUNDLE_MAGIC, PC_BUNDLE_MAGIC_SIZE) == 0)
        return exact_copy(contents);
    const uint32_t numbers[] = {PC_BUNDLE_VERSION, sizeof PC_SHADER_KIT_ID};
    const size_t checked = PC_BUNDLE_MAGIC_SIZE + sizeof numbers + sizeof PC_SHADER_KIT_ID + contents.size;
    uint8_t *whole = malloc(checked + sizeof(uint32_t));
    if (!whole) abort();
    uint8_t *at = put(put(whole, PC_BUNDLE_MAGIC, PC_BUNDLE_MAGIC_SIZE), numbers, sizeof numbers);
    at = put(put(at, PC_SHADER_KIT_ID, sizeof PC_SHADER_KIT_ID), contents.data, contents.size);
    put(at, &(uint32_t){pc_bundle_checksum(whole, checked)}, sizeof(uint32_t));
    return (pc_bytes){whole, checked + sizeof(uint32_t)};
}

// Only the cpu back end loads a bundle's native code, so this reads for a device that has no back end at all.
static bool use_bundle(trial *self, pc_error *err) {
    pc_device device = {.context = &self->engine->context};
    const pc_bytes whole = frame_bundle(self->input->files[0].bytes);
    pc_bundle_code *code = pc_bundle_code_create(&device, whole, err);
    const bool ok = code;
    pc_bundle_code_destroy(&device, code);
    free((void *)whole.data);
    return ok;
}

// Formats that share a function are told apart by their bytes, so it is the seeds that steer a target to its parser.
const fuzz_target fuzz_targets[] = {
    {"gltf", "model.gltf", use_model},        {"pack", "scene.pcpack", use_pack},
    {"ktx2", "picture.ktx2", use_picture},    {"obj", "model.obj", use_model},
    {"scene", "scene.json", use_scene},       {"radiance", "picture.hdr", use_picture},
    {"tga", "picture.tga", use_picture},      {"land", "impostor.json", use_land},
    {"bundle", "paint.pcshader", use_bundle}, {NULL, NULL, NULL},
};
