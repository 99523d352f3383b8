// The statements of Wavefront OBJ.
#include "model/obj/obj.h"

enum { MAX_FILE_SIZE = INT32_MAX }; // Keeps every count, even of the triangles' corners, within 32 bits.

typedef struct parser {
    pc_obj *obj;
    const char *path;
    pc_scanner scanner;
    pc_obj_run state; // The object and the material of the next element.
    uint32_t smoothing_group;
    bool meant_for_faces; // Whether it has statements that a bare cloud of points would not.
    bool names_materials;
    uint32_t first_lost_line; // Of a position that is not finite, or 0. Scanners write them where they saw nothing.
    pc_error *err;
} parser;

bool pc_obj_grow(const pc_obj *obj, void *items, size_t *capacity, size_t size, pc_error *err) {
    return pc_reading_take_bytes(obj->document->reading, *capacity * size, err) // It doubles.
           && pc_grow(obj->allocator, items, capacity, *capacity + 1, size, err);
}

void *pc_obj_allocate(const pc_obj *obj, size_t count, size_t size, pc_error *err) {
    return pc_reading_take_bytes(obj->document->reading, (uint64_t)count * size, err)
               ? pc_allocate(obj->allocator, count, size, err)
               : NULL;
}

// Reads all the numbers of a statement. Those past `most` are dropped.
static bool read_numbers(parser *self, float *out, uint32_t fewest, uint32_t most, uint32_t *count) {
    *count = pc_scan_floats(&self->scanner, out, most);
    for (float unused; pc_scan_float(&self->scanner, &unused);) continue;
    return (*count >= fewest && !pc_scan_has_more(&self->scanner)) || pc_scan_fail_number(&self->scanner, self->err);
}

// x y z, then either a weight that only curves use, or r g b.
static bool read_position(parser *self) {
    pc_obj *obj = self->obj;
    float v[6];
    uint32_t count;
    if (!read_numbers(self, v, 3, 6, &count)) return false;
    if (!pc_reading_take_vertices(obj->document->reading, 1, self->err)) return false;
    pc_vec3 position = {v[0], v[1], v[2]};
    if (!pc_vec3_is_finite(position) && !self->first_lost_line) self->first_lost_line = self->scanner.line;
    if (!pc_obj_push(obj, &obj->positions, position, self->err)) return false;
    if (count < 6 && obj->colors.count == 0) return true;
    while (obj->colors.count < obj->positions.count)
        if (!pc_obj_push(obj, &obj->colors, (pc_rgba){0}, self->err)) return false;
    if (count == 6) obj->colors.items[obj->colors.count - 1] = (pc_rgba){v[3], v[4], v[5], 1};
    return true;
}

static bool read_uv(parser *self) {
    float v[2] = {0, 0};
    uint32_t count;
    if (!read_numbers(self, v, 1, 2, &count)) return false;
    pc_vec2 uv = {isnan(v[0]) ? 0 : v[0], isnan(v[1]) ? 0 : 1 - v[1]}; // The file's V runs up the picture.
    self->meant_for_faces = true;
    return pc_obj_push(self->obj, &self->obj->uvs, uv, self->err);
}

static bool read_normal(parser *self) {
    float v[3];
    uint32_t count;
    if (!read_numbers(self, v, 3, 3, &count)) return false;
    pc_vec3 normal = pc_vec3_normalize_or((pc_vec3){v[0], v[1], v[2]}, (pc_vec3){0, 0, 0});
    return pc_obj_push(self->obj, &self->obj->normals, normal, self->err);
}

// An index counts from 1, or backwards from the newest item. One that looks ahead is checked at the end of the file.
static bool resolve(parser *self, int64_t index, size_t count, const char *kind, uint32_t *out) {
    int64_t resolved = index < 0 ? (int64_t)count + index : index - 1;
    *out = (uint32_t)resolved;
    return (resolved >= 0 && resolved < MAX_FILE_SIZE)
           || pc_fail(self->err, PC_ERROR_FORMAT,
                      "%s index %.0f is out of range; they count from 1, and %zu came before", kind, (double)index,
                      count);
}

// "/7", or nothing. Some exporters write "/0" for none.
static bool read_optional_index(parser *self, size_t count, const char *kind, uint32_t *out) {
    int64_t index;
    *out = PC_NO_INDEX;
    if (*self->scanner.at != '/') return true;
    self->scanner.at++;
    return !pc_scan_integer(&self->scanner, &index) || index == 0 || resolve(self, index, count, kind, out);
}

static bool read_corner(parser *self) {
    pc_obj *obj = self->obj;
    pc_scanner start = self->scanner;
    pc_obj_corner corner;
    int64_t index;
    if (pc_scan_integer(&self->scanner, &index)) {
        if (!resolve(self, index, obj->positions.count, "vertex", &corner.position)
            || !read_optional_index(self, obj->uvs.count, "texture coordinate", &corner.uv)
            || !read_optional_index(self, obj->normals.count, "normal", &corner.normal))
            return false;
        if (pc_scan_at_word_end(&self->scanner)) return pc_obj_push(obj, &obj->corners, corner, self->err);
    }
    pc_span word = pc_scan_word(&start);
    return pc_fail(self->err, PC_ERROR_FORMAT, "\"%.*s\" is not a corner; it should read like 1, 1/2, 1//3 or 1/2/3",
                   PC_SPAN_ARGUMENTS(word));
}

static bool continues(const pc_obj_run *run, const pc_obj_run *state, pc_topology topology) {
    return run->object == state->object && run->material == state->material && run->topology == topology;
}

// Makes an element of the corners from `first_corner` on.
static bool add_element(parser *self, pc_topology topology, size_t first_corner) {
    pc_obj *obj = self->obj;
    if (obj->runs.count == 0 || !continues(&obj->runs.items[obj->runs.count - 1], &self->state, topology)) {
        self->state.topology = topology;
        self->state.first_element = (uint32_t)obj->elements.count;
        if (!pc_obj_push(obj, &obj->runs, self->state, self->err)) return false;
    }
    obj->runs.items[obj->runs.count - 1].element_count++;
    pc_obj_element element = {(uint32_t)first_corner, (uint32_t)(obj->corners.count - first_corner),
                              self->smoothing_group, self->scanner.line};
    return pc_obj_push(obj, &obj->elements, element, self->err);
}

static bool read_element(parser *self, pc_topology topology, size_t fewest) {
    pc_obj *obj = self->obj;
    size_t first = obj->corners.count;
    while (pc_scan_has_more(&self->scanner))
        if (!read_corner(self)) return false;
    if (obj->corners.count - first >= fewest) return add_element(self, topology, first);
    if (!*self->scanner.at) return pc_fail(self->err, PC_ERROR_FORMAT, "a corner is missing; the file is truncated");
    obj->corners.count = first;
    return pc_document_omit(obj->document, self->err, "some faces or lines: they have too few corners");
}

static bool read_smoothing_group(parser *self) {
    int64_t group;
    pc_scan_has_more(&self->scanner);
    if (!pc_scan_integer(&self->scanner, &group)) group = pc_span_is(pc_scan_word(&self->scanner), "on");
    self->smoothing_group = (uint32_t)group;
    return true;
}

static bool start_object(parser *self) {
    pc_span name = pc_scan_name(&self->scanner);
    if (name.length == 0 || pc_span_compare(name, self->state.object_name) == 0) return true;
    self->state.object++;
    self->state.object_name = name;
    return true;
}

static bool use_material(parser *self, pc_span name) {
    if (pc_span_is(name, "(null)")) name.length = 0; // Blender's word for no material.
    self->names_materials |= name.length > 0;
    self->state.material_name = name;
    return pc_mtl_find(&self->obj->library, name, &self->state.material, self->err);
}

static bool read_other_statement(parser *self, pc_span keyword) {
    static const char *const free_form[] = {"vp",   "cstype", "deg",  "bmat", "step", "curv", "curv2", "surf",
                                            "parm", "trim",   "hole", "scrv", "sp",   "end",  "con",   "mg"};
    for (size_t i = 0; i < PC_COUNT_OF(free_form); i++)
        if (pc_span_is(keyword, free_form[i]))
            return pc_document_omit(self->obj->document, self->err, "curves and free-form surfaces: they are not read");
    return pc_document_omit(self->obj->document, self->err, "\"%.*s\" statements: they are not understood",
                            PC_SPAN_ARGUMENTS(keyword));
}

static bool read_statement(parser *self, pc_span keyword) {
    if (pc_span_is(keyword, "v")) return read_position(self);
    if (pc_span_is(keyword, "f")) return read_element(self, PC_TOPOLOGY_TRIANGLES, 3);
    if (pc_span_is(keyword, "vt")) return read_uv(self);
    if (pc_span_is(keyword, "vn")) return read_normal(self);
    if (pc_span_is(keyword, "l")) return read_element(self, PC_TOPOLOGY_LINES, 2);
    if (pc_span_is(keyword, "p")) return read_element(self, PC_TOPOLOGY_POINTS, 1);
    // The first version of the format called a face a "face outline".
    if (pc_span_is(keyword, "fo")) return read_element(self, PC_TOPOLOGY_TRIANGLES, 3);
    if (pc_span_is(keyword, "s")) return read_smoothing_group(self);
    if (pc_span_is(keyword, "o") || pc_span_is(keyword, "g")) return start_object(self);
    if (pc_span_is(keyword, "usemtl")) return use_material(self, pc_scan_name(&self->scanner));
    if (!pc_span_is(keyword, "mtllib")) return read_other_statement(self, keyword);
    self->meant_for_faces = true;
    return pc_mtl_read(&self->obj->library, self->path, pc_scan_name(&self->scanner), self->err);
}

static bool ends_with_a_whole_line(pc_bytes text) {
    while (text.size > 0 && text.data[text.size - 1] <= ' ')
        if (text.data[--text.size] == '\n' || text.data[text.size] == '\r') return true;
    return false;
}

// Scanners write clouds of points as bare vertices. A mesh that is cut short looks much the same.
static bool make_point_cloud(parser *self, pc_bytes contents) {
    pc_obj *obj = self->obj;
    if (obj->positions.count == 0) return pc_fail(self->err, PC_ERROR_FORMAT, "it has no vertices");
    if (self->meant_for_faces || !ends_with_a_whole_line(contents))
        return pc_fail(self->err, PC_ERROR_FORMAT, "it has vertices but no faces; it may be truncated");
    bool has_normals = obj->normals.count == obj->positions.count;
    for (uint32_t i = 0; i < obj->positions.count; i++) {
        pc_obj_corner corner = {i, PC_NO_INDEX, has_normals ? i : PC_NO_INDEX};
        if (pc_vec3_is_finite(obj->positions.items[i]) && !pc_obj_push(obj, &obj->corners, corner, self->err))
            return false;
    }
    if (obj->corners.count == 0)
        return pc_fail(self->err, PC_ERROR_FORMAT, "line %u: the position is not finite", self->first_lost_line);
    return add_element(self, PC_TOPOLOGY_POINTS, 0)
           && pc_document_omit(obj->document, self->err, "faces: there are none, so the vertices are shown as points")
           && (!self->first_lost_line
               || pc_document_omit(obj->document, self->err, "points that are not finite, as on line %u",
                                   self->first_lost_line));
}

// Tools that strip all texture coordinates or normals from a file may leave their indices in the faces.
static bool forget_stripped_attributes(pc_obj *obj, pc_error *err) {
    bool lacks_uvs = false, lacks_normals = false;
    for (size_t i = 0; i < obj->corners.count; i++) {
        pc_obj_corner *corner = &obj->corners.items[i];
        if (!obj->uvs.count && corner->uv != PC_NO_INDEX) corner->uv = PC_NO_INDEX, lacks_uvs = true;
        if (!obj->normals.count && corner->normal != PC_NO_INDEX) corner->normal = PC_NO_INDEX, lacks_normals = true;
    }
    return (!lacks_uvs
            || pc_document_omit(obj->document, err, "texture coordinates: faces name them, and the file has none"))
           && (!lacks_normals
               || pc_document_omit(obj->document, err, "normals: faces name them, and the file has none"));
}

static bool check_index(uint32_t index, size_t count, const char *kind, pc_error *err) {
    return index == PC_NO_INDEX || index < count
           || pc_fail(err, PC_ERROR_FORMAT, "%s index %u is out of range; the file has %zu", kind, index + 1, count);
}

static bool check_indices(const parser *self) {
    const pc_obj *obj = self->obj;
    pc_error *err = self->err;
    for (size_t e = 0; e < obj->elements.count; e++) {
        const pc_obj_element *element = &obj->elements.items[e];
        for (uint32_t i = 0; i < element->corner_count; i++) {
            pc_obj_corner corner = obj->corners.items[element->first_corner + i];
            if (!check_index(corner.position, obj->positions.count, "vertex", err)
                || !check_index(corner.uv, obj->uvs.count, "texture coordinate", err)
                || !check_index(corner.normal, obj->normals.count, "normal", err))
                return pc_fail_within(err, "line %u", element->line);
            if (self->first_lost_line && !pc_vec3_is_finite(obj->positions.items[corner.position]))
                return pc_fail(err, PC_ERROR_FORMAT, "line %u: the position of vertex %u is not finite", element->line,
                               corner.position + 1);
        }
    }
    return true;
}

static bool parse(parser *self, pc_bytes contents) {
    if (contents.size > MAX_FILE_SIZE) return pc_fail(self->err, PC_ERROR_UNSUPPORTED, "it is larger than 2 GiB");
    if (!pc_scanner_start(contents, &self->scanner, self->err) || !use_material(self, (pc_span){"", 0})) return false;
    for (pc_span keyword; (keyword = pc_scan_keyword(&self->scanner)).length > 0; pc_scan_finish(&self->scanner))
        if (!read_statement(self, keyword)) return pc_fail_within(self->err, "line %u", self->scanner.line);
    if (self->names_materials && !pc_mtl_read_namesake(&self->obj->library, self->path, self->err)) return false;
    if (self->obj->elements.count == 0) return make_point_cloud(self, contents);
    return forget_stripped_attributes(self->obj, self->err) && check_indices(self);
}

bool pc_obj_read(const char *path, pc_bytes contents, pc_document *document, pc_error *err) {
    document->format = "OBJ";
    pc_obj obj = {
        .allocator = pc_document_allocator(document), .document = document, .library = pc_mtl_library_make(document)};
    parser self = {.obj = &obj, .path = path, .state.object_name = {"", 0}, .err = err};
    bool ok = parse(&self, contents) && pc_obj_make_meshes(&obj, err);
    void *arrays[] = {obj.positions.items, obj.colors.items,   obj.uvs.items, obj.normals.items,
                      obj.corners.items,   obj.elements.items, obj.runs.items};
    for (size_t i = 0; i < PC_COUNT_OF(arrays); i++) pc_release(obj.allocator, arrays[i]);
    pc_mtl_library_release(&obj.library);
    return ok;
}
