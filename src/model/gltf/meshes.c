// Meshes: every primitive mode becomes a list of triangles, lines or points.
#include "geometry/key_set.h"
#include "model/gltf/gltf.h"

#include <stdio.h>

typedef enum mode { POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN } mode;

static uint32_t list_length(mode kind, uint32_t count) {
    switch (kind) {
    case LINE_LOOP: return count < 2 ? 0 : 2 * count;
    case LINE_STRIP: return count < 2 ? 0 : 2 * (count - 1);
    case TRIANGLE_STRIP:
    case TRIANGLE_FAN: return count < 3 ? 0 : 3 * (count - 2);
    default: return count;
    }
}

// Where in a loop, strip or fan of `count` vertices the list's corner `i` comes from.
static uint32_t source_corner(mode kind, uint32_t count, uint32_t i) {
    if (kind == LINE_LOOP || kind == LINE_STRIP) return (i / 2 + i % 2) % count;
    uint32_t triangle = i / 3, corner = i % 3;
    if (kind == TRIANGLE_FAN) return corner == 2 ? 0 : triangle + corner + 1;
    return triangle + (triangle % 2 && corner ? 3 - corner : corner); // Every other triangle is turned over.
}

// glTF has no index that restarts a strip, but exporters pass on those of OpenGL and Direct3D.
static bool unroll(pc_gltf *gltf, pc_json primitive, mode kind, pc_geometry *geometry) {
    const uint32_t *indices = geometry->indices;
    uint32_t count = geometry->index_count, length = 0;
    uint32_t *list = pc_gltf_allocate(gltf, primitive, list_length(kind, count), sizeof *list);
    if (!list) return false;
    for (uint32_t start = 0, end = 0; start < count; start = ++end) {
        while (end < count && indices[end] != PC_NO_INDEX) end++;
        for (uint32_t i = 0; i < list_length(kind, end - start); i++)
            list[length++] = indices[start + source_corner(kind, end - start, i)];
    }
    pc_release(gltf->allocator, geometry->indices);
    geometry->indices = list;
    geometry->index_count = length;
    return true;
}

static bool read_connections(pc_gltf *gltf, pc_json primitive, uint32_t vertex_count, pc_geometry *geometry) {
    mode kind = (mode)pc_json_whole(pc_json_member(primitive, "mode"), TRIANGLES, TRIANGLE_FAN);
    pc_json reference = pc_json_member(primitive, "indices");
    pc_gltf_accessor accessor = {.count = vertex_count};
    if (reference.value && !pc_gltf_open_accessor(gltf, reference, 1, 1, &accessor)) return false;
    uint32_t count = accessor.count, group = kind == TRIANGLES ? 3 : kind == LINES ? 2 : 1;
    if (count % group)
        return pc_json_fail(primitive, "it has %u %s; its mode needs a multiple of %u", count,
                            reference.value ? "indices" : "vertices", group);
    const pc_usage vertices = {.vertices = pc_min_u32(count, vertex_count)}; // No more are kept.
    if (!pc_json_ok(primitive) || !pc_gltf_spend(gltf, primitive, count) || !pc_gltf_take(gltf, primitive, vertices))
        return false;
    geometry->index_count = count;
    geometry->indices = pc_gltf_allocate(gltf, primitive, count, sizeof *geometry->indices);
    if (!geometry->indices) return false;
    if (!reference.value)
        for (uint32_t i = 0; i < count; i++) geometry->indices[i] = i;
    geometry->topology = kind == POINTS     ? PC_TOPOLOGY_POINTS
                         : kind < TRIANGLES ? PC_TOPOLOGY_LINES
                                            : PC_TOPOLOGY_TRIANGLES;
    bool is_list = kind == POINTS || kind == LINES || kind == TRIANGLES;
    return (!reference.value || pc_gltf_read_indices(&accessor, vertex_count, !is_list, geometry->indices))
           && (is_list || unroll(gltf, primitive, kind, geometry));
}

// Primitives often index into one large set of vertices. Each keeps only its own, or the copies would multiply.
static bool select_vertices(pc_gltf *gltf, pc_geometry *geometry, pc_key_set *used, pc_gltf_selection *selection) {
    if (selection->available <= geometry->index_count) return true;
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        uint32_t index = geometry->indices[i];
        if (!pc_key_set_add(used, &index, &geometry->indices[i], gltf->err)) return false;
    }
    selection->elements = used->keys;
    selection->count = used->count;
    return true;
}

// Only positions must be finite: exporters leave NaN in the other attributes of triangles with no area. They also pad
// normals, keep a third texture coordinate, drop a tangent's sign, and forget to mark colours as normalised.
static const pc_gltf_attribute_kind positions_kind = {3, 3, .width = 3};
static const pc_gltf_attribute_kind normals_kind = {3, 4, .width = 3, .forgiving = true};
static const pc_gltf_attribute_kind tangents_kind = {3, 4, .width = 4, .forgiving = true};
static const pc_gltf_attribute_kind uvs_kind = {2, 4, .width = 2, .forgiving = true};
static const pc_gltf_attribute_kind colors_kind = {3, 4, .width = 4, .forgiving = true, .is_fraction = true};

static void *read_optional(pc_gltf *gltf, pc_json attributes, const char *name, const pc_gltf_selection *selection,
                           pc_gltf_attribute_kind kind) {
    return pc_json_member(attributes, name).value ? pc_gltf_read_attribute(gltf, attributes, name, selection, kind)
                                                  : NULL;
}

static bool read_attributes(pc_gltf *gltf, pc_json primitive, const pc_gltf_selection *selection, pc_geometry *out) {
    pc_json attributes = pc_json_member(primitive, "attributes");
    uint32_t material;
    if (!pc_gltf_material(gltf, pc_json_member(primitive, "material"), &material)) return false;
    out->vertex_count = selection->count;
    out->positions = pc_gltf_read_attribute(gltf, attributes, "POSITION", selection, positions_kind);
    out->normals = read_optional(gltf, attributes, "NORMAL", selection, normals_kind);
    if (out->normals) out->tangents = read_optional(gltf, attributes, "TANGENT", selection, tangents_kind);
    for (int set = 0; set < PC_UV_SETS; set++) {
        char name[sizeof "TEXCOORD_4294967295"];
        snprintf(name, sizeof name, "TEXCOORD_%u", gltf->uv_sources[material].sets[set]);
        out->uvs[set] = read_optional(gltf, attributes, name, selection, uvs_kind);
    }
    out->colors = read_optional(gltf, attributes, "COLOR_0", selection, colors_kind);
    return pc_json_ok(attributes);
}

// A vertex whose normal has no direction takes that of the first face to use it.
static void mend_normals(pc_geometry *geometry) {
    const pc_vec3 none = {0, 0, 0}, *positions = geometry->positions;
    pc_vec3 *normals = geometry->normals;
    for (uint32_t i = 0; i < geometry->vertex_count; i++) normals[i] = pc_vec3_normalize_or(normals[i], none);
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        const uint32_t *corners = geometry->indices + i - i % 3;
        pc_vec3 *normal = &normals[geometry->indices[i]];
        if (pc_vec3_dot(*normal, *normal) > 0) continue;
        *normal = geometry->topology == PC_TOPOLOGY_TRIANGLES
                      ? pc_triangle_normal(positions[corners[0]], positions[corners[1]], positions[corners[2]])
                      : (pc_vec3){0, 1, 0};
    }
}

// Quantising leaves directions of other lengths than 1, and values outside their ranges.
static void tidy_vertices(pc_geometry *geometry) {
    if (geometry->normals) mend_normals(geometry);
    for (uint32_t i = 0; geometry->normals && geometry->tangents && i < geometry->vertex_count; i++) {
        pc_vec4 t = geometry->tangents[i];
        pc_vec3 unit = pc_vec3_normalize_or((pc_vec3){t.x, t.y, t.z}, pc_vec3_perpendicular(geometry->normals[i]));
        geometry->tangents[i] = (pc_vec4){unit.x, unit.y, unit.z, t.w < 0 ? -1 : 1};
    }
    for (uint32_t i = 0; geometry->colors && i < geometry->vertex_count; i++) {
        pc_rgba c = geometry->colors[i];
        geometry->colors[i] =
            (pc_rgba){pc_clamp(c.r, 0, 1), pc_clamp(c.g, 0, 1), pc_clamp(c.b, 0, 1), pc_clamp(c.a, 0, 1)};
    }
}

// Triangles with no normals will be given flat ones, which may take a vertex for each corner.
static bool take_flat_normals(pc_gltf *gltf, pc_json primitive, const pc_geometry *geometry) {
    return geometry->topology != PC_TOPOLOGY_TRIANGLES || geometry->normals
           || pc_gltf_take(gltf, primitive, (pc_usage){.decoded_bytes = 2 * sizeof(pc_vec3) * geometry->index_count});
}

static bool read_vertices(pc_gltf *gltf, pc_json primitive, pc_gltf_selection selection, pc_geometry *geometry) {
    pc_key_set used = {.allocator = gltf->allocator, .key_words = 1};
    bool ok = select_vertices(gltf, geometry, &used, &selection)
              && read_attributes(gltf, primitive, &selection, geometry)
              && pc_gltf_read_deformation(gltf, primitive, &selection, geometry);
    pc_key_set_release(&used);
    if (ok) tidy_vertices(geometry);
    return ok;
}

// It stops at the indices if there are none.
static bool read_plain(pc_gltf *gltf, pc_json primitive, pc_json reference, pc_geometry *geometry) {
    pc_gltf_accessor positions;
    if (!pc_gltf_open_accessor(gltf, reference, 3, 3, &positions)
        || !read_connections(gltf, primitive, positions.count, geometry))
        return false;
    const pc_gltf_selection all = {.available = positions.count, .count = positions.count};
    return geometry->index_count == 0 || read_vertices(gltf, primitive, all, geometry);
}

static bool read_geometry(pc_gltf *gltf, pc_json primitive, pc_json positions, pc_geometry *geometry) {
    pc_gltf_draco draco;
    bool ok = pc_gltf_draco_open(gltf, primitive, &draco);
    if (!draco.geometry) return ok && read_plain(gltf, primitive, positions, geometry);
    const pc_gltf_selection all = {draco.counts.vertices, draco.counts.vertices, .draco = &draco};
    ok = ok && pc_gltf_draco_connect(gltf, &draco, geometry) && read_vertices(gltf, primitive, all, geometry);
    pc_gltf_draco_close(&draco);
    return ok;
}

// The caller releases what is left in `geometry`.
static bool read_primitive(pc_gltf *gltf, pc_json primitive, pc_geometry *geometry) {
    pc_document *document = gltf->document;
    pc_json positions = pc_json_member(pc_json_member(primitive, "attributes"), "POSITION");
    if (!pc_json_ok(primitive)) return false;
    if (!positions.value)
        return pc_document_omit(document, gltf->err, "%s: it has no positions", PC_JSON_PLACE(primitive));
    if (!read_geometry(gltf, primitive, positions, geometry)) return false;
    if (geometry->index_count == 0)
        return pc_document_omit(document, gltf->err, "%s: it has too few vertices", PC_JSON_PLACE(primitive));
    uint32_t material;
    return take_flat_normals(gltf, primitive, geometry)
           && pc_gltf_material(gltf, pc_json_member(primitive, "material"), &material)
           && pc_document_add_primitive(document, geometry, material, gltf->err)
           && pc_gltf_read_variants(gltf, primitive, &document->primitives.items[document->primitives.count - 1]);
}

static bool read_mesh(pc_gltf *gltf, pc_json json, uint32_t *out) {
    enum { PRIMITIVE_COST = 256 }; // In elements: even the smallest takes about as much memory as these.
    pc_document *document = gltf->document;
    pc_document_mesh mesh = {.name = pc_gltf_name(gltf, json), .first_primitive = (uint32_t)document->primitives.count};
    pc_json primitives = pc_json_member(json, "primitives"); // Writers that drop empty lists drop this one too.
    bool ok = pc_gltf_take(gltf, primitives, (pc_usage){.elements = pc_json_count(primitives)});
    for (uint32_t i = 0; ok && i < pc_json_count(primitives); i++) {
        pc_geometry geometry = {0};
        ok = pc_gltf_spend(gltf, json, PRIMITIVE_COST) && read_primitive(gltf, pc_json_item(primitives, i), &geometry);
        pc_geometry_release(gltf->allocator, &geometry);
    }
    if (!ok || !pc_json_ok(json)) return false;
    mesh.primitive_count = (uint32_t)document->primitives.count - mesh.first_primitive;
    if (!pc_gltf_describe_deformation(gltf, json, &mesh)) return false;
    *out = mesh.primitive_count ? (uint32_t)document->meshes.count : PC_NO_INDEX;
    return mesh.primitive_count == 0 || pc_array_push(gltf->allocator, &document->meshes, mesh, gltf->err);
}

bool pc_gltf_mesh(pc_gltf *gltf, pc_json node, uint32_t *out) {
    pc_json meshes = pc_gltf_list(gltf, "meshes");
    uint32_t index = pc_json_index(pc_json_required(node, "mesh"), meshes);
    if (!pc_json_ok(node)) return false;
    pc_gltf_result *result = &gltf->meshes[index];
    if (!result->known && !read_mesh(gltf, pc_json_item(meshes, index), &result->index)) return false;
    result->known = true;
    *out = result->index;
    return true;
}
