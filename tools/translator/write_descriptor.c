// The pc_shader, which holds what the device checks draws against and the shader itself for each back end.
#include "write.h"

#include <string.h>

static void write_kinds(FILE *out, const char *field, const pc_scalar_kind *kinds, uint32_t count) {
    static const char *const names[] = {"NONE", "FLOAT", "INT", "UINT", "BOOL"};
    for (uint32_t index = 0; index < count; index++)
        if (kinds[index]) fprintf(out, "    .%s[%u] = PC_SCALAR_%s,\n", field, index, names[kinds[index]]);
}

// spirv-cross renames a variable that collides with a word of the target language, and OpenGL would not find it.
static void require_name(const symbol *s, const module *m, const char *glsl, const char *follower) {
    if (s->m == m && !strstr(glsl, text(m, " %s%s", s->name, follower)))
        refuse(m, "'%s' is a reserved word in some version of GLSL; rename it", s->name);
}

const char *checked_glsl(const interface *io, const module *m, const char *path) {
    const char *glsl = (const char *)read_whole_file(m, path).data;
    if (strstr(glsl, "#version 300 es") && strstr(glsl, "#extension"))
        refuse(m, "it needs an extension of GLSL ES 3.00; see %s", path);
    for (uint32_t binding = 0; binding < PC_MAX_SAMPLERS; binding++) require_name(&io->samplers[binding], m, glsl, ";");
    for (uint32_t binding = 0; binding < PC_MAX_UNIFORM_BLOCKS; binding++)
        require_name(&io->blocks[binding], m, glsl, "\n");
    // spirv-cross marks variables as highp but not specialisation constants, which would get this default.
    const char *low_default = strstr(glsl, "precision mediump float;");
    if (low_default)
        glsl = text(m, "%.*sprecision highp%s", (int)(low_default - glsl), glsl, strstr(low_default, " float;"));
    return glsl;
}

static void write_glsl(FILE *out, const interface *io, const module *m, const char *path) {
    const char *glsl = checked_glsl(io, m, path);
    if (strstr(glsl, "#version 300 es")) glsl = shortened_glsl(m, glsl); // It is most of what a browser downloads.
    fputs("        \"", out);
    for (const char *c = glsl; *c; c++) {
        if (*c == '"' || *c == '\\') fputc('\\', out);
        if (*c == '\n')
            fputs("\\n\"\n        \"", out);
        else
            fputc(*c, out);
    }
    fputs("\",\n", out);
}

static void write_texts(FILE *out, const interface *io, const char *field, const char *stem, const char *ending) {
    fprintf(out, "    .%s = {\n", field);
    write_glsl(out, io, io->vertex, text(io->vertex, "%s.vert.%s", stem, ending));
    write_glsl(out, io, io->fragment, text(io->fragment, "%s.frag.%s", stem, ending));
    fputs("    },\n", out);
}

void write_descriptor(FILE *out, const interface *io, const char *stem) {
    const pc_shader *shader = &io->shader;
    const char *name = shader->name;
    fprintf(out, "#include \"%s_shader.h\"\n\n#include \"device/cpu/program.h\"\n\n", name);
    fprintf(out, "PC_DECLARE_FOR_EACH_ISA(const pc_cpu_program, pc_%s_program);\n\n", name);
    fprintf(out, "const pc_shader pc_%s_shader = {\n    .name = \"%s\",\n", name, name);
    write_kinds(out, "attributes", shader->attributes, PC_MAX_ATTRIBUTES);
    write_kinds(out, "outputs", shader->outputs, PC_MAX_COLOR_TARGETS);
    write_kinds(out, "constants", shader->constants, PC_MAX_CONSTANTS);
    for (uint32_t binding = 0; binding < PC_MAX_UNIFORM_BLOCKS; binding++) {
        const pc_shader_block *b = &shader->blocks[binding];
        if (b->name) fprintf(out, "    .blocks[%u] = {\"%s\", %u},\n", binding, b->name, b->size);
    }
    for (uint32_t binding = 0; binding < PC_MAX_SAMPLERS; binding++) {
        const pc_shader_sampler *s = &shader->samplers[binding];
        if (s->name)
            fprintf(out, "    .samplers[%u] = {\"%s\", %d, %d, %d},\n", binding, s->name, s->kind, s->result,
                    s->compares);
    }
    write_texts(out, io, "glsl_es_300", stem, "es300");
    fputs("#ifndef PC_ONLY_GLSL_ES\n", out);
    write_texts(out, io, "glsl_330", stem, "330");
    fprintf(out, "    .cpu = PC_ADDRESS_FOR_EACH_ISA(pc_%s_program),\n#endif\n};\n", name);
}
