// What a document must satisfy, for those that come whole from a pack or a user's decoder. The other readers check each
// value as they meet it, where they can name its place. Ranges of plain numbers are checked when the model is made.
#include "model/reader.h"

enum { MAX_INFLUENCE_SETS = 64 };

// An index is out of range just if it, or the last valid one less it, has its top bit set. Gathering those bits needs
// no comparison and no early exit, so this runs at the speed of memory. `end` is from 1 to INT32_MAX.
static bool are_below(const uint32_t *indices, uint32_t count, uint32_t end) {
    typedef uint32_t lanes __attribute__((vector_size(16), aligned(4)));
    enum { WIDTH = sizeof(lanes) / sizeof(uint32_t), STEP = 4 * WIDTH };
    const uint32_t last = end - 1;
    lanes signs = {0};
    uint32_t i = 0;
    for (; count - i >= STEP; i += STEP) {
        const lanes *at = (const lanes *)(indices + i);
        signs |=
            (at[0] | (last - at[0])) | (at[1] | (last - at[1])) | (at[2] | (last - at[2])) | (at[3] | (last - at[3]));
    }
    for (; i < count; i++) signs[0] |= indices[i] | (last - indices[i]);
    return (signs[0] | signs[1] | signs[2] | signs[3]) <= INT32_MAX;
}

bool pc_geometry_check(const pc_geometry *geometry, pc_error *err) {
    static const uint32_t corners[] = {[PC_TOPOLOGY_TRIANGLES] = 3, [PC_TOPOLOGY_LINES] = 2, [PC_TOPOLOGY_POINTS] = 1};
    if (!geometry->positions || !geometry->vertex_count || geometry->vertex_count > INT32_MAX)
        return pc_fail(err, PC_ERROR_FORMAT, "it must have from 1 to %d positions", INT32_MAX);
    if ((unsigned)geometry->topology > PC_TOPOLOGY_POINTS || !geometry->index_count
        || geometry->index_count % corners[geometry->topology])
        return pc_fail(err, PC_ERROR_FORMAT, "its %u indices do not suit its topology", geometry->index_count);
    if (!are_below(geometry->indices, geometry->index_count, geometry->vertex_count))
        return pc_fail(err, PC_ERROR_FORMAT, "an index is out of range; it has %u vertices", geometry->vertex_count);
    if (geometry->influence_sets > MAX_INFLUENCE_SETS || (geometry->influence_sets && !geometry->influences))
        return pc_fail(err, PC_ERROR_FORMAT, "it does not have %u sets of influences", geometry->influence_sets);
    return true;
}

uint32_t pc_geometry_joints_needed(const pc_geometry *geometry) {
    uint32_t needed = 0;
    for (size_t i = 0; i < (size_t)geometry->vertex_count * geometry->influence_sets; i++)
        for (int k = 0; k < 4; k++) needed = pc_max_u32(needed, geometry->influences[i].joints[k] + 1u);
    return needed;
}

static bool check_index(uint32_t index, size_t count, const char *what, pc_error *err) {
    return index < count || pc_fail(err, PC_ERROR_FORMAT, "there is no %s %u", what, index);
}

static bool check_optional(uint32_t index, size_t count, const char *what, pc_error *err) {
    return index == PC_NO_INDEX || check_index(index, count, what, err);
}

static bool check_node(const pc_document *document, size_t index, pc_error *err) {
    const pc_document_node *node = &document->nodes.items[index];
    if (!check_optional(node->parent, index, "earlier node", err)
        || !check_optional(node->mesh, document->meshes.count, "mesh", err)
        || !check_optional(node->skin, document->skins.count, "skin", err)
        || !check_optional(node->camera, document->cameras.count, "camera", err)
        || !check_optional(node->light, document->lights.count, "light", err))
        return false;
    if (node->skin == PC_NO_INDEX) return true;
    bool fits = node->mesh != PC_NO_INDEX
                && document->meshes.items[node->mesh].joints_needed <= document->skins.items[node->skin].joint_count;
    return fits || pc_fail(err, PC_ERROR_FORMAT, "its skin does not have the joints that its mesh uses");
}

static bool check_skin(const pc_document *document, const pc_document_skin *skin, pc_error *err) {
    for (uint32_t i = 0; i < skin->joint_count; i++)
        if (!check_index(skin->joints[i], document->nodes.count, "node", err)) return false;
    return true;
}

static bool check_primitive(const pc_document *document, const pc_document_primitive *primitive, pc_error *err) {
    for (size_t i = 0; primitive->variant_materials && i < document->variants.count; i++)
        if (!check_index(primitive->variant_materials[i], document->materials.count, "material", err)) return false;
    return check_index(primitive->material, document->materials.count, "material", err);
}

static bool check_clip(const pc_clip *clip, pc_error *err) {
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const pc_track *track = clip->tracks ? &clip->tracks[i] : NULL;
        if (!track || !track->key_count || !track->times || !track->values)
            return pc_fail(err, PC_ERROR_FORMAT, "track %u has no keys", i);
    }
    return true;
}

bool pc_document_check(const pc_document *document, pc_error *err) {
    for (size_t i = 0; i < document->nodes.count; i++)
        if (!check_node(document, i, err)) return pc_fail_within(err, "node %zu", i);
    for (size_t i = 0; i < document->skins.count; i++)
        if (!check_skin(document, &document->skins.items[i], err)) return pc_fail_within(err, "skin %zu", i);
    for (size_t i = 0; i < document->primitives.count; i++)
        if (!check_primitive(document, &document->primitives.items[i], err))
            return pc_fail_within(err, "primitive %zu", i);
    for (size_t i = 0; i < document->clips.count; i++)
        if (!check_clip(&document->clips.items[i], err)) return pc_fail_within(err, "clip %zu", i);
    return true;
}
