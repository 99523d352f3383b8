// A material's values for a user's shader. They are kept by name, so they outlast any layout.
#include "scene/bundle.h"

#include "frame/texture.h"

#include <string.h>

enum { NAME_ROOM = 64 };

typedef struct pc_parameter {
    char name[NAME_ROOM];
    float numbers[PC_MAX_PARAMETER_NUMBERS];
    pc_texture texture;
    pc_sampling sampling;
} parameter;

void pc_parameters_release(pc_engine *engine, pc_material_record *material) {
    pc_release(&engine->context.allocator, material->parameters.items);
}

static parameter *find(const pc_material_record *material, const char *name) {
    for (size_t i = 0; i < material->parameters.count; i++)
        if (strcmp(material->parameters.items[i].name, name) == 0) return &material->parameters.items[i];
    return NULL;
}

static bool has_name(const pc_bundle_code *code, const char *name) {
    for (uint32_t i = 0; i < code->parameter_count; i++)
        if (strcmp(code->parameters[i].name, name) == 0) return true;
    for (uint32_t i = PC_FIRST_USER_SAMPLER; i < PC_FIRST_USER_SAMPLER + PC_USER_SAMPLERS; i++)
        if (code->shader.samplers[i].name && strcmp(code->shader.samplers[i].name, name) == 0) return true;
    return false;
}

static parameter *find_or_add(pc_engine *engine, pc_material handle, const char *name, pc_error *err) {
    pc_material_record *material = pc_material_find(engine, handle, err);
    if (!name) name = "";
    if (!material || !pc_check_range((double)strlen(name), 1, NAME_ROOM - 1, "the length of a parameter's name", err))
        return NULL;
    parameter *found = find(material, name), fresh = {0};
    if (found) return found;
    const pc_bundle_code *code = pc_bundle_find(engine, material->desc.shader, NULL);
    if (code && !has_name(code, name))
        pc_warn(&engine->context.warnings, "the shader %s uses no parameter or texture \"%s\"", code->shader.name,
                name);
    memcpy(fresh.name, name, strlen(name) + 1);
    return pc_array_push(&engine->context.allocator, &material->parameters, fresh, err) ? find(material, name) : NULL;
}

bool pc_material_set_parameter(pc_engine *engine, pc_material material, const char *name, const float *numbers,
                               uint32_t count, pc_error *err) {
    if (!numbers) return pc_fail(err, PC_ERROR_ARGUMENT, "the parameter's numbers are NULL");
    if (!pc_check_range(count, 1, PC_MAX_PARAMETER_NUMBERS, "the count of a parameter's numbers", err)) return false;
    for (uint32_t i = 0; i < count; i++)
        if (!isfinite(numbers[i]))
            return pc_fail(err, PC_ERROR_ARGUMENT, "number %u of the parameter is not finite", i);
    parameter *found = find_or_add(engine, material, name, err);
    if (found) memcpy(found->numbers, numbers, count * sizeof *numbers);
    return found;
}

bool pc_material_set_texture(pc_engine *engine, pc_material material, const char *name, pc_texture texture,
                             const pc_sampling *sampling, pc_error *err) {
    const pc_sampling how = sampling ? *sampling : pc_material_defaults().base_color_map.sampling;
    const pc_texture_record *record = texture.generation ? pc_texture_find(engine, texture, err) : NULL;
    if ((texture.generation && !record) || !pc_check_sampling(how, err)) return false;
    if (record && !record->texture) return pc_fail(err, PC_ERROR_ARGUMENT, "the texture lasts for one frame only");
    parameter *found = find_or_add(engine, material, name, err);
    if (found) found->texture = texture, found->sampling = how;
    return found;
}

static void put_numbers(const parameter *given, const pc_parameter_place *place, uint8_t *block) {
    const float largest_whole = 0x1p30f;
    for (uint32_t i = 0; i < pc_min_u32(place->count, PC_MAX_PARAMETER_NUMBERS); i++) {
        int32_t whole = (int32_t)pc_clamp(roundf(given->numbers[i]), -largest_whole, largest_whole);
        memcpy(block + place->offset + i * sizeof whole,
               place->kind == PC_SCALAR_FLOAT ? (const void *)&given->numbers[i] : &whole, sizeof whole);
    }
}

void pc_bind_parameters(pc_engine *engine, const pc_material_record *material, pc_draw *draw) {
    const pc_bundle_code *code = pc_bundle_find(engine, material->desc.shader, NULL);
    if (!code) return;
    uint8_t block[PC_MAX_PARAMETER_BYTES] = {0};
    for (const pc_parameter_place *place = code->parameters; place < code->parameters + code->parameter_count;
         place++) {
        const parameter *given = find(material, place->name);
        if (given) put_numbers(given, place, block);
    }
    uint32_t size = code->shader.blocks[PC_PARAMETER_BLOCK].size;
    if (size) draw->uniforms[PC_PARAMETER_BLOCK] = pc_device_push_uniforms(engine->device, block, size);
    for (uint32_t unit = PC_FIRST_USER_SAMPLER; unit < PC_FIRST_USER_SAMPLER + PC_USER_SAMPLERS; unit++) {
        const char *name = code->shader.samplers[unit].name;
        const parameter *given = name ? find(material, name) : NULL;
        const pc_texture_record *record = given ? pc_texture_find(engine, given->texture, NULL) : NULL;
        draw->textures[unit] = record ? (pc_texture_binding){.texture = record->texture, .sampling = given->sampling}
                                      : (pc_texture_binding){0};
    }
}
