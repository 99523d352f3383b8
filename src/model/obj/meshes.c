// From OBJ's elements to the document: a node and a mesh for each object or group, and a primitive for each material.
#include "geometry/polygon.h"
#include "model/obj/welder.h"

#include <stdlib.h>

typedef struct builder {
    pc_obj *obj;
    PC_ARRAY(pc_vec3) outline;   // The positions of one element's corners.
    PC_ARRAY(uint32_t) vertices; // Their numbers in the primitive.
    pc_obj_welder welder;
    size_t vertices_taken; // From the limit, for positions, and not yet used.
    pc_polygon_scratch polygon;
    pc_error *err;
} builder;

static bool load_outline(builder *self, const pc_obj_element *element) {
    const pc_obj *obj = self->obj;
    if (!pc_array_reserve(obj->allocator, &self->outline, element->corner_count, self->err)) return false;
    for (uint32_t i = 0; i < element->corner_count; i++)
        self->outline.items[i] = obj->positions.items[obj->corners.items[element->first_corner + i].position];
    return true;
}

// ---- Normals and colours

static bool has_normal(const pc_obj *obj, pc_obj_corner corner) {
    return corner.normal != PC_NO_INDEX
           && pc_vec3_dot(obj->normals.items[corner.normal], obj->normals.items[corner.normal]) > 0;
}

static float corner_angle(const pc_vec3 *points, uint32_t count, uint32_t i) {
    const pc_vec3 none = {0, 0, 0};
    pc_vec3 next = pc_vec3_normalize_or(pc_vec3_subtract(points[(i + 1) % count], points[i]), none);
    pc_vec3 last = pc_vec3_normalize_or(pc_vec3_subtract(points[(i + count - 1) % count], points[i]), none);
    return pc_acos(pc_vec3_dot(next, last));
}

// The normal that the corners of one smoothing group share at one position.
typedef struct smooth_normal {
    uint32_t group, normal; // The group is 0 until a corner asks.
} smooth_normal;

// Most positions are in one group, and a table finds its normal. A hash set holds those of further groups.
typedef struct smoothing {
    smooth_normal *first; // For each position.
    pc_key_set others;
    PC_ARRAY(uint32_t) other_normals;
} smoothing;

static bool add_normal(builder *self, pc_vec3 normal, uint32_t *out) {
    *out = (uint32_t)self->obj->normals.count;
    return pc_obj_push(self->obj, &self->obj->normals, normal, self->err);
}

static bool find_smooth_normal(builder *self, smoothing *shared, uint32_t group, uint32_t position, uint32_t *out) {
    const pc_obj *obj = self->obj;
    if (!shared->first)
        shared->first = pc_allocate_zeroed(obj->allocator, obj->positions.count, sizeof *shared->first, self->err);
    if (!shared->first) return false;
    smooth_normal *first = &shared->first[position];
    if (!first->group && !add_normal(self, (pc_vec3){0}, &first->normal)) return false;
    if (!first->group) first->group = group;
    *out = first->normal;
    if (first->group == group) return true;
    uint32_t number;
    if (!pc_key_set_add(&shared->others, (uint32_t[]){group, position}, &number, self->err)) return false;
    if (number == shared->other_normals.count)
        return add_normal(self, (pc_vec3){0}, out)
               && pc_array_push(obj->allocator, &shared->other_normals, *out, self->err);
    *out = shared->other_normals.items[number];
    return true;
}

// Corners with no normal share a new one: within their face, or with all of their smoothing group that have the same
// position.
static bool add_face_normal(builder *self, const pc_obj_element *element, smoothing *shared) {
    pc_obj *obj = self->obj;
    pc_obj_corner *corners = obj->corners.items + element->first_corner;
    uint32_t count = element->corner_count, group = element->smoothing_group, i = 0, flat = PC_NO_INDEX;
    while (i < count && has_normal(obj, corners[i])) i++;
    if (i == count) return true;
    if (!load_outline(self, element)) return false;
    pc_vec3 normal = pc_polygon_normal(self->outline.items, count);
    if (!group && !add_normal(self, normal, &flat)) return false;
    for (; i < count; i++) {
        if (has_normal(obj, corners[i])) continue;
        corners[i].normal = flat;
        if (!group) continue;
        if (!find_smooth_normal(self, shared, group, corners[i].position, &corners[i].normal)) return false;
        pc_vec3 *sum = &obj->normals.items[corners[i].normal];
        *sum = pc_vec3_add(*sum, pc_vec3_scale(normal, corner_angle(self->outline.items, count, i)));
    }
    return true;
}

static bool make_missing_normals(builder *self) {
    pc_obj *obj = self->obj;
    smoothing shared = {.others = {.allocator = obj->allocator, .key_words = 2}};
    uint32_t given = (uint32_t)obj->normals.count;
    bool ok = true;
    for (const pc_obj_run *run = obj->runs.items; run < obj->runs.items + obj->runs.count; run++)
        for (uint32_t i = 0; ok && run->topology == PC_TOPOLOGY_TRIANGLES && i < run->element_count; i++)
            ok = add_face_normal(self, &obj->elements.items[run->first_element + i], &shared);
    pc_release(obj->allocator, shared.first);
    pc_key_set_release(&shared.others);
    pc_release(obj->allocator, shared.other_normals.items);
    for (size_t i = given; i < obj->normals.count; i++)
        obj->normals.items[i] = pc_vec3_normalize_or(obj->normals.items[i], (pc_vec3){0, 1, 0});
    return ok;
}

// Colours are sRGB, from 0 to 1 or, in some files, to 255.
static void make_colors_linear(pc_obj *obj) {
    const float surely_bytes = 2;
    pc_rgba *colors = obj->colors.items;
    float full = 1;
    for (size_t i = 0; i < obj->colors.count; i++)
        if (pc_max(colors[i].r, pc_max(colors[i].g, colors[i].b)) >= surely_bytes) full = 255;
    for (size_t i = 0; i < obj->colors.count; i++) {
        pc_rgba c = colors[i].a > 0 ? colors[i] : (pc_rgba){full, full, full, 1};
        colors[i] =
            (pc_rgba){pc_srgb_to_linear(pc_clamp(c.r / full, 0, 1)), pc_srgb_to_linear(pc_clamp(c.g / full, 0, 1)),
                      pc_srgb_to_linear(pc_clamp(c.b / full, 0, 1)), 1};
    }
}

// ---- Primitives

static uint32_t index_count_of(pc_topology topology, uint32_t corners) {
    return topology == PC_TOPOLOGY_TRIANGLES ? 3 * (corners - 2)
           : topology == PC_TOPOLOGY_LINES   ? 2 * (corners - 1)
                                             : corners;
}

// Writes the element's indices to `out`. Corners that are alike become one vertex.
static bool connect(builder *self, const pc_obj_element *element, pc_topology topology, uint32_t *out) {
    const pc_obj *obj = self->obj;
    uint32_t count = element->corner_count, index_count = index_count_of(topology, count);
    if (!pc_array_reserve(obj->allocator, &self->vertices, count, self->err)) return false;
    for (uint32_t i = 0; i < count; i++) {
        pc_obj_corner c = obj->corners.items[element->first_corner + i];
        if (!pc_obj_weld(&self->welder, c, &self->vertices.items[i], self->err)) return false;
    }
    if (topology == PC_TOPOLOGY_TRIANGLES && count > 3) {
        if (!load_outline(self, element)
            || !pc_polygon_triangulate(obj->allocator, &self->polygon, self->outline.items, count, out, self->err))
            return pc_fail_within(self->err, "line %u", element->line);
    } else {
        for (uint32_t i = 0; i < index_count; i++) out[i] = topology == PC_TOPOLOGY_LINES ? i / 2 + i % 2 : i;
    }
    for (uint32_t i = 0; i < index_count; i++) out[i] = self->vertices.items[out[i]];
    return true;
}

static bool connect_runs(builder *self, const pc_obj_run *first, const pc_obj_run *end, pc_geometry *geometry) {
    const pc_obj_element *elements = self->obj->elements.items;
    for (const pc_obj_run *run = first; run < end; run++)
        for (uint32_t i = run->first_element; i < run->first_element + run->element_count; i++)
            geometry->index_count += index_count_of(run->topology, elements[i].corner_count);
    uint32_t *out = geometry->indices = pc_obj_allocate(self->obj, geometry->index_count, sizeof *out, self->err);
    if (!out) return false;
    for (const pc_obj_run *run = first; run < end; run++)
        for (uint32_t i = run->first_element; i < run->first_element + run->element_count; i++) {
            if (!connect(self, &elements[i], run->topology, out)) return false;
            out += index_count_of(run->topology, elements[i].corner_count);
        }
    return true;
}

static bool write_vertices(const pc_obj *obj, const pc_obj_welder *welder, pc_geometry *out, pc_error *err) {
    const pc_obj_corner *corners = welder->vertices.items;
    uint32_t count = out->vertex_count = (uint32_t)welder->vertices.count;
    bool any_uv = false, all_normals = true, any_color = obj->colors.count > 0;
    for (uint32_t i = 0; i < count; i++) {
        any_uv |= corners[i].uv != PC_NO_INDEX;
        all_normals &= has_normal(obj, corners[i]);
    }
    out->positions = pc_obj_allocate(obj, count, sizeof *out->positions, err);
    if (all_normals) out->normals = pc_obj_allocate(obj, count, sizeof *out->normals, err);
    if (any_uv) out->uvs[0] = pc_obj_allocate(obj, count, sizeof *out->uvs[0], err);
    if (any_color) out->colors = pc_obj_allocate(obj, count, sizeof *out->colors, err);
    if (!out->positions || (all_normals && !out->normals) || (any_uv && !out->uvs[0]) || (any_color && !out->colors))
        return false;
    for (uint32_t i = 0; i < count; i++) {
        out->positions[i] = obj->positions.items[corners[i].position];
        if (all_normals) out->normals[i] = obj->normals.items[corners[i].normal];
        if (any_uv) out->uvs[0][i] = corners[i].uv == PC_NO_INDEX ? (pc_vec2){0, 0} : obj->uvs.items[corners[i].uv];
        if (any_color) out->colors[i] = obj->colors.items[corners[i].position];
    }
    return true;
}

static bool take_vertices(builder *self, size_t count) {
    size_t covered = count < self->vertices_taken ? count : self->vertices_taken;
    self->vertices_taken -= covered;
    return pc_reading_take_vertices(self->obj->document->reading, count - covered, self->err);
}

static bool add_primitive(builder *self, const pc_obj_run *first, const pc_obj_run *end) {
    pc_obj *obj = self->obj;
    pc_obj_welder_restart(&self->welder);
    pc_geometry geometry = {.topology = first->topology};
    uint32_t material;
    bool ok = pc_reading_take_elements(obj->document->reading, 1, self->err)
              && connect_runs(self, first, end, &geometry) && take_vertices(self, self->welder.vertices.count)
              && write_vertices(obj, &self->welder, &geometry, self->err)
              && pc_mtl_use(&obj->library, first->material, first->material_name, &material, self->err)
              && pc_document_add_primitive(obj->document, &geometry, material, self->err);
    pc_geometry_release(obj->allocator, &geometry);
    return ok;
}

// ---- Objects

static int compare_runs(const void *left, const void *right) {
    const pc_obj_run *a = left, *b = right;
    if (a->object != b->object) return a->object < b->object ? -1 : 1;
    if (a->material != b->material) return a->material < b->material ? -1 : 1;
    if (a->topology != b->topology) return a->topology < b->topology ? -1 : 1;
    return (a->first_element > b->first_element) - (a->first_element < b->first_element);
}

static bool add_object(builder *self, const pc_obj_run *first, const pc_obj_run *end) {
    pc_document *document = self->obj->document;
    if (!pc_reading_take_elements(document->reading, 2, self->err)) return false; // A node and a mesh.
    const char *name =
        pc_arena_copy_text(&document->arena, first->object_name.text, first->object_name.length, self->err);
    if (!name) return false;
    pc_document_mesh mesh = {.name = name, .first_primitive = (uint32_t)document->primitives.count};
    for (const pc_obj_run *next = first; first < end; first = next, mesh.primitive_count++) {
        while (next < end && next->material == first->material && next->topology == first->topology) next++;
        if (!add_primitive(self, first, next)) return false;
    }
    pc_document_node node = pc_document_empty_node(name);
    node.mesh = (uint32_t)document->meshes.count;
    return pc_array_push(self->obj->allocator, &document->meshes, mesh, self->err)
           && pc_array_push(self->obj->allocator, &document->nodes, node, self->err);
}

bool pc_obj_make_meshes(pc_obj *obj, pc_error *err) {
    builder self = {.obj = obj, .vertices_taken = obj->positions.count, .err = err};
    make_colors_linear(obj);
    bool ok = pc_obj_welder_start(obj, &self.welder, err) && make_missing_normals(&self);
    qsort(obj->runs.items, obj->runs.count, sizeof *obj->runs.items, compare_runs);
    const pc_obj_run *end = obj->runs.items + obj->runs.count;
    for (const pc_obj_run *first = obj->runs.items, *next = first; ok && first < end; first = next) {
        while (next < end && next->object == first->object) next++;
        ok = add_object(&self, first, next);
    }
    pc_obj_welder_release(&self.welder);
    pc_release(obj->allocator, self.outline.items);
    pc_release(obj->allocator, self.vertices.items);
    pc_release(obj->allocator, self.polygon.items);
    return ok;
}
