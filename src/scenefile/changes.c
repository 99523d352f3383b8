// Reading and changing values by path, before the world is made or while it runs.
#include "scenefile/script.h"

#include <stdio.h>
#include <string.h>

enum { PATH_ROOM = 512 };

typedef struct request {
    char path[PATH_ROOM];
    bool inverted;
    double number;
    const pc_field *field; // The first that was read.
    pc_source source;
    const char *text;
} request;

static bool copy_path(request *self, const char *path, size_t length, pc_error *err) {
    if (length >= PATH_ROOM) return pc_fail(err, PC_ERROR_ARGUMENT, "%.40s...: the path is too long", path);
    memcpy(self->path, path, length);
    self->path[length] = 0;
    return true;
}

static bool visit_paths(pc_script *script, const char *paths, pc_visitor *visit, request *self, pc_error *err) {
    if (!paths) return pc_fail(err, PC_ERROR_ARGUMENT, "the path is NULL");
    do {
        paths += strspn(paths, " ");
        self->inverted = *paths == '!';
        paths += self->inverted;
        size_t length = strcspn(paths, ",");
        if (!copy_path(self, paths, length, err) || !pc_path_visit(script, self->path, visit, self, err)) return false;
        paths += length;
    } while (*paths++);
    return true;
}

static bool check_single(pc_target target, const request *self, pc_error *err) {
    if (self->inverted && target.field->type != PC_FIELD_FLAG)
        return pc_fail(err, PC_ERROR_ARGUMENT, "%s is not a flag, so it cannot have \"!\" before it", self->path);
    if (pc_target_end(target) - pc_target_first(target) == 1) return true;
    if (pc_field_width(target.field) == 0) return pc_fail(err, PC_ERROR_ARGUMENT, "%s is not a number", self->path);
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s has several numbers; name one, as in %s.%s", self->path, self->path,
                   pc_field_component_name(target.field, 0));
}

static bool check_free(const pc_script *script, pc_target target, const request *self, pc_error *err) {
    if (!target.field->fixed && script->objects.items[target.object].section->push) return true;
    return pc_fail(err, PC_ERROR_ARGUMENT, "%s is fixed once the scene is loaded", self->path);
}

static bool get_number(pc_script *script, pc_target target, void *user, pc_error *err) {
    request *self = user;
    if (self->field) return true;
    if (!check_single(target, self, err) || !pc_object_pull(script, &script->objects.items[target.object], err))
        return false;
    self->field = target.field;
    self->number = pc_field_get(target.field, pc_target_value(script, target), pc_target_first(target));
    if (self->inverted) self->number = 1 - self->number;
    return true;
}

bool pc_script_get(pc_script *script, const char *paths, double *out, const pc_field **field, pc_error *err) {
    request self = {0};
    if (!visit_paths(script, paths, get_number, &self, err)) return false;
    *out = self.number;
    if (field) *field = self.field;
    return true;
}

// Lets `edit` work on the descriptor as the world has it now. If it or the world refuses, nothing has changed.
static bool change(pc_script *script, pc_target target, pc_visitor *edit, request *self, pc_error *err) {
    pc_object *object = &script->objects.items[target.object];
    if (!pc_object_pull(script, object, err)) return false;
    memcpy(script->spare, object->desc, object->section->size);
    for (pc_key_track *track = object->tracks; track; track = track->next) track->saved_mask = track->mask;
    if (edit(script, target, self, err) && pc_object_push(script, object, err)) return true;
    memcpy(object->desc, script->spare, object->section->size);
    for (pc_key_track *track = object->tracks; track; track = track->next) track->mask = track->saved_mask;
    return false;
}

static bool try_number(pc_script *script, pc_target target, void *user, pc_error *err) {
    const request *self = user;
    if (!check_single(target, self, err) || !check_free(script, target, self, err)) return false;
    return pc_field_check_number(target.field, pc_target_first(target), self->number, err)
           || pc_fail(err, PC_ERROR_ARGUMENT, "%s %s", self->path, err->message);
}

static bool put_number(pc_script *script, pc_target target, void *user, pc_error *err) {
    (void)err;
    const request *self = user;
    double numbers[PC_FIELD_MAX_NUMBERS] = {0};
    numbers[pc_target_first(target)] = self->inverted ? 1 - self->number : self->number;
    pc_target_put(script, target, numbers);
    return true;
}

static bool set_number(pc_script *script, pc_target target, void *user, pc_error *err) {
    return change(script, target, put_number, user, err);
}

bool pc_script_try(pc_script *script, const char *paths, double number, pc_error *err) {
    return visit_paths(script, paths, try_number, &(request){.number = number}, err);
}

bool pc_script_set(pc_script *script, const char *paths, double number, pc_error *err) {
    return pc_script_try(script, paths, number, err)
           && visit_paths(script, paths, set_number, &(request){.number = number}, err);
}

static bool parse_json(const pc_script *script, const char *text, pc_tree *out, pc_error *err) {
    pc_reading reading = {script->allocator, .options = script->reading.options};
    reading.options.usage = NULL; // Changes may go on for ever.
    return pc_tree_parse(&reading, (pc_bytes){(const uint8_t *)text, strlen(text)}, PC_TREE_TYPED, out, err);
}

static bool parse_list(const pc_script *script, const char *text, pc_tree *out, pc_error *err) {
    const size_t room = strlen(text) + sizeof "[]";
    char *list = pc_allocate(script->allocator, room, 1, err);
    bool ok = list && snprintf(list, room, "[%s]", text) > 0 && parse_json(script, list, out, err);
    pc_release(script->allocator, list);
    return ok;
}

// A value on a command line is JSON, with less punctuation: strings need no quotes and lists no brackets.
static bool parse_value(const pc_script *script, const pc_field *field, const char *text, pc_tree *out, pc_error *err) {
    bool is_text = field->type == PC_FIELD_TEXT || field->type == PC_FIELD_HANDLE;
    if ((field->type == PC_FIELD_FLAG || field->role) && (strcmp(text, "0") == 0 || strcmp(text, "1") == 0))
        return *out = pc_tree_of_flag(*text == '1'), true;
    if (is_text && *text != '"') return pc_tree_of_text(script->allocator, text, out, err);
    if (!is_text && (*text == '{' || *text == '['))
        return parse_json(script, text, out, err) || pc_fail_within(err, "the value");
    if ((is_text || !strchr(text, ',') ? parse_json : parse_list)(script, text, out, err)) return true;
    return err->code != PC_ERROR_MEMORY && pc_tree_of_text(script->allocator, text, out, err);
}

static bool read_source(pc_script *script, pc_target target, void *user, pc_error *err) {
    return pc_read_value(script, target, &((const request *)user)->source, err);
}

static bool assign_text(pc_script *script, pc_target target, void *user, pc_error *err) {
    request *self = user;
    if (script->running && !check_free(script, target, self, err)) return false;
    pc_tree value;
    if (!parse_value(script, target.field, self->text, &value, err)) return pc_fail_within(err, "%s", self->path);
    self->source = (pc_source){.value = value.root, .key = self->path};
    bool ok = change(script, target, read_source, self, err);
    pc_release(script->allocator, value.block);
    return ok;
}

bool pc_script_assign(pc_script *script, const char *assignment, pc_error *err) {
    const char *equals = assignment ? strchr(assignment, '=') : NULL;
    if (!equals) return pc_fail(err, PC_ERROR_ARGUMENT, "\"%s\" must be PATH=VALUE", assignment ? assignment : "");
    request self = {.text = equals + 1};
    return copy_path(&self, assignment, (size_t)(equals - assignment), err)
           && pc_path_visit(script, self.path, assign_text, &self, err);
}
