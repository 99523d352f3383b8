// A user's shader as one file. src/device/bundle.c reads it.
#include "write.h"

#include "device/bundle_format.h"

#include <string.h>

typedef struct writer {
    const module *m;
    PC_ARRAY(uint8_t) bytes;
} writer;

static void put_raw(writer *out, const void *data, size_t size) {
    if (!pc_array_reserve(out->m->arena->allocator, &out->bytes, out->bytes.count + size, NULL))
        refuse(out->m, "out of memory");
    memcpy(out->bytes.items + out->bytes.count, data, size);
    out->bytes.count += size;
}

static void put_number(writer *out, uint32_t number) { put_raw(out, &number, sizeof number); }

static void put_bytes(writer *out, const void *data, size_t size) {
    put_number(out, (uint32_t)size);
    put_raw(out, data, size);
}

static void put_text(writer *out, const char *string) {
    put_bytes(out, string ? string : "", string ? strlen(string) + 1 : 1);
}

static void put_kinds(writer *out, const pc_scalar_kind *kinds, size_t count) {
    for (size_t i = 0; i < count; i++) put_number(out, kinds[i]);
}

static void put_shader(writer *out, const interface *io, const char *name, const char *stem) {
    const pc_shader *shader = &io->shader;
    put_text(out, name);
    put_kinds(out, shader->attributes, PC_MAX_ATTRIBUTES);
    put_kinds(out, shader->outputs, PC_MAX_COLOR_TARGETS);
    put_kinds(out, shader->constants, PC_MAX_CONSTANTS);
    for (size_t i = 0; i < PC_MAX_UNIFORM_BLOCKS; i++) {
        put_text(out, shader->blocks[i].name);
        put_number(out, shader->blocks[i].size);
    }
    for (const pc_shader_sampler *sampler = shader->samplers; sampler < shader->samplers + PC_MAX_SAMPLERS; sampler++) {
        put_text(out, sampler->name);
        put_number(out, sampler->kind);
        put_number(out, sampler->result);
        put_number(out, sampler->compares);
    }
    static const char *const endings[] = {"vert.330", "frag.330", "vert.es300", "frag.es300"};
    for (size_t i = 0; i < PC_COUNT_OF(endings); i++)
        put_text(out, checked_glsl(io, i % 2 ? io->fragment : io->vertex, text(out->m, "%s.%s", stem, endings[i])));
}

static void put_parameters(writer *out, const symbol *own) {
    const module *m = own->m;
    put_number(out, m ? part_count(m, own->id) : 0);
    for (uint32_t member = 0; m && member < part_count(m, own->id); member++) {
        uint32_t type = part_type(m, own->id, member), count = scalar_count(m, type);
        const char *name = member_name_of(m, own->id, member);
        if (interface_size(m, type) != count * sizeof(float) || definition_of(m, type)->opcode == SpvOpTypeStruct)
            refuse(m, "the parameter '%s' must be a number, a vector, a mat4 or an array of vec4", name);
        put_text(out, name);
        put_number(out, member_decoration_of(m, own->id, member, SpvDecorationOffset));
        put_number(out, count);
        put_number(out, scalar_kind_at(m, type, 0));
    }
}

static void check_own_resources(const interface *io) {
    if (io->shader.blocks[PC_PARAMETER_BLOCK].size > PC_MAX_PARAMETER_BYTES)
        refuse(io->fragment, "its parameters take %u bytes; there is room for %d",
               io->shader.blocks[PC_PARAMETER_BLOCK].size, PC_MAX_PARAMETER_BYTES);
    for (uint32_t i = PC_FIRST_USER_SAMPLER; i < PC_FIRST_USER_SAMPLER + PC_USER_SAMPLERS; i++) {
        const pc_shader_sampler *sampler = &io->shader.samplers[i];
        if (sampler->name
            && (sampler->kind != PC_TEXTURE_2D || sampler->result != PC_SCALAR_FLOAT || sampler->compares))
            refuse(io->fragment, "the texture '%s' must be a sampler2D", sampler->name);
    }
}

void write_bundle(const interface *io, const char *name, const char *stem, const char *kit_id, const char *path) {
    writer out = {.m = io->fragment};
    check_own_resources(io);
    put_raw(&out, PC_BUNDLE_MAGIC, PC_BUNDLE_MAGIC_SIZE);
    put_number(&out, PC_BUNDLE_VERSION);
    put_text(&out, kit_id);
    put_shader(&out, io, name, stem);
    put_parameters(&out, &io->blocks[PC_PARAMETER_BLOCK]);
    put_text(&out, PC_BUNDLE_MACHINE);
    pc_bytes library = read_whole_file(out.m, text(out.m, "%s.so", stem));
    put_bytes(&out, library.data, library.size);
    put_number(&out, pc_bundle_checksum(out.bytes.items, out.bytes.count));
    pc_error err;
    if (!pc_file_write(path, &(pc_bytes){out.bytes.items, out.bytes.count}, 1, &err)) refuse(out.m, "%s", err.message);
    pc_release(out.m->arena->allocator, out.bytes.items);
}
