// Finding what a scene asks of third-party libraries, by the names of the fields that ask.
#include "scenefile/scene_file.h"
#include "scenefile/script.h"
#include "side/body/bodies.h"

#include <string.h>

static const void *member(const pc_field_table *table, const char *desc, const char *name) {
    const pc_field *field = pc_field_find(table, name, strlen(name));
    return field ? desc + field->offset : NULL;
}

static bool visit_table(const pc_field_table *table, const char *desc, const pc_needs_visitor *visitor, pc_error *err) {
    const bool *makes_levels = member(table, desc, "makes_levels");
    if (makes_levels && *makes_levels && !visitor->library(visitor->user, "meshoptimizer, for makes_levels", err))
        return false;
    if (table == &pc_body_fields && ((const pc_body *)desc)->kind != PC_BODY_NONE
        && !visitor->library(visitor->user, "Box2D, for its rigid body", err))
        return false;
    const pc_font *font = member(table, desc, "font");
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        if (field->table && !visit_table(field->table, desc + field->offset, visitor, err)) return false;
        const bool is_shown = font && field->type == PC_FIELD_TEXT && strcmp(field->name, "name") != 0;
        const char *text = is_shown ? *(const char *const *)(desc + field->offset) : NULL;
        if (text && !visitor->text(visitor->user, *font, text, err)) return false;
    }
    return true;
}

static bool fail_at(const pc_script *script, const pc_object *object, pc_error *err) {
    const pc_section *section = object->section;
    const char *const *own_name = member(section->table, object->desc, "name");
    const char *name = own_name && *own_name && **own_name ? *own_name : object->name;
    if (name && *name) return pc_fail_within(err, "%s: %s.%s", script->path, section->name, name);
    return pc_fail_within(err, "%s: one of the %s", script->path, section->name);
}

static bool visit_font(pc_script *script, const pc_object *object, const pc_needs_visitor *visitor, pc_error *err) {
    const char *const *file = member(object->section->table, object->desc, "file");
    const char *path = NULL;
    return file && pc_script_locate(script, *file, PC_FILE_FONT, &path, err)
           && visitor->font(visitor->user, object->made.font, path, err);
}

static bool visit_script(pc_script *script, const pc_needs_visitor *visitor, pc_error *err) {
    const pc_object *objects = script->objects.items;
    for (size_t i = 0; i < script->objects.count; i++)
        if (!visit_table(objects[i].section->table, objects[i].desc, visitor, err))
            return fail_at(script, &objects[i], err);
    for (size_t i = 0; i < script->objects.count; i++)
        if (objects[i].section == &pc_font_section && !visit_font(script, &objects[i], visitor, err))
            return fail_at(script, &objects[i], err);
    return true;
}

bool pc_scene_files_visit_needs(pc_engine *engine, const pc_needs_visitor *visitor, pc_error *err) {
    for (uint32_t slot = 0; slot < engine->scene_files.slot_count; slot++) {
        pc_script *script = pc_pool_at(&engine->scene_files, slot);
        if (script && !visit_script(script, visitor, err)) return false;
    }
    return true;
}
