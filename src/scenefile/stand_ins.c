// The scenes that show a file which is not a scene.
#include "scenefile/reader.h"

static bool set_text(pc_script *script, const char *name, const char *text, pc_error *err) {
    const uint32_t object = (uint32_t)script->objects.count - 1;
    const pc_field *field = pc_field_find(script->objects.items[object].section->table, name, strlen(name));
    pc_tree value;
    bool ok =
        pc_tree_of_text(script->allocator, text, &value, err)
        && pc_read_value(script, pc_target_of(object, 0, field), &(pc_source){.value = value.root, .key = name}, err);
    pc_release(script->allocator, value.block);
    return ok;
}

static bool add(pc_script *script, const pc_section *section, const char *name, pc_error *err) {
    uint32_t object;
    if (!pc_object_add(script, section, PC_NO_OBJECT, &object, err)) return false;
    script->objects.items[object].name = name;
    return true;
}

static bool add_node(pc_script *script, const pc_section *nodes, pc_error *err) {
    if (script->info.kind == PC_SCENE_FILE_MODEL)
        return add(script, nodes, "", err) && set_text(script, "name", "model", err);
    return add(script, nodes, "", err) && set_text(script, "name", "ball", err)
           && set_text(script, "shape", "ball", err) && set_text(script, "material", PC_MATERIAL_KIND, err);
}

static bool add_ball(pc_scene_reader *self) {
    uint32_t material = 0;
    if (!pc_read_material(self, &material)) return false;
    self->script->objects.items[material].name = PC_MATERIAL_KIND;
    return add(self->script, &pc_shape_section, "ball", self->err)
           && set_text(self->script, "kind", "sphere", self->err);
}

bool pc_read_stand_in(pc_script *script, pc_error *err) {
    pc_scene_reader self = {.script = script, .err = err};
    script->format = &pc_3d_format;
    if (script->info.kind != PC_SCENE_FILE_MODEL && !add_ball(&self)) return false;
    for (const pc_section *const *section = script->format->sections; *section; section++)
        if (!((*section)->layout == PC_LAYOUT_TREE ? add_node(script, *section, err)
                                                   : pc_read_section(&self, *section, &(pc_source){0}, NULL)))
            return false;
    return true;
}
