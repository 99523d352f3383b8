#include "device/bundle.h"

#include "device/cpu/native.h"
#include "device/front.h"

#include "shader_kit_id.h"

#include <string.h>

// Reading past the end, or a number past its limit, gives zeros and marks the file as damaged.
typedef struct reader {
    const uint8_t *next, *end;
    bool is_damaged;
} reader;

static uint32_t take_number(reader *in, uint32_t most) {
    uint32_t number = 0;
    in->is_damaged |= in->end - in->next < (ptrdiff_t)sizeof number;
    if (in->is_damaged) return 0;
    memcpy(&number, in->next, sizeof number);
    in->next += sizeof number;
    in->is_damaged = number > most;
    return in->is_damaged ? 0 : number;
}

static pc_bytes take_bytes(reader *in) {
    pc_bytes bytes = {.size = take_number(in, UINT32_MAX)};
    in->is_damaged |= bytes.size > (size_t)(in->end - in->next);
    if (in->is_damaged) return (pc_bytes){0};
    bytes.data = in->next;
    in->next += bytes.size;
    return bytes;
}

static const char *take_text(reader *in) {
    pc_bytes bytes = take_bytes(in);
    in->is_damaged |= !bytes.size || bytes.data[bytes.size - 1];
    return in->is_damaged ? "" : (const char *)bytes.data;
}

static const char *take_name(reader *in) {
    const char *name = take_text(in);
    return *name ? name : NULL;
}

static void take_kinds(reader *in, pc_scalar_kind *kinds, size_t count) {
    for (size_t i = 0; i < count; i++) kinds[i] = take_number(in, PC_SCALAR_BOOL);
}

static void take_shader(reader *in, pc_shader *shader) {
    shader->name = take_text(in);
    take_kinds(in, shader->attributes, PC_MAX_ATTRIBUTES);
    take_kinds(in, shader->outputs, PC_MAX_COLOR_TARGETS);
    take_kinds(in, shader->constants, PC_MAX_CONSTANTS);
    for (uint32_t i = 0; i < PC_MAX_UNIFORM_BLOCKS; i++) {
        shader->blocks[i].name = take_name(in);
        shader->blocks[i].size =
            take_number(in, i == PC_PARAMETER_BLOCK ? PC_MAX_PARAMETER_BYTES : PC_MAX_UNIFORM_BLOCK_SIZE);
    }
    for (pc_shader_sampler *sampler = shader->samplers; sampler < shader->samplers + PC_MAX_SAMPLERS; sampler++) {
        sampler->name = take_name(in);
        sampler->kind = take_number(in, PC_TEXTURE_CUBE);
        sampler->result = take_number(in, PC_SCALAR_BOOL);
        sampler->compares = take_number(in, 1);
    }
    const char **texts[] = {&shader->glsl_330.vertex, &shader->glsl_330.fragment, &shader->glsl_es_300.vertex,
                            &shader->glsl_es_300.fragment};
    for (size_t i = 0; i < PC_COUNT_OF(texts); i++) {
        *texts[i] = take_text(in);
        in->is_damaged |= !strchr(*texts[i], '\n'); // The gl back end puts constants after the first line.
    }
}

static void take_parameters(reader *in, pc_bundle_code *code) {
    uint32_t size = code->shader.blocks[PC_PARAMETER_BLOCK].size;
    code->parameter_count = take_number(in, PC_COUNT_OF(code->parameters));
    for (pc_parameter_place *place = code->parameters; place < code->parameters + code->parameter_count; place++) {
        place->name = take_text(in);
        place->offset = take_number(in, size);
        place->count = take_number(in, (size - place->offset) / sizeof(float));
        place->kind = take_number(in, PC_SCALAR_BOOL);
    }
}

static bool open_contents(pc_bytes file, reader *in, pc_error *err) {
    const size_t framing = PC_BUNDLE_MAGIC_SIZE + 2 * sizeof(uint32_t); // With the version and the checksum.
    if (file.size < framing || memcmp(file.data, PC_BUNDLE_MAGIC, PC_BUNDLE_MAGIC_SIZE) != 0)
        return pc_fail(err, PC_ERROR_FORMAT, "it is not a shader bundle; petrichor shader makes one from GLSL");
    uint32_t checksum;
    size_t checked = file.size - sizeof checksum;
    memcpy(&checksum, file.data + checked, sizeof checksum);
    *in = (reader){file.data + PC_BUNDLE_MAGIC_SIZE, file.data + checked, false};
    uint32_t version = take_number(in, UINT32_MAX);
    if (version != PC_BUNDLE_VERSION)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "the bundle's format is version %u, not %d; compile it again",
                       version, PC_BUNDLE_VERSION);
    if (checksum != pc_bundle_checksum(file.data, checked))
        return pc_fail(err, PC_ERROR_FORMAT, "the bundle is damaged or cut short");
    if (strcmp(take_text(in), PC_SHADER_KIT_ID) != 0)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "the bundle was compiled by another release of Petrichor; compile it again");
    return true;
}

static bool read_code(const pc_device *device, size_t size, pc_bundle_code *code, pc_error *err) {
    reader in;
    if (!open_contents((pc_bytes){code->bytes, size}, &in, err)) return false;
    take_shader(&in, &code->shader);
    take_parameters(&in, code);
    const char *machine = take_text(&in);
    pc_bytes library = take_bytes(&in);
    if (in.is_damaged) return pc_fail(err, PC_ERROR_FORMAT, "the bundle is damaged");
    if (device->backend.functions != pc_backend_cpu().functions) return true;
    if (strcmp(machine, PC_BUNDLE_MACHINE) != 0)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "the bundle was compiled for %s, and this is " PC_BUNDLE_MACHINE,
                       machine);
    return pc_system_load_code(library.data, library.size, &code->native, err)
           && pc_cpu_link_native(code->native.library, &code->shader, err);
}

pc_bundle_code *pc_bundle_code_create(pc_device *device, pc_bytes bytes, pc_error *err) {
    pc_bundle_code *code = pc_allocate_zeroed(&device->context->allocator, 1, sizeof *code + bytes.size, err);
    if (!code) return NULL;
    if (bytes.size) memcpy(code->bytes, bytes.data, bytes.size);
    if (read_code(device, bytes.size, code, err)) return code;
    pc_bundle_code_destroy(device, code);
    return NULL;
}

void pc_bundle_code_destroy(pc_device *device, pc_bundle_code *code) {
    if (code) pc_system_unload_code(&code->native);
    pc_release(&device->context->allocator, code);
}
