// The life of objects, whatever their section.
#include "base/path.h"
#include "base/random.h"
#include "scenefile/script.h"

#include <string.h>

bool pc_script_spend(pc_script *script, size_t values, const pc_source *at, pc_error *err) {
    if (script->running || pc_reading_take_elements(&script->reading, values, err)) return true;
    pc_source_set_error(at, err, "makes the scene too large, with its groups and repeats: %s", err->message);
    err->code = PC_ERROR_LIMIT;
    return false;
}

bool pc_object_add(pc_script *script, const pc_section *section, uint32_t parent, uint32_t *index, pc_error *err) {
    *index = (uint32_t)script->objects.count;
    pc_object object = {.section = section, .name = "", .origin = script->origin, .parent = parent, .end = *index + 1};
    object.desc = pc_arena_allocate_zeroed(&script->arena, 1, section->size, err);
    if (!object.desc) return false;
    if (section->defaults) section->defaults(object.desc);
    return pc_array_push(script->allocator, &script->objects, object, err);
}

static bool is_among(const pc_script *script, const pc_object *object, const char *section) {
    return object->origin == script->origin && strcmp(object->section->name, section) == 0;
}

static uint32_t hash_name(const char *section, const char *name) {
    uint64_t hash = 0;
    for (; *section; section++) hash = pc_hash(hash + (uint8_t)*section);
    for (; *name; name++) hash = pc_hash(hash + (uint8_t)*name);
    return (uint32_t)hash;
}

bool pc_object_name(pc_script *script, uint32_t object, const char *name, pc_error *err) {
    uint32_t hash = hash_name(script->objects.items[object].section->name, name), number;
    script->objects.items[object].name = name;
    script->name_hashes.allocator = script->allocator;
    script->name_hashes.key_words = 1;
    return pc_key_set_add(&script->name_hashes, &hash, &number, err)
           && (number < script->named.count || pc_array_push(script->allocator, &script->named, object, err));
}

static bool is_called(const pc_script *script, const pc_object *object, const char *section, const char *name) {
    return strcmp(object->name, name) == 0 && is_among(script, object, section);
}

// Every node names a shape and a material, so those are found by hash. A search serves for whatever that misses.
uint32_t pc_object_find(const pc_script *script, const char *section, const char *name, pc_guess *guess) {
    const pc_object *objects = script->objects.items;
    uint32_t hash = hash_name(section, name), number;
    if (pc_key_set_find(&script->name_hashes, &hash, &number)
        && is_called(script, &objects[script->named.items[number]], section, name))
        return script->named.items[number];
    for (uint32_t i = 0; i < script->objects.count; i++)
        if (is_called(script, &objects[i], section, name)) return i;
    for (uint32_t i = 0; guess && i < script->objects.count; i++)
        if (is_among(script, &objects[i], section)) pc_guess_offer(guess, objects[i].name);
    return PC_NO_OBJECT;
}

static void resolve_handles(const pc_script *script, const pc_field_table *table, char *desc) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->type == PC_FIELD_TABLE) resolve_handles(script, field->table, desc + field->offset);
        if (field->type != PC_FIELD_HANDLE) continue;
        pc_handle handle;
        memcpy(&handle, desc + field->offset, sizeof handle);
        if (handle.slot && !handle.generation)
            memcpy(desc + field->offset, &script->objects.items[handle.slot - 1].made, sizeof handle);
    }
}

// Names the object by its path, with a number for each step that has no name.
static bool fail_in(const pc_script *script, const pc_object *object, pc_error *err) {
    if (object->section->layout == PC_LAYOUT_TOP) return false;
    char path[sizeof err->message / 2] = "";
    for (const pc_object *step = object;; step = &script->objects.items[step->parent]) {
        bool at_top = step->parent == PC_NO_OBJECT;
        size_t place = 0;
        for (const pc_object *other = script->objects.items; other < step; other++)
            place += other->parent == step->parent && other->section == step->section;
        const char *list = at_top || step->section->layout != PC_LAYOUT_TREE ? step->section->name : "children";
        pc_error text;
        if (step->name[0])
            pc_error_set(&text, PC_OK, "%s.%s%s", at_top ? list : "", step->name, path);
        else if (step->section->layout == PC_LAYOUT_SINGLE)
            pc_error_set(&text, PC_OK, "%s", list);
        else
            pc_error_set(&text, PC_OK, "%s%s[%zu]%s", at_top ? "" : ".", list, place, path);
        memcpy(path, text.message, sizeof path - 1);
        if (at_top) return pc_fail_within(err, "%s", path);
    }
}

bool pc_object_create(pc_script *script, pc_object *object, pc_error *err) {
    resolve_handles(script, object->section->table, object->desc);
    pc_origin *const own = script->origin;
    script->origin = object->origin;
    bool ok = !object->section->create || object->section->create(script, object, err) || fail_in(script, object, err);
    script->origin = own;
    return ok || (object->origin != own && object->origin && pc_fail_within(err, "%s", object->origin->path));
}

bool pc_object_pull(pc_script *script, pc_object *object, pc_error *err) {
    if (!script->running || !object->section->pull) return true;
    return object->section->pull(script, object, err) || fail_in(script, object, err);
}

bool pc_object_push(pc_script *script, pc_object *object, pc_error *err) {
    script->is_posed = false;
    return !script->running || object->section->push(script, object, err) || fail_in(script, object, err);
}

bool pc_push_nothing(pc_script *script, pc_object *object, pc_error *err) {
    (void)script, (void)object, (void)err;
    return true;
}

bool pc_script_locate(pc_script *script, const char *name, pc_file_kind kind, const char **path, pc_error *err) {
    char found[PC_PATH_ROOM];
    if (!pc_reference_path(script->origin->path, name, kind, found, err)) return false;
    for (size_t i = 0; i < script->files.count; i++)
        if (strcmp(*path = script->files.items[i], found) == 0) return true;
    *path = pc_arena_copy_text(&script->arena, found, strlen(found), err);
    return *path && pc_array_push(script->allocator, &script->files, *path, err);
}
