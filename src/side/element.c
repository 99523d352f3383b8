// The tree of elements.
#include "side/scene.h"

#include <string.h>

pc_element_record *pc_element_lookup(const pc_engine *engine, pc_element element, pc_error *err) {
    return pc_pool_find(&engine->sides->elements, element.slot, element.generation, err);
}

pc_element_record *pc_element_walk(const pc_element_record *top, const pc_element_record *element) {
    if (element->children.first) return element->children.first;
    while (element != top && !element->next) element = element->parent;
    return element == top ? NULL : element->next;
}

static pc_children *siblings_of(pc_element_record *element) {
    return element->parent ? &element->parent->children : &element->scene->roots;
}

// Siblings stay in the order in which they were made.
static void attach(pc_element_record *element, pc_element_record *parent) {
    element->parent = parent;
    pc_children *siblings = siblings_of(element);
    pc_element_record *previous = siblings->last;
    while (previous && previous->serial > element->serial) previous = previous->previous;
    element->previous = previous;
    element->next = previous ? previous->next : siblings->first;
    *(previous ? &previous->next : &siblings->first) = element;
    *(element->next ? &element->next->previous : &siblings->last) = element;
    element->scene->lists_are_stale = true;
}

static void detach(pc_element_record *element) {
    pc_children *siblings = siblings_of(element);
    *(element->previous ? &element->previous->next : &siblings->first) = element->next;
    *(element->next ? &element->next->previous : &siblings->last) = element->previous;
    element->scene->lists_are_stale = true;
}

// ---- Taking a descriptor

static bool same_bytes(const void *a, const void *b, size_t size) { return a == b || !size || !memcmp(a, b, size); }

static bool points_to_the_same(const pc_element_desc *a, const pc_element_desc *b) {
    return a->point_count == b->point_count && a->tiles.count == b->tiles.count && !strcmp(a->name, b->name)
           && !strcmp(a->text.string, b->text.string) && a->blocker.point_count == b->blocker.point_count
           && same_bytes(a->blocker.points, b->blocker.points, a->blocker.point_count * sizeof *a->blocker.points)
           && same_bytes(a->points, b->points, a->point_count * sizeof *a->points)
           && same_bytes(a->tiles.cells, b->tiles.cells, a->tiles.count * sizeof *a->tiles.cells);
}

static const void *append(char **cursor, const void *data, size_t size) {
    *cursor += size;
    return size ? memcpy(*cursor - size, data, size) : NULL;
}

// Points `desc` at copies, all in the block that is returned.
static void *copy_contents(const pc_allocator *allocator, pc_element_desc *desc, pc_error *err) {
    size_t points = desc->point_count * sizeof *desc->points, cells = desc->tiles.count * sizeof *desc->tiles.cells;
    size_t name = strlen(desc->name) + 1, string = strlen(desc->text.string) + 1;
    size_t blocker = desc->blocker.point_count * sizeof *desc->blocker.points;
    char *block = pc_allocate(allocator, points + blocker + cells + name + string, 1, err), *cursor = block;
    if (!block) return NULL;
    desc->points = append(&cursor, desc->points, points);
    desc->blocker.points = append(&cursor, desc->blocker.points, blocker);
    desc->tiles.cells = append(&cursor, desc->tiles.cells, cells);
    desc->name = append(&cursor, desc->name, name);
    desc->text.string = append(&cursor, desc->text.string, string);
    return block;
}

// On failure the element is as it was. One that only moves allocates nothing.
static bool adopt(pc_engine *engine, pc_element_record *element, pc_element_desc desc, pc_error *err) {
    const pc_allocator *allocator = &engine->context.allocator;
    const pc_element_desc *old = &element->desc;
    void *copies = NULL;
    if (element->copies && points_to_the_same(old, &desc)) {
        desc.points = old->points;
        desc.blocker.points = old->blocker.points;
        desc.tiles.cells = old->tiles.cells;
        desc.name = old->name;
        desc.text.string = old->text.string;
    } else {
        copies = copy_contents(allocator, &desc, err);
        if (!copies) return false;
    }
    bool is_reshaped = copies || !pc_outline_is_same(old, &desc);
    if (is_reshaped
        && !pc_outline_build(allocator, &engine->sides->scratch, &desc, &element->store, &element->outline, err)) {
        pc_release(allocator, copies);
        return false;
    }
    element->roles.shape_version += is_reshaped;
    pc_body_note_change(element, &desc);
    if (copies) {
        pc_release(allocator, element->copies);
        element->copies = copies;
    }
    element->desc = desc;
    if (desc.light.kind == PC_LAMP_CONE) {
        element->aim = pc_vec2_at_angle(desc.light.aim);
        element->edge = pc_cos(desc.light.spread);
    }
    pc_side_mark_changed(element->scene);
    return true;
}

// ---- Making and changing

static bool make_room(const pc_allocator *allocator, pc_side_record *scene, pc_error *err) {
    for (size_t i = 0; i < PC_ELEMENT_LISTS; i++)
        if (!pc_array_reserve(allocator, pc_side_list(scene, i), scene->element_count + 1, err)) return false;
    return true;
}

static void release(pc_engine *engine, pc_element_record *element) {
    pc_blocker_release(engine, element);
    pc_basin_release(engine, element);
    pc_body_release(engine, element);
    pc_release(&engine->context.allocator, element->copies);
    pc_outline_store_release(&engine->context.allocator, &element->store);
    pc_pool_remove(&engine->sides->elements, element->handle.slot);
}

bool pc_element_create(pc_engine *engine, pc_side side, const pc_element_desc *desc, pc_element *out, pc_error *err) {
    pc_side_record *scene = pc_side_find(engine, side, err);
    bool ok =
        scene && pc_check_element(engine, scene, NULL, desc, err) && make_room(&engine->context.allocator, scene, err);
    pc_element_desc copy = *desc; // `out` may be its parent field.
    pc_element handle = *out = (pc_element){0};
    pc_element_record *element =
        ok ? pc_pool_add(&engine->sides->elements, &handle.slot, &handle.generation, err) : NULL;
    if (!element) return false;
    element->handle = handle;
    element->scene = scene;
    if (!adopt(engine, element, copy, err)) {
        release(engine, element);
        return false;
    }
    element->serial = scene->serial++;
    scene->element_count++;
    attach(element, pc_element_lookup(engine, copy.parent, NULL));
    pc_element_start_wetness(element);
    *out = handle;
    return true;
}

// From the leaves up, with no recursion, since a tree may be very deep.
void pc_element_remove(pc_engine *engine, pc_element_record *top) {
    pc_side_mark_changed(top->scene);
    for (pc_element_record *element = top; element;) {
        while (element->children.first) element = element->children.first;
        pc_element_record *parent = element == top ? NULL : element->parent;
        detach(element);
        element->scene->element_count--;
        release(engine, element);
        element = parent;
    }
}

void pc_element_destroy(pc_engine *engine, pc_element element) {
    pc_element_record *record = pc_element_lookup(engine, element, NULL);
    if (record) pc_element_remove(engine, record);
}

bool pc_element_get(pc_engine *engine, pc_element element, pc_element_desc *out, pc_error *err) {
    const pc_element_record *record = pc_element_lookup(engine, element, err);
    *out = record ? record->desc : pc_element_defaults();
    return record;
}

static bool has_same_roles(const pc_element_desc *a, const pc_element_desc *b) {
    return a->visible == b->visible && a->seen == b->seen && a->light.kind == b->light.kind
           && a->catcher.enabled == b->catcher.enabled && a->water.enabled == b->water.enabled
           && a->wetting.enabled == b->wetting.enabled && a->blocker.enabled == b->blocker.enabled
           && a->basin.enabled == b->basin.enabled && a->body.kind == b->body.kind
           && a->emitter.enabled == b->emitter.enabled && a->swims == b->swims;
}

void pc_element_mark_moved(pc_element_record *element) {
    pc_side_record *scene = element->scene;
    pc_side_mark_changed(scene);
    if (scene->lists_are_stale || element->is_queued) return;
    scene->moved.items[scene->moved.count++] = element;
    element->is_queued = true;
}

bool pc_element_set(pc_engine *engine, pc_element element, const pc_element_desc *desc, pc_error *err) {
    pc_element_record *record = pc_element_lookup(engine, element, err);
    if (!record || !pc_check_element(engine, record->scene, record, desc, err)) return false;
    pc_side_record *scene = record->scene;
    bool keeps_roles = has_same_roles(&record->desc, desc);
    bool keeps_water = record->desc.wetting.wetness == desc->wetting.wetness
                       && pc_element_is_wettable(&record->desc) == pc_element_is_wettable(desc);
    if (!adopt(engine, record, *desc, err)) return false;
    pc_element_record *parent = pc_element_lookup(engine, record->desc.parent, NULL);
    if (parent != record->parent) {
        detach(record);
        attach(record, parent);
    }
    if (!keeps_water) pc_element_start_wetness(record);
    scene->lists_are_stale |= !keeps_roles;
    pc_element_mark_moved(record);
    return true;
}

// ---- Finding by name

// Whether the element is named by the end of the path, and elements above it, in order, by the parts before.
static bool answers_to(const pc_element_record *element, const char *path) {
    size_t end = strlen(path);
    for (bool is_last = true; element; element = element->parent, is_last = false) {
        size_t length = strlen(element->desc.name);
        bool matches = length <= end && !memcmp(path + end - length, element->desc.name, length);
        if (matches && length == end) return true;
        if (matches && path[end - length - 1] == '/')
            end -= length + 1;
        else if (is_last)
            return false;
    }
    return false;
}

bool pc_element_find(pc_engine *engine, pc_side side, const char *name, pc_element *out, pc_error *err) {
    *out = (pc_element){0};
    const pc_side_record *scene = pc_side_find(engine, side, err);
    if (!scene) return false;
    if (!name) return pc_fail(err, PC_ERROR_ARGUMENT, "the element name to find is NULL");
    for (const pc_element_record *element = scene->roots.first; element; element = pc_element_walk(NULL, element)) {
        if (!answers_to(element, name)) continue;
        *out = element->handle;
        return true;
    }
    return pc_fail(err, PC_ERROR_ARGUMENT, "there is no element named \"%s\"", name);
}
