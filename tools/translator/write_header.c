// The C view of a shader. Its structs are made from the shader's own offsets, so C and GLSL cannot disagree.
#include "write.h"

#include <ctype.h>
#include <string.h>

// "LightList" and "light_list" both become "light_list", or "LIGHT_LIST".
static const char *snake_case(const module *m, const char *name, int (*set_case)(int)) {
    char *result = allocate(m, 2 * strlen(name) + 1, 1), *end = result;
    for (const unsigned char *c = (const unsigned char *)name; *c; c++) {
        if (end > result && isupper(c[0]) && islower(c[-1])) *end++ = '_';
        *end++ = (char)set_case(*c);
    }
    return result;
}

static const char *struct_name(const module *m, uint32_t type) {
    bool is_block = decoration_of(m, type, SpvDecorationBlock) != ABSENT;
    return text(m, "pc_%s_%s", snake_case(m, name_of(m, type), tolower), is_block ? "block" : "struct");
}

// A C declaration of `name` with the layout of `type`.
static const char *declaration(const module *m, uint32_t type, const char *name) {
    uint32_t parts = part_count(m, type);
    pc_scalar_kind kind = scalar_kind_at(m, type, 0);
    const char *scalar = kind == PC_SCALAR_FLOAT ? "float" : kind == PC_SCALAR_INT ? "int32_t" : "uint32_t";
    switch (definition_of(m, type)->opcode) {
    case SpvOpTypeStruct: return text(m, "%s %s", struct_name(m, type), name);
    case SpvOpTypeMatrix:
        return scalar_count(m, type) == 16 ? text(m, "pc_mat4 %s", name) : text(m, "pc_vec4 %s[%u]", name, parts);
    case SpvOpTypeVector:
        return kind == PC_SCALAR_FLOAT ? text(m, "pc_vec%u %s", parts, name)
                                       : text(m, "%s %s[%u]", scalar, name, parts);
    case SpvOpTypeArray:
        if (interface_size(m, part_type(m, type, 0)) != decoration_of(m, type, SpvDecorationArrayStride))
            refuse(m, "std140 pads each element of '%s' to 16 bytes; make it an array of vec4", name);
        return declaration(m, part_type(m, type, 0), text(m, "%s[%u]", name, parts));
    default: return text(m, "%s %s", scalar, name);
    }
}

static void write_members(FILE *out, const module *m, uint32_t type) {
    uint32_t end = 0, count = part_count(m, type);
    for (uint32_t member = 0; member <= count; member++) {
        uint32_t offset =
            member < count ? member_decoration_of(m, type, member, SpvDecorationOffset) : interface_size(m, type);
        // A bit-field with no name pads without being a member, so initialisers need not know of it.
        for (; end < offset; end += sizeof(uint32_t)) fputs("    uint32_t : 32;\n", out);
        if (member == count) break;
        fprintf(out, "    %s;\n", declaration(m, part_type(m, type, member), member_name_of(m, type, member)));
        end = offset + interface_size(m, part_type(m, type, member));
    }
}

// Shaders share structs by name, so each is defined once and then checked against every shader that uses it.
static void write_structs(FILE *out, const module *m, uint32_t type) {
    SpvOp opcode = definition_of(m, type)->opcode;
    if (opcode == SpvOpTypeArray) write_structs(out, m, part_type(m, type, 0));
    if (opcode != SpvOpTypeStruct) return;
    for (uint32_t member = 0; member < part_count(m, type); member++) write_structs(out, m, part_type(m, type, member));
    const char *name = struct_name(m, type), *guard = snake_case(m, name, toupper);
    fprintf(out, "#ifndef %s_DEFINED\n#define %s_DEFINED\ntypedef struct %s {\n", guard, guard, name);
    write_members(out, m, type);
    fprintf(out, "} %s;\n#endif\n", name);
    const char *complaint = text(m, "\"two shaders give %s different members\"", name_of(m, type));
    fprintf(out, "_Static_assert(sizeof(%s) == %u, %s);\n", name, interface_size(m, type), complaint);
    for (uint32_t member = 0; member < part_count(m, type); member++)
        fprintf(out, "_Static_assert(offsetof(%s, %s) == %u, %s);\n", name, member_name_of(m, type, member),
                member_decoration_of(m, type, member, SpvDecorationOffset), complaint);
    fputc('\n', out);
}

static void write_places(FILE *out, const char *kind, const symbol *places, uint32_t count) {
    for (uint32_t index = 0; index < count; index++) {
        const module *m = places[index].m;
        if (m)
            fprintf(out, "enum { PC_%s_%s_%s = %u };\n", snake_case(m, m->shader_name, toupper), kind,
                    snake_case(m, places[index].name, toupper), index);
    }
}

void write_header(FILE *out, const interface *io) {
    fputs("#pragma once\n\n#include \"device/shader.h\"\n\n#include <petrichor/maths.h>\n\n", out);
    fprintf(out, "extern const pc_shader pc_%s_shader;\n\n", io->shader.name);
    write_places(out, "ATTRIBUTE", io->attributes, PC_MAX_ATTRIBUTES);
    write_places(out, "CONSTANT", io->constants, PC_MAX_CONSTANTS);
    write_places(out, "BLOCK", io->blocks, PC_MAX_UNIFORM_BLOCKS);
    write_places(out, "SAMPLER", io->samplers, PC_MAX_SAMPLERS);
    fputc('\n', out);
    for (uint32_t binding = 0; binding < PC_MAX_UNIFORM_BLOCKS; binding++)
        if (io->blocks[binding].m) write_structs(out, io->blocks[binding].m, io->blocks[binding].id);
}
