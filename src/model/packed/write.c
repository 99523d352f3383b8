// From a document to a pack, with its pictures decoded and given their levels.
#include "image/stored.h"
#include "model/packed/records.h"
#include "model/reader.h"
#include "model/textures.h"

#include <stdio.h>

typedef struct writer {
    pc_pack_writer pack;
    pc_document *document;
    uint32_t *images; // For each place of pc_texture_place(), the image in the pack + 1, or 0.
    uint32_t image_count;
    PC_ARRAY(pc_packed_field) fields; // Of one material.
    pc_error *err;
} writer;

#define APPEND(self, tag, record) pc_pack_append(&(self)->pack, tag, &(record), sizeof(record))

static bool write_image(void *user, size_t place, const char *name, pc_bitmap *bitmap, pc_error *err) {
    writer *self = user;
    pc_file stored;
    bitmap->made_by = pc_bitmap_recipe(bitmap);
    if (!pc_bitmap_store(pc_document_allocator(self->document), bitmap, &stored, err)) return false;
    pc_packed_list record = {pc_pack_put_text(&self->pack, name), .count = stored.bytes.size};
    record.items = pc_pack_put(&self->pack, stored.bytes.data, stored.bytes.size, 1);
    APPEND(self, PC_PACK_IMAGES, record);
    pc_file_close(&stored);
    self->images[place] = ++self->image_count;
    return !self->pack.has_failed;
}

static bool list_fields(writer *self, const pc_field_table *table, const char *prefix, const char *desc,
                        const char *usual) {
    for (const pc_field *field = table->fields; field < table->fields + table->count; field++) {
        const char *value = desc + field->offset;
        char name[128];
        snprintf(name, sizeof name, "%s%s%s", prefix, field->name, field->table ? "." : "");
        if (field->table && !list_fields(self, field->table, name, value, usual + field->offset)) return false;
        size_t size = pc_packed_field_size(field);
        if (memcmp(value, usual + field->offset, size) == 0) continue;
        pc_packed_field record = {.name = pc_pack_put_text(&self->pack, name)};
        memcpy(record.words, value, size);
        if (!pc_array_push(pc_document_allocator(self->document), &self->fields, record, self->err)) return false;
    }
    return true;
}

static pc_texture stand_in(const void *user, size_t place) {
    const uint32_t *images = user;
    return (pc_texture){images[place], images[place] != 0};
}

static bool write_material(writer *self, const pc_document_material *material) {
    const pc_material_desc desc = pc_material_with_textures(material, stand_in, self->images);
    const pc_material_desc usual = pc_material_defaults();
    self->fields.count = 0;
    if (!list_fields(self, &pc_material_fields, "", (const char *)&desc, (const char *)&usual)) return false;
    pc_packed_list record = {pc_pack_put_text(&self->pack, material->name), .count = self->fields.count};
    record.items = pc_pack_put(&self->pack, self->fields.items, self->fields.count, sizeof(pc_packed_field));
    APPEND(self, PC_PACK_MATERIALS, record);
    return true;
}

static void write_primitive(writer *self, const pc_document_primitive *primitive) {
    const pc_geometry *from = &primitive->geometry;
    const size_t count = from->vertex_count;
    pc_packed_primitive record = {from->topology,
                                  from->vertex_count,
                                  from->index_count,
                                  from->influence_sets,
                                  from->target_count,
                                  primitive->material,
                                  .bounds = pc_geometry_bounds(from)};
#define PUT(member, items) record.member = pc_pack_put(&self->pack, from->member, items, sizeof *from->member)
    PUT(indices, from->index_count); // First, since checking reads them and no other array.
    PUT(positions, count);
    PUT(normals, count);
    PUT(tangents, count);
    PUT(colors, count);
    PUT(influences, count * from->influence_sets);
    for (int set = 0; set < PC_UV_SETS; set++) PUT(uvs[set], count);
    for (int kind = 0; kind < PC_MORPH_KINDS; kind++) PUT(displacements[kind], count * from->target_count);
#undef PUT
    record.variant_materials =
        pc_pack_put(&self->pack, primitive->variant_materials, self->document->variants.count, sizeof(uint32_t));
    APPEND(self, PC_PACK_PRIMITIVES, record);
}

static bool write_mesh(writer *self, const pc_document_mesh *mesh) {
    pc_place *names = pc_arena_allocate(&self->pack.arena, mesh->target_count, sizeof *names, self->err);
    if (!names) return false;
    for (uint32_t i = 0; i < mesh->target_count; i++) names[i] = pc_pack_put_text(&self->pack, mesh->target_names[i]);
    pc_packed_mesh record = {pc_pack_put_text(&self->pack, mesh->name), .primitive_count = mesh->primitive_count,
                             .target_count = mesh->target_count};
    record.target_names = pc_pack_put(&self->pack, names, mesh->target_count, sizeof *names);
    record.weights = pc_pack_put(&self->pack, mesh->weights, mesh->target_count, sizeof(float));
    APPEND(self, PC_PACK_MESHES, record);
    for (uint32_t i = mesh->first_primitive; i < mesh->first_primitive + mesh->primitive_count; i++) {
        write_primitive(self, &self->document->primitives.items[i]);
        pc_document_drop_geometry(self->document, i);
    }
    return true;
}

static void write_node(writer *self, const pc_document_node *node) {
    pc_packed_node record = {.name = pc_pack_put_text(&self->pack, node->name),
                             .parent = node->parent,
                             .mesh = node->mesh,
                             .skin = node->skin,
                             .camera = node->camera,
                             .light = node->light,
                             .has_matrix = node->has_matrix,
                             .matrix = node->matrix,
                             .transform = node->transform};
    record.weights =
        pc_pack_put(&self->pack, node->weights, pc_document_weight_count(self->document, node), sizeof(float));
    APPEND(self, PC_PACK_NODES, record);
}

static void write_skin(writer *self, const pc_document_skin *skin) {
    pc_packed_skin record = {pc_pack_put(&self->pack, skin->joints, skin->joint_count, sizeof(uint32_t)),
                             .joint_count = skin->joint_count};
    record.inverse_binds = pc_pack_put(&self->pack, skin->inverse_binds, skin->joint_count, sizeof(pc_mat4));
    APPEND(self, PC_PACK_SKINS, record);
}

static void write_camera(writer *self, const pc_document_camera *camera) {
    const pc_packed_camera record = {
        pc_pack_put_text(&self->pack, camera->name), camera->vertical_fov, camera->height, camera->near, camera->far,
        .orthographic = camera->orthographic};
    APPEND(self, PC_PACK_CAMERAS, record);
}

static void write_light(writer *self, const pc_document_light *light) {
    const pc_light_desc *desc = &light->desc;
    const pc_packed_light record = {pc_pack_put_text(&self->pack, light->name),
                                    desc->kind,
                                    desc->color,
                                    desc->intensity,
                                    desc->range,
                                    desc->inner_angle,
                                    desc->outer_angle};
    APPEND(self, PC_PACK_LIGHTS, record);
}

static bool write_clip(writer *self, const pc_clip *clip) {
    pc_packed_track *tracks = pc_arena_allocate(&self->pack.arena, clip->track_count, sizeof *tracks, self->err);
    if (!tracks) return false;
    for (uint32_t i = 0; i < clip->track_count; i++) {
        const pc_track *track = &clip->tracks[i];
        tracks[i] = (pc_packed_track){track->joint, track->channel, track->interpolation, track->key_count,
                                      .times = pc_pack_put(&self->pack, track->times, track->key_count, sizeof(float))};
        tracks[i].values = pc_pack_put(&self->pack, track->values, track->key_count,
                                       pc_document_key_width(self->document, track) * sizeof(float));
    }
    pc_packed_list record = {pc_pack_put_text(&self->pack, clip->name), .count = clip->track_count};
    record.items = pc_pack_put(&self->pack, tracks, clip->track_count, sizeof *tracks);
    APPEND(self, PC_PACK_CLIPS, record);
    return true;
}

static void write_texts(writer *self, const char *tag, const char *const *texts, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const pc_place place = pc_pack_put_text(&self->pack, texts[i]);
        APPEND(self, tag, place);
    }
}

static bool write_all(writer *self, pc_workers *workers) {
    pc_document *document = self->document;
    pc_pack_append(&self->pack, PC_PACK_NODES, NULL, 0); // It marks a model, even one with no nodes.
    bool ok = pc_document_make_textures(document, workers, PC_ALL_FAMILIES, write_image, self, self->err);
    for (size_t i = 0; ok && i < document->materials.count; i++)
        ok = write_material(self, &document->materials.items[i]);
    for (size_t i = 0; ok && i < document->meshes.count; i++) ok = write_mesh(self, &document->meshes.items[i]);
    for (size_t i = 0; ok && i < document->clips.count; i++) ok = write_clip(self, &document->clips.items[i]);
    if (!ok) return false;
    for (size_t i = 0; i < document->nodes.count; i++) write_node(self, &document->nodes.items[i]);
    for (size_t i = 0; i < document->skins.count; i++) write_skin(self, &document->skins.items[i]);
    for (size_t i = 0; i < document->cameras.count; i++) write_camera(self, &document->cameras.items[i]);
    for (size_t i = 0; i < document->lights.count; i++) write_light(self, &document->lights.items[i]);
    write_texts(self, PC_PACK_VARIANTS, document->variants.items, document->variants.count);
    write_texts(self, PC_PACK_OMISSIONS, document->omissions.items, document->omissions.count);
    return true;
}

bool pc_document_pack(pc_document *document, pc_workers *workers, pc_file *out, pc_error *err) {
    const pc_allocator *allocator = pc_document_allocator(document);
    writer self = {pc_pack_start(allocator, err), document, .err = err};
    *out = (pc_file){0};
    self.images =
        pc_arena_allocate_zeroed(&self.pack.arena, pc_texture_place_count(document), sizeof *self.images, err);
    bool ok = self.images && write_all(&self, workers);
    pc_release(allocator, self.fields.items);
    if (!ok) pc_pack_abandon(&self.pack);
    return ok && pc_pack_finish(&self.pack, out);
}
