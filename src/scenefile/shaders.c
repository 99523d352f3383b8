// Users' shaders, and the parameters that a material has for one.
#include "model/maps.h"
#include "scenefile/script.h"

#include <petrichor/shader.h>

typedef struct shader_desc {
    const char *file;
} shader_desc;

#define PC_FIELD_OWNER shader_desc
static const pc_field shader_rows[] = {PC_TEXT_ROW(file, "A bundle from `petrichor shader`, relative to the scene.")};
static const pc_field_table shader_fields = PC_TABLE("shader", shader_rows);
#undef PC_FIELD_OWNER

static void shader_defaults(void *desc) { *(shader_desc *)desc = (shader_desc){""}; }

static bool create_shader(pc_script *script, pc_object *object, pc_error *err) {
    const char *path;
    if (script->origin->options.allows_shaders)
        return pc_script_locate(script, ((const shader_desc *)object->desc)->file, PC_FILE_SHADER, &path, err)
               && pc_bundle_load(script->engine, path, &script->origin->options, &object->made.bundle, err);
    pc_warn(&script->engine->context.warnings,
            "%s: the shader \"%s\" is left out, since it holds native code; if you trust the scene, allow shaders "
            "(--allow-shaders)",
            script->origin->path, object->name);
    return true;
}

static void destroy_shader(pc_script *script, pc_object *object) {
    pc_bundle_destroy(script->engine, object->made.bundle);
}

const pc_section pc_shader_section = {
    "shaders",
    "Shaders of your own, by name. They are loaded only if the caller allows it.",
    PC_LAYOUT_NAMED,
    &shader_fields,
    sizeof(shader_desc),
    .defaults = shader_defaults,
    .create = create_shader,
    .destroy = destroy_shader,
};

typedef struct parameter_desc {
    const char *name;
    union { // Ways to write the same numbers.
        float number, numbers[PC_FIELD_MAX_NUMBERS];
        pc_vec2 vec2;
        pc_vec3 vec3;
        pc_rgba color;
    };
    pc_texture texture;
    pc_sampling sampling;
} parameter_desc;

#define PC_FIELD_OWNER parameter_desc
static const pc_field parameter_rows[] = {
    PC_TEXT_ROW(name, "As the shader has it. Give one of the five fields that follow.", .fixed = true),
    PC_ROW(number, NUMBER, -PC_FAR, PC_FAR, "", "For a float, an int or a bool."),
    PC_ROW(vec2, VEC2, -PC_FAR, PC_FAR, "", "For a vec2."),
    PC_ROW(vec3, VEC3, -PC_FAR, PC_FAR, "", "For a vec3."),
    PC_ROW(color, RGBA, -PC_FAR, PC_FAR, "", "For a vec3 or a vec4."),
    PC_HANDLE_ROW(texture, "textures", "For a texture."),
    PC_TABLE_ROW(sampling, pc_sampling_fields, "How the texture is read."),
};
static const pc_field_table parameter_fields = PC_TABLE("parameter", parameter_rows);
#undef PC_FIELD_OWNER

static void parameter_defaults(void *desc) {
    *(parameter_desc *)desc = (parameter_desc){"", .sampling = pc_material_defaults().base_color_map.sampling};
}

static bool push_parameter(pc_script *script, pc_object *object, pc_error *err) {
    const parameter_desc *desc = object->desc;
    pc_material material = script->objects.items[object->parent].made.material;
    return pc_material_set_parameter(script->engine, material, desc->name, desc->numbers, PC_FIELD_MAX_NUMBERS, err)
           && pc_material_set_texture(script->engine, material, desc->name, desc->texture, &desc->sampling, err);
}

const pc_section pc_parameter_section = {
    "parameters",
    "Each is a value or a texture for its shader.",
    PC_LAYOUT_LIST,
    &parameter_fields,
    sizeof(parameter_desc),
    .defaults = parameter_defaults,
    .create = push_parameter,
    .push = push_parameter,
};
