// The pc_cpu_program: both stages, compiled once in general and once more for each variant.
#include "write.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static uint32_t find_constant(const interface *io, const char *name, size_t length) {
    for (uint32_t id = 0; id < PC_MAX_CONSTANTS; id++) {
        const char *known = io->constants[id].name;
        if (known && strlen(known) == length && strncmp(known, name, length) == 0) return id;
    }
    refuse(io->fragment, "a variant sets '%.*s', which is no constant that the shader uses", (int)length, name);
}

// Reads a number of the constant's kind as its bits, and moves `cursor` past it.
static uint32_t read_bits(pc_scalar_kind kind, char **cursor) {
    if (kind != PC_SCALAR_FLOAT) return (uint32_t)strtoll(*cursor, cursor, 0);
    float number = strtof(*cursor, cursor);
    uint32_t bits = 0;
    memcpy(&bits, &number, sizeof bits);
    return bits;
}

static void write_variant(FILE *out, const interface *io, char *settings, const char *name) {
    uint64_t fixed = 0;
    fprintf(out, "static const pc_cpu_variant %s = {", name);
    for (char *cursor = settings; *cursor; cursor += *cursor == ',') {
        size_t length = strcspn(cursor, "=,");
        uint32_t id = find_constant(io, cursor, length);
        char *number = cursor + length + (cursor[length] == '=');
        cursor = number;
        fprintf(out, ".values[%u] = %#x, ", id, read_bits(io->shader.constants[id], &cursor));
        if (cursor == number || (*cursor && *cursor != ','))
            refuse(io->fragment, "the variant \"%s\" must read name=number,name=number", settings);
        fixed |= UINT64_C(1) << id;
    }
    fprintf(out, ".fixed = %#" PRIx64 "};\n", fixed);
    const char *stem = text(io->vertex, "%s_%s", io->shader.name, name); // So that a profile tells shaders apart.
    fprintf(out, "static void %s_vertex(pc_batch *batch) { vertex_stage(batch, &%s); }\n", stem, name);
    fprintf(out, "static void %s_fragment(pc_batch *batch) { fragment_stage(batch, &%s); }\n\n", stem, name);
}

static const char *variant_name(const interface *io, uint32_t index) { return text(io->vertex, "variant%u", index); }

static void write_entry(FILE *out, const interface *io, const char *name) {
    fprintf(out, "    {&%s, %s_%s_vertex, %s_%s_fragment},\n", name, io->shader.name, name, io->shader.name, name);
}

static bool interpolates(const interface *io) {
    return (uint32_t)__builtin_popcountll(io->flat_slots) < io->varying_count;
}

// gl_FragCoord is loaded whole, so only what is used of it counts.
static bool reads_depth(const function *f) {
    for (uint32_t index = 0; index < f->block_count; index++)
        for (const node *n = f->blocks[index]->nodes.first; n; n = n->next)
            if (n->live && n->meaning == MEANS_FRAG_DEPTH) return true;
    return false;
}

void write_cpu_program(FILE *out, const function *vertex, const function *fragment, char **variants, uint32_t count) {
    const interface *io = vertex->io;
    fputs("#include \"device/cpu/vector/shader_runtime.h\"\n\n", out);
    write_stage(out, vertex);
    write_stage(out, fragment);
    write_variant(out, io, (char[]){""}, "general");
    write_discard_test(out, fragment);

    fputs("#ifndef PC_WITHOUT_VARIANTS\n", out);
    for (uint32_t i = 0; i < count; i++) write_variant(out, io, variants[i], variant_name(io, i));
    fputs("#endif\n\nstatic const pc_cpu_code code[] = {\n#ifndef PC_WITHOUT_VARIANTS\n", out);
    for (uint32_t i = 0; i < count; i++) write_entry(out, io, variant_name(io, i));
    fputs("#endif\n", out);
    write_entry(out, io, "general");
    fputs("};\n\n", out);

    fprintf(out, "const pc_cpu_program PC_FOR_THIS_ISA(pc_%s_program) = {\n", io->shader.name);
    fputs("    .code = code,\n    .may_discard = may_discard,\n", out);
    fprintf(out, "    .varying_count = %u,\n    .flat_varyings = %#" PRIx64 ",\n", io->varying_count, io->flat_slots);
    fprintf(out, "    .point_coord = %d,\n", io->point_coord_slot == ABSENT ? -1 : (int)io->point_coord_slot);
    fprintf(out, "    .interpolates = %d,\n    .reads_depth = %d,\n", interpolates(io), reads_depth(fragment));
    fprintf(out, "    .writes_depth = %d,\n    .writes_point_size = %d,\n};\n", fragment->writes_depth,
            vertex->writes_point_size);
}
