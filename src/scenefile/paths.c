// Finding the values that a path such as "elements.walker.torch.light.color.r" names.
#include "scenefile/script.h"

#include <stdlib.h>
#include <string.h>

typedef struct search {
    pc_script *script;
    const char *path;
    pc_visitor *visit;
    void *user;
    pc_error *err;
    size_t found;
    pc_guess miss; // At the farthest part that nothing matched.
} search;

static size_t part_length(const char *part) { return strcspn(part, "./["); }
static bool part_is(const char *part, const char *name) {
    size_t length = part_length(part);
    return strncmp(part, name, length) == 0 && !name[length];
}
static const char *next_part(const char *end) { return end + (*end == '.' || *end == '/'); }

// Where to offer names for a part that matched nothing, or NULL if the search has come farther elsewhere.
static pc_guess *miss_at(search *self, const char *part) {
    if (!self->miss.wrong || part > self->miss.wrong)
        self->miss = (pc_guess){.wrong = part, .length = part_length(part)};
    return part == self->miss.wrong && !self->found ? &self->miss : NULL;
}

static bool find_component(search *self, const char *part, pc_target *target) {
    uint32_t width = pc_field_width(target->field);
    for (uint32_t i = 0; width > 1 && i < width; i++)
        if (strcmp(part, pc_field_component_name(target->field, i)) == 0) return target->component = (int)i, true;
    pc_guess *guess = miss_at(self, part);
    for (uint32_t i = 0; guess && width > 1 && i < width; i++)
        pc_guess_offer(guess, pc_field_component_name(target->field, i));
    return false;
}

// Whether all the rest of the path is a field.
static bool find_field(search *self, const pc_field_table *table, const char *part, pc_target *target) {
    size_t length = part_length(part);
    target->field = pc_field_find(table, part, length);
    if (!target->field) {
        pc_guess *guess = miss_at(self, part);
        if (guess) pc_guess_offer_fields(guess, table);
        return false;
    }
    target->offset += target->field->offset;
    if (!part[length]) return true;
    const char *rest = next_part(part + length);
    if (target->field->presets && strcmp(rest, "preset") == 0) return true;
    return target->field->table ? find_field(self, target->field->table, rest, target)
                                : find_component(self, rest, target);
}

static bool search_object(search *self, uint32_t object, const char *part);

// Takes "[2]" from the front. Without one, the result is SIZE_MAX.
static size_t take_index(const char **text) {
    size_t digits = **text == '[' ? strspn(*text + 1, "0123456789") : 0;
    if (!digits || (*text)[digits + 1] != ']') return SIZE_MAX;
    size_t index = (size_t)strtoul(*text + 1, NULL, 10);
    *text += digits + 2;
    return index == SIZE_MAX ? index - 1 : index;
}

// Looks at any depth for those of a section that have the part's name, but not under one that has it. A part with no
// name, as in "elements[2]", counts them all at the first depth.
static bool search_range(search *self, const pc_section *section, uint32_t first, uint32_t end, const char *part) {
    const pc_object *objects = self->script->objects.items;
    const char *rest = part + part_length(part);
    size_t wanted = take_index(&rest), matches = 0;
    if (!pc_script_spend(self->script, end - first, &(pc_source){.key = part}, self->err)) return false;
    for (uint32_t i = first; i < end;) {
        bool match = objects[i].section == section
                     && (*part == '[' ? wanted != SIZE_MAX : *objects[i].name && part_is(part, objects[i].name));
        if (match && (wanted == SIZE_MAX || wanted == matches) && !search_object(self, i, next_part(rest)))
            return false;
        matches += match;
        i = match ? objects[i].end : i + 1;
    }
    pc_guess *guess = miss_at(self, part);
    for (uint32_t i = first; guess && i < end; i++)
        if (objects[i].section == section) pc_guess_offer(guess, objects[i].name);
    return true;
}

// For a path that goes on as "layers[1].weight".
static bool search_parts(search *self, uint32_t object, const pc_section *section, const char *rest) {
    const pc_object *objects = self->script->objects.items;
    size_t wanted = take_index(&rest), place = 0;
    for (uint32_t i = object + 1; i < objects[object].end; i = objects[i].end)
        if (objects[i].section == section && place++ == wanted) return search_object(self, i, next_part(rest));
    return true;
}

// A field comes before a child of the same name.
static bool search_object(search *self, uint32_t object, const char *part) {
    const pc_object *start = &self->script->objects.items[object];
    for (const pc_section *const *list = start->section->parts; *list; list++)
        if (part_is(part, (*list)->name) && part[part_length(part)] == '[') {
            miss_at(self, part);
            return search_parts(self, object, *list, part + part_length(part));
        }
    pc_target target = {.object = object, .component = -1};
    if (!find_field(self, start->section->table, part, &target))
        return search_range(self, start->section, object + 1, start->end, part);
    self->found++;
    return self->visit(self->script, target, self->user, self->err);
}

static bool search_section(search *self, const pc_section *section) {
    const pc_script *script = self->script;
    const char *rest = self->path;
    if (section->layout != PC_LAYOUT_TOP) {
        pc_guess *guess = miss_at(self, rest);
        if (guess) pc_guess_offer(guess, section->name);
        if (!part_is(rest, section->name)) return true;
        rest = next_part(rest + part_length(rest));
    }
    if (section->layout > PC_LAYOUT_SINGLE)
        return search_range(self, section, 0, (uint32_t)script->objects.count, rest);
    return search_object(self, pc_object_find(script, section->name, "", NULL), rest);
}

static bool check_found(const search *self) {
    const pc_guess *miss = &self->miss;
    if (self->found) return true;
    if (!*miss->wrong)
        return pc_fail(self->err, PC_ERROR_ARGUMENT, "\"%s\" stops short of a value, such as \"%s\"", self->path,
                       miss->nearest ? miss->nearest : "name");
    int length = (int)strcspn(miss->wrong, "./");
    return pc_fail(self->err, PC_ERROR_ARGUMENT, "%s: nothing there is called \"%.*s\"%s", self->path, length,
                   miss->wrong, miss->nearest ? PC_GUESS_TEXT(miss) : "");
}

bool pc_path_visit(pc_script *script, const char *path, pc_visitor *visit, void *user, pc_error *err) {
    search self = {.script = script, .path = path, .visit = visit, .user = user, .err = err};
    miss_at(&self, path);
    for (const pc_section *const *section = script->format->sections; *section && !self.found; section++)
        if (!search_section(&self, *section)) return false;
    return check_found(&self);
}

bool pc_path_visit_under(pc_script *script, uint32_t object, const char *path, pc_visitor *visit, void *user,
                         pc_error *err) {
    search self = {.script = script, .path = path, .visit = visit, .user = user, .err = err};
    miss_at(&self, path);
    return search_object(&self, object, path) && check_found(&self);
}
