// Tangents by the rules of MikkTSpace, which glTF asks for and bakers assume. Corners share a tangent when they have
// the same position, normal, UV and handedness, however they are indexed. Each adds its face's direction of rising U,
// laid flat on its normal and weighed by its angle, so the way that a face was cut into triangles does not matter.
#include "geometry/geometry.h"
#include "geometry/key_set.h"

#include <string.h>

enum { RIGHT_HANDED, LEFT_HANDED, HANDS };
#define UNSET UINT32_MAX

typedef struct vertex {
    uint32_t welded;        // The same for all vertices with the same values.
    uint32_t copies[HANDS]; // Its place in the result for each handedness, or UNSET.
} vertex;

typedef struct builder {
    const pc_geometry *geometry;
    const pc_vec2 *uvs;
    vertex *vertices;
    pc_vec3 *sums;     // HANDS for each welded vertex.
    uint32_t *sources; // For each vertex of the result.
    uint32_t count;
    uint32_t *indices;
} builder;

static const pc_vec3 zero = {0, 0, 0};

static bool weld(const pc_allocator *allocator, builder *self, pc_error *err) {
    enum { WORDS = 8 };
    pc_key_set set = {.allocator = allocator, .key_words = WORDS};
    bool ok = true;
    for (uint32_t i = 0; ok && i < self->geometry->vertex_count; i++) {
        pc_vec3 p = self->geometry->positions[i], n = self->geometry->normals[i];
        union {
            float values[WORDS];
            uint32_t words[WORDS];
        } key = {{p.x, p.y, p.z, n.x, n.y, n.z, self->uvs[i].x, self->uvs[i].y}};
        for (int word = 0; word < WORDS; word++) key.values[word] += 0.0f; // Makes -0 into 0.
        self->vertices[i] = (vertex){.copies = {UNSET, UNSET}};
        ok = pc_key_set_add(&set, key.words, &self->vertices[i].welded, err);
    }
    pc_key_set_release(&set);
    return ok;
}

static pc_vec3 flatten(pc_vec3 v, pc_vec3 normal, pc_vec3 fallback) {
    return pc_vec3_normalize_or(pc_vec3_subtract(v, pc_vec3_scale(normal, pc_vec3_dot(v, normal))), fallback);
}

// The direction of rising U across a face, and its handedness. False if its UVs have no area.
static bool measure_face(const builder *self, const uint32_t corners[3], pc_vec3 *tangent, int *hand) {
    const pc_vec3 *positions = self->geometry->positions, *normals = self->geometry->normals;
    pc_vec3 ab = pc_vec3_subtract(positions[corners[1]], positions[corners[0]]);
    pc_vec3 ac = pc_vec3_subtract(positions[corners[2]], positions[corners[0]]);
    pc_vec2 a = self->uvs[corners[0]], b = self->uvs[corners[1]], c = self->uvs[corners[2]];
    float area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
    pc_vec3 along_u = pc_vec3_subtract(pc_vec3_scale(ab, c.y - a.y), pc_vec3_scale(ac, b.y - a.y));
    *tangent = pc_vec3_normalize_or(area < 0 ? pc_vec3_scale(along_u, -1) : along_u, zero);
    // V runs down a picture and the bitangent up it, so an unmirrored face winds backwards in UV.
    pc_vec3 outwards = pc_vec3_add(pc_vec3_add(normals[corners[0]], normals[corners[1]]), normals[corners[2]]);
    bool faces_its_normals = pc_vec3_dot(pc_vec3_cross(ab, ac), outwards) >= 0;
    *hand = (area < 0) == faces_its_normals ? RIGHT_HANDED : LEFT_HANDED;
    return area != 0;
}

static void add_corner(builder *self, const uint32_t corners[3], int corner, pc_vec3 tangent, int hand) {
    const pc_vec3 *positions = self->geometry->positions;
    pc_vec3 here = positions[corners[corner]], normal = self->geometry->normals[corners[corner]];
    pc_vec3 next = flatten(pc_vec3_subtract(positions[corners[(corner + 1) % 3]], here), normal, zero);
    pc_vec3 last = flatten(pc_vec3_subtract(positions[corners[(corner + 2) % 3]], here), normal, zero);
    pc_vec3 *sum = &self->sums[(size_t)self->vertices[corners[corner]].welded * HANDS + hand];
    *sum = pc_vec3_add(*sum, pc_vec3_scale(flatten(tangent, normal, zero), pc_acos(pc_vec3_dot(next, last))));
}

static uint32_t copy_for(builder *self, uint32_t index, int hand) {
    uint32_t *copy = &self->vertices[index].copies[hand];
    if (*copy == UNSET) {
        *copy = self->count++;
        self->sources[*copy] = index;
    }
    return *copy;
}

static void sum_faces(builder *self) {
    const pc_geometry *geometry = self->geometry;
    memset(self->indices, 0xff, geometry->index_count * sizeof *self->indices);
    for (uint32_t first = 0; first + 2 < geometry->index_count; first += 3) {
        const uint32_t *corners = geometry->indices + first;
        pc_vec3 tangent;
        int hand;
        if (!measure_face(self, corners, &tangent, &hand)) continue;
        for (int corner = 0; corner < 3; corner++) {
            add_corner(self, corners, corner, tangent, hand);
            self->indices[first + corner] = copy_for(self, corners[corner], hand);
        }
    }
    // Faces with no mapping of their own take whatever their neighbours have made.
    for (uint32_t i = 0; i < geometry->index_count; i++) {
        if (self->indices[i] != UNSET) continue;
        uint32_t index = geometry->indices[i];
        bool has_left = self->vertices[index].copies[LEFT_HANDED] != UNSET;
        self->indices[i] = copy_for(self, index, has_left ? LEFT_HANDED : RIGHT_HANDED);
    }
}

static void write_tangents(const builder *self, pc_vec4 *tangents) {
    for (uint32_t i = 0; i < self->count; i++) {
        const vertex *source = &self->vertices[self->sources[i]];
        int hand = source->copies[LEFT_HANDED] == i ? LEFT_HANDED : RIGHT_HANDED;
        pc_vec3 normal = self->geometry->normals[self->sources[i]];
        pc_vec3 t = flatten(self->sums[(size_t)source->welded * HANDS + hand], normal, pc_vec3_perpendicular(normal));
        tangents[i] = (pc_vec4){t.x, t.y, t.z, hand == LEFT_HANDED ? -1 : 1};
    }
}

bool pc_geometry_make_tangents(const pc_allocator *allocator, pc_geometry *geometry, uint32_t uv_set, pc_error *err) {
    size_t most_copies = (size_t)geometry->vertex_count * HANDS;
    builder self = {.geometry = geometry, .uvs = geometry->uvs[uv_set]};
    self.vertices = pc_allocate(allocator, geometry->vertex_count, sizeof *self.vertices, err);
    self.sums = pc_allocate_zeroed(allocator, most_copies, sizeof *self.sums, err);
    self.sources = pc_allocate(allocator, most_copies, sizeof *self.sources, err);
    self.indices = pc_allocate(allocator, geometry->index_count, sizeof *self.indices, err);
    pc_geometry result = {
        .topology = PC_TOPOLOGY_TRIANGLES, .index_count = geometry->index_count, .indices = self.indices};
    bool ok = self.vertices && self.sums && self.sources && self.indices && weld(allocator, &self, err);
    if (ok) {
        sum_faces(&self);
        result.tangents = pc_allocate(allocator, self.count, sizeof *result.tangents, err);
        ok = result.tangents && pc_geometry_gather(allocator, geometry, self.sources, self.count, &result, err);
    }
    if (ok) write_tangents(&self, result.tangents);
    pc_release(allocator, self.vertices);
    pc_release(allocator, self.sums);
    pc_release(allocator, self.sources);
    pc_geometry_release(allocator, ok ? geometry : &result);
    if (ok) *geometry = result;
    return ok;
}
