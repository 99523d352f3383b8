// From a pack to a document whose arrays, names and pictures lie in the pack.
#include "image/stored.h"
#include "model/packed/records.h"
#include "model/reader.h"

typedef struct reader {
    pc_pack_reader pack;
    pc_document *document;
    pc_error *err;
    const pc_packed_primitive *primitives;
    uint32_t primitive_count;
} reader;

#define ADD(self, list, ...)   \
    (pc_pack_ok(&(self)->pack) \
     && pc_array_push(pc_document_allocator((self)->document), &(self)->document->list, (__VA_ARGS__), (self)->err))

static bool read_variant(reader *self, const void *place) {
    const char *name = pc_pack_text(&self->pack, *(const pc_place *)place);
    return ADD(self, variants, name);
}

static bool read_omission(reader *self, const void *place) {
    const char *line = pc_pack_text(&self->pack, *(const pc_place *)place);
    return pc_pack_ok(&self->pack) && pc_document_omit(self->document, self->err, "%s", line);
}

static bool read_image(reader *self, const void *from) {
    const pc_packed_list *record = from;
    pc_document_image image = {.name = pc_pack_text(&self->pack, record->name)};
    image.encoded = (pc_bytes){pc_pack_array(&self->pack, record->items, record->count, 1), (size_t)record->count};
    pc_bitmap bitmap;
    return pc_pack_ok(&self->pack) && pc_bitmap_recall(image.encoded, &bitmap, self->err)
           && pc_bitmap_take(self->document->reading, &bitmap, self->err) && ADD(self, images, image);
}

// NULL if this release has none of that name. `*offset` is from the start of the descriptor.
static const pc_field *find_field(const char *name, size_t *offset) {
    for (const pc_field_table *table = &pc_material_fields; table;) {
        size_t length = strcspn(name, ".");
        const pc_field *field = pc_field_find(table, name, length);
        if (!field) break;
        *offset += field->offset;
        if (!name[length]) return field;
        table = field->table, name += length + 1;
    }
    return NULL;
}

static bool read_field(reader *self, const pc_packed_field *record, pc_material_desc *desc) {
    const char *name = pc_pack_text(&self->pack, record->name);
    size_t offset = 0;
    const pc_field *field = find_field(name, &offset);
    if (!pc_pack_ok(&self->pack)) return false;
    if (!field || (field->type == PC_FIELD_CHOICE && record->words[0] > field->high))
        return pc_document_omit(self->document, self->err, "material value %s: it is from a later release", name);
    const bool flag = record->words[0];
    memcpy((char *)desc + offset, field->type == PC_FIELD_FLAG ? (const void *)&flag : record->words,
           pc_packed_field_size(field));
    return true;
}

static bool read_material(reader *self, const void *from) {
    const pc_packed_list *record = from;
    const char *name = pc_pack_text(&self->pack, record->name);
    const pc_packed_field *fields = pc_pack_array(&self->pack, record->items, record->count, sizeof *fields);
    pc_material_desc desc = pc_material_defaults();
    for (size_t i = 0; fields && i < record->count; i++)
        if (!read_field(self, &fields[i], &desc)) return false;
    return pc_pack_ok(&self->pack) && pc_document_add_material(self->document, name, &desc, self->err);
}

static pc_geometry geometry_of(pc_pack_reader *pack, const pc_packed_primitive *record) {
    const uint64_t count = record->vertex_count;
    pc_geometry out = {record->topology, record->vertex_count, record->index_count,
                       .influence_sets = record->influence_sets, .target_count = record->target_count};
#define BORROW(member, items) out.member = (void *)pc_pack_optional(pack, record->member, items, sizeof *out.member)
    BORROW(positions, count);
    BORROW(normals, count);
    BORROW(tangents, count);
    BORROW(colors, count);
    BORROW(influences, count * record->influence_sets);
    for (int set = 0; set < PC_UV_SETS; set++) BORROW(uvs[set], count);
    for (int kind = 0; kind < PC_MORPH_KINDS; kind++) BORROW(displacements[kind], count * record->target_count);
#undef BORROW
    out.indices = (void *)pc_pack_array(pack, record->indices, record->index_count, sizeof *out.indices);
    return out;
}

static bool read_primitive(reader *self, pc_document_mesh *mesh) {
    pc_document *document = self->document;
    if (document->primitives.count == self->primitive_count) return pc_pack_fail(&self->pack, "it is not there");
    const pc_packed_primitive *record = &self->primitives[document->primitives.count];
    const pc_document_primitive primitive = {
        .geometry = geometry_of(&self->pack, record),
        .material = record->material,
        .variant_materials =
            pc_pack_optional(&self->pack, record->variant_materials, document->variants.count, sizeof(uint32_t)),
        .bounds = &record->bounds};
    if (record->target_count > mesh->target_count) pc_pack_set_error(&self->pack, "it has more targets than its mesh");
    if (!pc_pack_ok(&self->pack) || !pc_reading_take_vertices(document->reading, record->vertex_count, self->err)
        || !pc_reading_take_elements(document->reading, 1 + (uint64_t)record->target_count, self->err)
        || !pc_geometry_check(&primitive.geometry, self->err))
        return false;
    mesh->joints_needed = pc_max_u32(mesh->joints_needed, pc_geometry_joints_needed(&primitive.geometry));
    return ADD(self, primitives, primitive);
}

static bool read_mesh(reader *self, const void *from) {
    const pc_packed_mesh *record = from;
    pc_pack_reader *pack = &self->pack;
    const pc_place *places = pc_pack_array(pack, record->target_names, record->target_count, sizeof *places);
    const char **names = pc_pack_ok(pack)
                             ? pc_arena_allocate(&self->document->arena, record->target_count, sizeof *names, self->err)
                             : NULL;
    if (!names) return false;
    for (uint32_t i = 0; i < record->target_count; i++) names[i] = pc_pack_text(pack, places[i]);
    pc_document_mesh mesh = {.name = pc_pack_text(pack, record->name),
                             .first_primitive = (uint32_t)self->document->primitives.count,
                             .primitive_count = record->primitive_count,
                             .target_count = record->target_count,
                             .target_names = names,
                             .weights = pc_pack_optional(pack, record->weights, record->target_count, sizeof(float))};
    for (uint32_t i = 0; i < mesh.primitive_count; i++)
        if (!read_primitive(self, &mesh)) return pc_fail_within(self->err, "primitive %u", i);
    return ADD(self, meshes, mesh);
}

static bool read_camera(reader *self, const void *from) {
    const pc_packed_camera *record = from;
    const pc_document_camera camera = {pc_pack_text(&self->pack, record->name),
                                       record->orthographic,
                                       record->vertical_fov,
                                       record->height,
                                       record->near,
                                       record->far};
    return ADD(self, cameras, camera);
}

static bool read_light(reader *self, const void *from) {
    const pc_packed_light *record = from;
    pc_document_light light = {pc_pack_text(&self->pack, record->name), pc_light_defaults()};
    if (record->kind > PC_LIGHT_SPOT) return pc_pack_fail(&self->pack, "there is no kind of light %u", record->kind);
    light.desc.kind = record->kind, light.desc.color = record->color;
    light.desc.intensity = record->intensity, light.desc.range = record->range;
    light.desc.inner_angle = record->inner_angle, light.desc.outer_angle = record->outer_angle;
    return ADD(self, lights, light);
}

static bool read_skin(reader *self, const void *from) {
    const pc_packed_skin *record = from;
    const pc_document_skin skin = {
        record->joint_count, pc_pack_array(&self->pack, record->joints, record->joint_count, sizeof(uint32_t)),
        pc_pack_optional(&self->pack, record->inverse_binds, record->joint_count, sizeof(pc_mat4))};
    return ADD(self, skins, skin);
}

static bool read_node(reader *self, const void *from) {
    const pc_packed_node *record = from;
    pc_document_node node = {.name = pc_pack_text(&self->pack, record->name),
                             .parent = record->parent,
                             .has_matrix = record->has_matrix,
                             .matrix = record->matrix,
                             .transform = record->transform,
                             .mesh = record->mesh,
                             .skin = record->skin,
                             .camera = record->camera,
                             .light = record->light};
    if (node.mesh != PC_NO_INDEX && node.mesh >= self->document->meshes.count)
        return pc_pack_fail(&self->pack, "there is no mesh %u", node.mesh);
    node.weights =
        pc_pack_optional(&self->pack, record->weights, pc_document_weight_count(self->document, &node), sizeof(float));
    return ADD(self, nodes, node);
}

static bool read_track(reader *self, const pc_packed_track *record, pc_track *out) {
    if (record->joint >= self->document->nodes.count)
        return pc_pack_fail(&self->pack, "there is no node %u", record->joint);
    *out = (pc_track){record->joint, record->channel, record->interpolation, record->key_count,
                      .times = pc_pack_array(&self->pack, record->times, record->key_count, sizeof(float))};
    out->values = pc_pack_array(&self->pack, record->values, record->key_count,
                                (uint64_t)pc_document_key_width(self->document, out) * sizeof(float));
    return pc_pack_ok(&self->pack);
}

static bool read_clip(reader *self, const void *from) {
    const pc_packed_list *record = from;
    const pc_packed_track *records = pc_pack_array(&self->pack, record->items, record->count, sizeof *records);
    if (!pc_pack_ok(&self->pack) || !pc_reading_take_elements(self->document->reading, record->count, self->err))
        return false;
    pc_track *tracks = pc_arena_allocate(&self->document->arena, (size_t)record->count, sizeof *tracks, self->err);
    for (size_t i = 0; tracks && i < record->count; i++)
        if (!read_track(self, &records[i], &tracks[i])) return false;
    const pc_clip clip = {pc_pack_text(&self->pack, record->name), tracks, (uint32_t)record->count};
    return tracks && ADD(self, clips, clip);
}

// Each refers only to those before it, but for a skin's joints.
static const struct {
    const char *tag, *name;
    size_t size;
    bool (*read)(reader *self, const void *record);
} sections[] = {
    {PC_PACK_OMISSIONS, "omission", sizeof(pc_place), read_omission},
    {PC_PACK_VARIANTS, "variant", sizeof(pc_place), read_variant},
    {PC_PACK_IMAGES, "image", sizeof(pc_packed_list), read_image},
    {PC_PACK_MATERIALS, "material", sizeof(pc_packed_list), read_material},
    {PC_PACK_MESHES, "mesh", sizeof(pc_packed_mesh), read_mesh},
    {PC_PACK_CAMERAS, "camera", sizeof(pc_packed_camera), read_camera},
    {PC_PACK_LIGHTS, "light", sizeof(pc_packed_light), read_light},
    {PC_PACK_SKINS, "skin", sizeof(pc_packed_skin), read_skin},
    {PC_PACK_NODES, "node", sizeof(pc_packed_node), read_node},
    {PC_PACK_CLIPS, "clip", sizeof(pc_packed_list), read_clip},
};

bool pc_packed_read(pc_bytes contents, pc_document *document, pc_error *err) {
    reader self = {.document = document, .err = err};
    document->format = "pack";
    if (!pc_pack_open(contents, &self.pack, err)) return false;
    if (!pc_pack_section(&self.pack, PC_PACK_NODES).data)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "it is a pack, but not of a model");
    self.primitives = pc_pack_records(&self.pack, PC_PACK_PRIMITIVES, sizeof *self.primitives, &self.primitive_count);
    for (size_t i = 0; i < PC_COUNT_OF(sections); i++) {
        uint32_t count;
        const char *records = pc_pack_records(&self.pack, sections[i].tag, sections[i].size, &count);
        if (!pc_pack_ok(&self.pack) || !pc_reading_take_elements(document->reading, count, err)) return false;
        for (uint32_t k = 0; k < count; k++)
            if (!sections[i].read(&self, records + k * sections[i].size))
                return pc_fail_within(err, "%s %u", sections[i].name, k);
    }
    return pc_document_check(document, err);
}
