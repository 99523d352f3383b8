// The shape of a scene file: its sections, and the trees that children, groups and repeats make.
#include "scenefile/reader.h"

#include <math.h>
#include <string.h>

enum { MAX_TOP_NAMES = 48 };
enum { ELEMENTS_PER_OBJECT = 32 }; // An object takes about as much memory as this many of a model's elements.

typedef pc_scene_reader reader;

typedef struct pc_placing {
    const char *group;
    const struct pc_placing *outer;
} placing;

static bool read_list(reader *self, const pc_section *section, uint32_t parent, const pc_source *list);
static bool read_tree_item(reader *self, uint32_t object, const pc_source *from);

static bool descend(reader *self, const pc_source *into) {
    const uint64_t most = self->script->reading.options.limits.nesting;
    if (self->depth++ < most) return true;
    pc_source_set_error(into, self->err, "passes the limit on nesting, which is %u", (unsigned)most);
    self->err->code = PC_ERROR_LIMIT;
    return false;
}

// ---- Groups

static bool place_group(reader *self, uint32_t object, const pc_source *use) {
    const char *name = pc_value_text(use->value);
    if (!name) return pc_source_mismatch(use, "the name of a group", self->err);
    pc_source group = pc_source_member(&self->groups, name);
    if (!group.value) {
        pc_guess guess = pc_guess_for(name);
        PC_EACH_MEMBER(iterator, &self->groups) pc_guess_offer(&guess, pc_source_at(&self->groups, iterator).key);
        return pc_source_fail(use, self->err, "is \"%.60s\", which is not among the groups%s", name,
                              PC_GUESS_TEXT(&guess));
    }
    for (const placing *outer = self->placing; outer; outer = outer->outer)
        if (strcmp(outer->group, name) == 0)
            return pc_source_fail(use, self->err, "places \"%.60s\" within itself", name);
    if (!descend(self, use) || !pc_script_spend(self->script, 1, use, self->err)) return false;
    const placing inner = {name, self->placing};
    self->placing = &inner;
    bool ok = read_tree_item(self, object, &group);
    self->placing = inner.outer;
    self->depth--;
    if (!ok || pc_value_member(group.value, "name")) return ok;
    const pc_field *field = pc_field_find(self->script->objects.items[object].section->table, "name", strlen("name"));
    return pc_read_value(self->script, pc_target_of(object, 0, field), use, self->err);
}

static bool override_value(pc_script *script, pc_target target, void *source, pc_error *err) {
    return pc_read_value(script, target, source, err);
}

// Visits what each member's name, a path from the object, leads to. `*member` is the one being visited.
static bool visit_members(reader *self, uint32_t object, const pc_source *paths, pc_visitor *visit, pc_source *member,
                          void *user) {
    if (!pc_value_is(paths->value, PC_VALUE_OBJECT))
        return pc_source_mismatch(paths, "an object of paths and values", self->err);
    PC_EACH_MEMBER(iterator, paths) {
        *member = pc_source_at(paths, iterator);
        if (pc_path_visit_under(self->script, object, member->key, visit, user, self->err)) continue;
        return self->err->code == PC_ERROR_ARGUMENT && pc_source_fail(paths, self->err, "has %s", self->err->message);
    }
    return true;
}

static void offset_time(pc_script *script, uint32_t first, double seconds) {
    for (uint32_t i = first; seconds != 0 && i < script->objects.count; i++) {
        pc_object *object = &script->objects.items[i];
        object->time_offset += seconds;
        for (pc_key_track *track = object->tracks; track; track = track->next) track->time_offset += seconds;
    }
}

bool pc_read_fields_and_parts(reader *self, uint32_t object, const pc_source *from, const char *const *keywords) {
    enum { MAX_KEYWORDS = 5 };
    const pc_section *section = self->script->objects.items[object].section;
    const char *others[MAX_KEYWORDS + PC_MAX_PARTS + 1] = {0}, **next = others;
    while (*keywords) *next++ = *keywords++;
    for (const pc_section *const *part = section->parts; *part; part++) *next++ = (*part)->name;
    if (!pc_read_fields(self->script, object, section->table, 0, from, others, self->err)) return false;
    for (const pc_section *const *part = section->parts; *part; part++) {
        pc_source list = pc_source_member(from, (*part)->name);
        if (!read_list(self, *part, object, &list)) return false;
    }
    self->script->objects.items[object].end = (uint32_t)self->script->objects.count;
    return true;
}

// An item is its group, with its own fields over that, its own children after that group's, and `set` over them all.
static bool read_tree_item(reader *self, uint32_t object, const pc_source *from) {
    pc_script *script = self->script;
    const pc_section *section = script->objects.items[object].section;
    static const char *const keywords[] = {"repeat", "children", "use", "set", "time_offset", NULL};
    pc_source use = pc_source_member(from, "use"), children = pc_source_member(from, "children");
    pc_source set = pc_source_member(from, "set"), offset = pc_source_member(from, "time_offset"), member;
    bool is_group = from->parent == &self->groups; // Only where it is placed can it be repeated.
    double seconds = 0;
    if ((use.value && !place_group(self, object, &use))
        || !pc_read_fields_and_parts(self, object, from, keywords + is_group)
        || !read_list(self, section, object, &children))
        return false;
    script->objects.items[object].end = (uint32_t)script->objects.count;
    if (set.value && !visit_members(self, object, &set, override_value, &member, &member)) return false;
    if (!pc_read_seconds(&offset, &seconds, self->err)) return false;
    offset_time(script, object, seconds);
    return true;
}

// A group that is never placed is read all the same, so that its mistakes show.
static bool check_groups(reader *self, const pc_section *section) {
    pc_script *script = self->script;
    if (!self->groups.value) return true;
    if (!pc_value_is(self->groups.value, PC_VALUE_OBJECT))
        return pc_source_mismatch(&self->groups, "an object", self->err);
    PC_EACH_MEMBER(iterator, &self->groups) {
        pc_source group = pc_source_at(&self->groups, iterator);
        size_t keyed = script->keyed.count;
        uint32_t object;
        self->placing = &(placing){group.key, NULL};
        bool ok =
            pc_object_add(script, section, PC_NO_OBJECT, &object, self->err) && read_tree_item(self, object, &group);
        self->placing = NULL;
        if (!ok) return false;
        script->objects.count = object;
        script->keyed.count = keyed;
    }
    return true;
}

// ---- Repeats

typedef struct stride {
    pc_source amounts;
    uint32_t times;
} stride;

static bool take_stride(pc_script *script, pc_target target, void *user, pc_error *err) {
    const stride *self = user;
    uint32_t first = pc_target_first(target), end = pc_target_end(target);
    if (end == 0 || target.field->type == PC_FIELD_FLAG || target.field->type == PC_FIELD_CHOICE)
        return pc_source_fail(&self->amounts, err, "is not a value that can be added to");
    const pc_field any = {.type = end - first == 1   ? PC_FIELD_NUMBER
                                  : end - first == 2 ? PC_FIELD_VEC2
                                                     : PC_FIELD_VEC3,
                          PC_RANGE(-PC_FAR, PC_FAR, "")};
    double amounts[PC_FIELD_MAX_NUMBERS] = {0};
    if (!pc_read_numbers((pc_target){.field = &any, .component = -1}, &self->amounts, amounts, err)) return false;
    for (uint32_t i = 0; i < pc_field_width(&any); i++) {
        target.component = (int)(first + i);
        if (!pc_keys_shift(script, target, amounts[i] * self->times, err))
            return pc_source_fail(&self->amounts, err, "goes too far: after %u steps the value %s", self->times,
                                  err->message);
    }
    return true;
}

// A step is what each copy adds to the position, or to each of some paths.
static bool move_copy(reader *self, uint32_t object, const pc_source *repeat, uint32_t times) {
    pc_source step = pc_source_member(repeat, "step"), offset = pc_source_member(repeat, "time_offset");
    stride each = {step, times};
    double seconds = 0;
    if (!pc_read_seconds(&offset, &seconds, self->err)) return false;
    offset_time(self->script, object, seconds * times);
    if (!step.value) return true;
    return pc_value_is(step.value, PC_VALUE_OBJECT)
               ? visit_members(self, object, &step, take_stride, &each.amounts, &each)
               : pc_path_visit_under(self->script, object, "position", take_stride, &each, self->err);
}

static bool read_count(const pc_source *repeat, uint32_t *out, pc_error *err) {
    static const char *const members[] = {"count", "step", "time_offset", "comment", NULL};
    static const pc_field field = {.type = PC_FIELD_WHOLE, PC_RANGE(1, PC_MAX_REPEATS, "")};
    pc_source count = pc_source_member(repeat, "count");
    double numbers[PC_FIELD_MAX_NUMBERS] = {1};
    bool ok = !repeat->value
              || (pc_source_check_members(repeat, members, err)
                  && pc_read_numbers((pc_target){.field = &field, .component = -1}, &count, numbers, err));
    *out = ok ? (uint32_t)numbers[0] : 0;
    return ok;
}

// ---- Sections

static bool read_item(reader *self, const pc_section *section, uint32_t parent, const pc_source *from) {
    static const char *const only_repeat[] = {"repeat", NULL};
    pc_script *script = self->script;
    bool can_repeat = pc_field_find(section->table, "position", strlen("position"));
    pc_source repeat = can_repeat ? pc_source_member(from, "repeat") : (pc_source){0};
    uint32_t count, object;
    if (!read_count(&repeat, &count, self->err)) return false;
    for (uint32_t i = 0; i < count; i++) {
        if (!pc_script_spend(script, ELEMENTS_PER_OBJECT, from, self->err)
            || !pc_object_add(script, section, parent, &object, self->err))
            return false;
        bool ok = section->layout == PC_LAYOUT_TREE
                      ? read_tree_item(self, object, from)
                      : pc_read_fields_and_parts(self, object, from, only_repeat + !can_repeat);
        if (!ok || (repeat.value && !move_copy(self, object, &repeat, i))) return false;
    }
    return true;
}

static bool read_list(reader *self, const pc_section *section, uint32_t parent, const pc_source *list) {
    if (!list->value) return true;
    if (!pc_value_is(list->value, PC_VALUE_LIST)) return pc_source_mismatch(list, "a list", self->err);
    if (!descend(self, list)) return false;
    for (size_t i = 0; i < pc_value_count(list->value); i++) {
        pc_source item = pc_source_item(list, i);
        if (!read_item(self, section, parent, &item)) return false;
    }
    self->depth--;
    return true;
}

// The item's own fields go over those of its file.
static bool read_item_with_file(reader *self, const pc_source *item, const pc_source *file, uint32_t *object) {
    static const char *const keywords[] = {"file", NULL};
    const char *name = pc_value_text(file->value), *path;
    if (!name) return pc_source_mismatch(file, "the name of a material file", self->err);
    if (!pc_script_locate(self->script, name, PC_FILE_MATERIAL, &path, self->err)
        || !pc_read_material_file(self, path, object))
        return pc_fail_within(self->err, "%s.%s", item->parent->key, item->key);
    return pc_read_fields_and_parts(self, *object, item, keywords);
}

static bool read_named(reader *self, const pc_section *section, const pc_source *from) {
    pc_script *script = self->script;
    if (!from->value) return true;
    if (!pc_value_is(from->value, PC_VALUE_OBJECT))
        return pc_source_mismatch(from, "an object, with a name for each item", self->err);
    PC_EACH_MEMBER(iterator, from) {
        pc_source item = pc_source_at(from, iterator);
        if (!*item.key || strpbrk(item.key, PC_PATH_MARKS))
            return pc_source_fail(from, self->err, "has \"%.60s\"; a name must not be empty or hold any of %s",
                                  item.key, PC_PATH_MARKS);
        const char *name = pc_arena_copy_text(&script->arena, item.key, strlen(item.key), self->err);
        const pc_source file = pc_source_member(&item, "file");
        uint32_t object = (uint32_t)script->objects.count;
        if (!name
            || !(section->has_files && file.value ? read_item_with_file(self, &item, &file, &object)
                                                  : read_item(self, section, PC_NO_OBJECT, &item)))
            return false;
        if (!pc_object_name(script, object, name, self->err)) return false;
    }
    return true;
}

bool pc_read_section(reader *self, const pc_section *section, const pc_source *top, const char *const *top_names) {
    pc_source from = section->layout == PC_LAYOUT_TOP ? *top : pc_source_member(top, section->name);
    uint32_t object;
    switch (section->layout) {
    case PC_LAYOUT_NAMED: return read_named(self, section, &from);
    case PC_LAYOUT_LIST: return read_list(self, section, PC_NO_OBJECT, &from);
    case PC_LAYOUT_TREE: return check_groups(self, section) && read_list(self, section, PC_NO_OBJECT, &from);
    default:
        return pc_object_add(self->script, section, PC_NO_OBJECT, &object, self->err)
               && (!from.value
                   || pc_read_fields(self->script, object, section->table, 0, &from,
                                     section->layout == PC_LAYOUT_TOP ? top_names : NULL, self->err));
    }
}

static void list_top_names(const pc_format_kind *format, const char *names[MAX_TOP_NAMES]) {
    while (*names) names++;
    for (const pc_section *const *section = format->sections; *section; section++) {
        if ((*section)->layout != PC_LAYOUT_TOP) *names++ = (*section)->name;
        for (size_t i = 0; (*section)->layout == PC_LAYOUT_TOP && i < (*section)->table->count; i++)
            *names++ = (*section)->table->fields[i].name;
    }
}

// The version comes first, since a newer file may have anything else in it.
bool pc_read_version(const pc_source *top, pc_error *err) {
    if (!pc_tree_check_top(top->value, err)) return false;
    pc_source version = pc_source_member(top, "version");
    double number = pc_value_number(version.value);
    if (number > PC_FORMAT_VERSION && number == floor(number))
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "it is in version %g of the scene format, and Petrichor %s reads version %d", number, PC_VERSION,
                       PC_FORMAT_VERSION);
    return number == PC_FORMAT_VERSION
           || pc_source_mismatch(&version, "the number 1, the version of the scene format", err);
}

bool pc_read_scene(pc_script *script, pc_error *err) {
    enum { SIDE, THREE_D, MATERIAL };
    const char *const kinds[] = {
        [SIDE] = pc_side_format.name, [THREE_D] = pc_3d_format.name, [MATERIAL] = PC_MATERIAL_KIND, NULL};
    const char *names[MAX_TOP_NAMES] = {"version", "kind", "groups", "comment", "$schema"};
    const pc_source *top = &(pc_source){.value = script->origin->tree.root}, kind = pc_source_member(top, "kind");
    uint32_t choice = 0;
    if (!pc_read_version(top, err)) return false;
    if (!kind.value) return pc_source_mismatch(&kind, "\"side\", \"3d\" or \"material\"", err);
    if (!pc_read_choice(&kind, kinds, &choice, err)) return false;
    script->info.kind = choice == SIDE ? PC_SCENE_FILE_SIDE : PC_SCENE_FILE_3D;
    if (choice == MATERIAL) return pc_read_stand_in(script, err);
    script->format = choice == SIDE ? &pc_side_format : &pc_3d_format;
    list_top_names(script->format, names);
    if (!pc_source_check_members(top, names, err)) return false;
    reader self = {.script = script, .groups = pc_source_member(top, "groups"), .err = err};
    for (const pc_section *const *section = script->format->sections; *section; section++)
        if (!pc_read_section(&self, *section, top, names)) return false;
    return true;
}
