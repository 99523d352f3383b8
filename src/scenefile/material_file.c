// Material files: a material of a scene, with the textures and shaders that it needs, in a file of its own.
#include "scene/model.h"
#include "scenefile/reader.h"

bool pc_read_material(pc_scene_reader *self, uint32_t *object) {
    static const char *const keywords[] = {"version", "kind", "$schema", "textures", "shaders", NULL};
    pc_script *script = self->script;
    const pc_source top = {.value = script->origin->tree.root}, kind = pc_source_member(&top, "kind");
    if (!pc_read_version(&top, self->err)) return false;
    if (!pc_value_text(kind.value) || strcmp(pc_value_text(kind.value), PC_MATERIAL_KIND) != 0)
        return pc_source_mismatch(&kind, "\"" PC_MATERIAL_KIND "\"", self->err);
    return pc_read_section(self, &pc_texture_section, &top, NULL)
           && pc_read_section(self, &pc_shader_section, &top, NULL)
           && pc_object_add(script, &pc_material_section, PC_NO_OBJECT, object, self->err)
           && pc_read_fields_and_parts(self, *object, &top, keywords);
}

static bool read_decoded(pc_script *script, pc_origin *origin, uint32_t *object, pc_error *err) {
    pc_reading reading = {script->allocator, .options = origin->options};
    pc_document document;
    if (!pc_document_read(&reading, origin->path, PC_FILE_MATERIAL, &origin->file, &document, err)
        || !pc_model_from_document(script->engine, origin->path, &document, &origin->model, err))
        return false;
    const pc_model_record *model = pc_model_find(script->engine, origin->model, NULL);
    if (model->material_count != 1)
        return pc_fail(err, PC_ERROR_FORMAT, "%s: it holds %zu materials, not one", origin->path,
                       model->material_count);
    return pc_object_add(script, &pc_material_section, PC_NO_OBJECT, object, err)
           && pc_material_get(script->engine, model->materials[0], script->objects.items[*object].desc, err);
}

bool pc_read_material_file(pc_scene_reader *self, const char *path, uint32_t *object) {
    pc_script *script = self->script;
    pc_origin *const outer = script->origin;
    if (!pc_origin_add(script, path, self->err)) return false;
    pc_origin *origin = script->origin;
    bool ok = pc_origin_open(script, PC_FILE_MATERIAL, self->err)
              && (origin->tree.root ? pc_read_material(self, object) || pc_fail_within(self->err, "%s", path)
                                    : read_decoded(script, origin, object, self->err));
    pc_origin_finish(script, origin);
    script->origin = outer;
    if (ok) script->objects.items[*object].origin = outer;
    return ok;
}
