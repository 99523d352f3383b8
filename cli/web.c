// petrichor web: the player's files, a pack, and site.json, which holds what the flags asked for.
#include "files.h"
#include "output.h"
#include "process.h"
#include "stage.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *const player_files[] = {"engine.wasm", "engine.js", "player.js", "player.css", "index.html"};
enum { MAX_FILES = COUNT_OF(player_files) + 3 }; // With two packs and site.json.

typedef struct file_path {
    char text[PATH_MAX];
} file_path;

// One that is too long becomes empty, which names no file.
static file_path path_in(const char *folder, const char *name, const char *ending) {
    file_path path;
    if (snprintf(path.text, sizeof path.text, "%s/%s%s", folder, name, ending) >= PATH_MAX) path.text[0] = '\0';
    return path;
}

static bool find_player(file_path *out, pc_error *err) {
    const char *const places[] = {"web-kit", INSTALLED_KIT "/web"};
    char own[PATH_MAX];
    if (!find_own_folder(own, sizeof own, err)) return false;
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        *out = path_in(own, places[i], "");
        if (access(path_in(out->text, player_files[0], "").text, R_OK) == 0) return true;
    }
    return fail(err, "this copy of Petrichor has no web player. Run \"make web\" in its source folder, and then \"make "
                     "install\" if it is installed. That needs Emscripten, which it installs on Debian and Ubuntu "
                     "(the packages emscripten and node-acorn)");
}

// ---- What the flags asked for

// A vector is copied a number at a time, under its path and each letter of `components`. A single number has none.
static bool copy_value(pc_engine *engine, const stage *set, const char *start, const char *components, json_t *values,
                       pc_error *err) {
    do {
        char path[64];
        double value;
        snprintf(path, sizeof path, "%s%.1s", start, components);
        if (!pc_scene_file_get(engine, set->file, path, &value, err)) return false;
        if (json_object_set_new(values, path, json_real(value)) != 0) return fail(err, "%s is not finite", path);
    } while (*components && *++components);
    return true;
}

// The player sets these after loading. They are read back from the stage, which knows what each flag means.
static bool list_values(pc_engine *engine, const settings *given, const stage *set, json_t *values, pc_error *err) {
    const bool is_fixed = given->has_camera || given->has_target || given->clip;
    const bool is_aimed = is_fixed || given->has_direction;
    // A direction alone is framed again in the browser, whose window may have any shape.
    if (is_aimed && !is_fixed) set->info.view->viewpoint = PC_VIEWPOINT_FRAME;
    const struct {
        bool given;
        const char *path, *components;
    } flags[] = {
        {given->has_tonemap, "view.tonemap", ""},
        {given->has_exposure, "view.exposure", ""},
        {given->view.plain, "view.plain", ""},
        {given->has_fov, "view.camera.vertical_fov", ""},
        {given->has_margin, "view.margin", ""},
        {given->has_background, "view.background", ""},
        {given->has_background, "view.background_color.", "rgb"},
        {given->without_lighting, "view.lighting", ""},
        {given->without_water, "view.water", ""},
        {given->without_rain, "view.rain", ""},
        {is_aimed, "view.viewpoint", ""},
        {is_aimed, "view.position.", "xyz"},
        {is_aimed, "view.target.", "xyz"},
    };
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (flags[i].given && !copy_value(engine, set, flags[i].path, flags[i].components, values, err)) return false;
    return true;
}

static bool add_clip(const char *clip, json_t *overrides) {
    json_t *animation = json_pack("{ss}", "clip", clip);
    char *text = json_dumps(animation, 0);
    bool ok = text && json_array_append_new(overrides, json_sprintf("nodes.model.animation=%s", text)) == 0;
    free(text);
    json_decref(animation);
    return ok;
}

static bool list_overrides(const settings *given, json_t *overrides, pc_error *err) {
    bool ok = true;
    for (uint32_t i = 0; i < given->override_count; i++)
        ok = ok && json_array_append_new(overrides, json_string(given->overrides[i])) == 0;
    if (given->upright)
        ok = ok && json_array_append_new(overrides, json_sprintf("nodes.model.rotation=%s", given->upright)) == 0;
    return (ok && (!given->clip || add_clip(given->clip, overrides)))
           || fail(err, "the values of --set and --clip must be UTF-8");
}

static json_t *title_of(const char *path) {
    const stem own = stem_of(path);
    char title[NAME_MAX + 1];
    snprintf(title, sizeof title, "%.*s", own.length, own.text);
    return json_text(title);
}

// Setting the stage here refuses a bad flag now, and not in a visitor's browser.
static bool describe(pc_engine *engine, const settings *given, json_t **out, pc_error *err) {
    stage set;
    if (!set_stage(engine, given, &set, err)) return false;
    *out = json_pack("{so si si sf sb ss s[] s{} s{}}", "title", title_of(given->files[0]), "width",
                     given->has_size ? set.width : 0, "height", given->has_size ? set.height : 0, "time", given->time,
                     "shaders", given->loading.allows_shaders, "variant", given->variant ? given->variant : "",
                     "overrides", "values", "packs");
    bool ok = (*out || fail(err, "out of memory for site.json"))
              && list_overrides(given, json_object_get(*out, "overrides"), err)
              && list_values(engine, given, &set, json_object_get(*out, "values"), err);
    strike_stage(engine, &set);
    return ok;
}

// ---- Writing. Each file is written under another name, and none replaces an older one until all are whole.

typedef struct site {
    const char *folder;
    const char *names[MAX_FILES];
    size_t count;
} site;

static file_path draft_of(const site *self, const char *name) {
    char ending[32];
    snprintf(ending, sizeof ending, ".petrichor-%ld", (long)getpid());
    return path_in(self->folder, name, ending);
}

static file_path add_draft(site *self, const char *name) { return draft_of(self, self->names[self->count++] = name); }

static bool fail_to_write(const site *self, const char *name, pc_error *err) {
    return fail(err, "%s/%s: cannot write: %s", self->folder, name, strerror(errno));
}

static bool add_pack(site *self, const char *name, const pc_pack_desc *desc, json_t *sizes, pc_error *err) {
    pc_pack *pack = NULL;
    bool ok = pc_pack_create(desc, &pack, err) && pc_pack_save(pack, add_draft(self, name).text, err)
              && (json_object_set_new(sizes, name, json_integer((json_int_t)pc_pack_bytes(pack).size)) == 0
                  || fail(err, "out of memory for site.json"));
    pc_pack_destroy(pack);
    return ok;
}

static bool add_packs(site *self, const settings *given, json_t *sizes, pc_error *err) {
    pc_pack_desc scene = pc_pack_defaults(); // It has no sink for warnings: the stage has given them.
    scene.loading = &given->loading;
    scene.threads = given->engine.threads;
    scene.for_web = true;
    pc_pack_desc panorama = scene;
    panorama.path = given->environment;
    panorama.kind = PC_FILE_PICTURE;
    scene.path = given->files[0];
    scene.overrides = given->overrides;
    scene.override_count = given->override_count;
    return add_pack(self, "scene.pcpack", &scene, sizes, err)
           && (!panorama.path || add_pack(self, "environment.pcpack", &panorama, sizes, err));
}

static bool add_copy(site *self, const char *player, const char *name, pc_error *err) {
    FILE *from = fopen(path_in(player, name, "").text, "rb");
    if (!from) return fail(err, "%s/%s: cannot open: %s", player, name, strerror(errno));
    FILE *to = fopen(add_draft(self, name).text, "wb");
    char block[BUFSIZ];
    for (size_t size; to && (size = fread(block, 1, sizeof block, from)) > 0;) fwrite(block, 1, size, to);
    bool ok = to && !ferror(from) && !ferror(to);
    fclose(from);
    return (to && fclose(to) == 0 && ok) || fail_to_write(self, name, err);
}

// The page counts its progress against this.
static bool note_engine_size(const char *player, json_t *description, pc_error *err) {
    const file_path engine = path_in(player, player_files[0], "");
    struct stat status;
    return (stat(engine.text, &status) == 0
            && json_object_set_new(description, "engine", json_integer(status.st_size)) == 0)
           || fail(err, "%s: cannot measure: %s", engine.text, strerror(errno));
}

static bool add_drafts(site *self, const settings *given, const char *player, json_t *description, pc_error *err) {
    if (!add_packs(self, given, json_object_get(description, "packs"), err)
        || !note_engine_size(player, description, err))
        return false;
    if (json_dump_file(description, add_draft(self, "site.json").text, JSON_INDENT(2)) != 0)
        return fail_to_write(self, "site.json", err);
    for (size_t i = 0; i < COUNT_OF(player_files); i++)
        if (!add_copy(self, player, player_files[i], err)) return false;
    return true;
}

static bool publish(const site *self, pc_error *err) {
    struct stat status;
    for (size_t i = 0; i < self->count; i++)
        if (lstat(path_in(self->folder, self->names[i], "").text, &status) == 0 && S_ISDIR(status.st_mode))
            return fail(err, "%s/%s: it is a folder, and the site needs a file there", self->folder, self->names[i]);
    for (size_t i = 0; i < self->count; i++)
        if (rename(draft_of(self, self->names[i]).text, path_in(self->folder, self->names[i], "").text) != 0)
            return fail_to_write(self, self->names[i], err);
    return true;
}

static bool write_site(const settings *given, const char *player, json_t *description, pc_error *err) {
    site self = {.folder = given->output};
    const bool is_new = mkdir(self.folder, 0777) == 0;
    if (!is_new && errno != EEXIST) return fail(err, "%s: cannot make the folder: %s", self.folder, strerror(errno));
    if (!is_folder(self.folder)) return fail(err, "%s: it is not a folder", self.folder);
    if (is_same_file(given->files[0], path_in(self.folder, "site.json", "").text))
        return fail(err, "%s: the site's own site.json would replace it; choose another folder", given->files[0]);
    if (add_drafts(&self, given, player, description, err) && publish(&self, err)) return true;
    for (size_t i = 0; i < self.count; i++) unlink(draft_of(&self, self.names[i]).text);
    if (is_new) rmdir(self.folder);
    return false;
}

bool run_web(pc_engine *engine, const settings *given, pc_error *err) {
    file_path player;
    json_t *description = NULL;
    bool ok = find_player(&player, err) && describe(engine, given, &description, err)
              && write_site(given, player.text, description, err);
    json_decref(description);
    return ok;
}
