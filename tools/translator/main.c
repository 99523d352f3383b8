// Translates an optimised pair of SPIR-V stages into C. docs/shaders.md describes the whole path.
#include "write.h"

#include <string.h>

static FILE *start_file(const module *m, const char *stem, const char *ending) {
    const char *path = text(m, "%s%s", stem, ending);
    FILE *out = fopen(path, "w");
    if (!out) refuse(m, "cannot create %s", path);
    fprintf(out, "// Generated from the shader %s. Change its GLSL, not this file.\n", m->shader_name);
    return out;
}

static void end_file(const module *m, FILE *out) {
    if (ferror(out) || fclose(out) != 0) refuse(m, "cannot write the generated code");
}

static function *translate(module *m, const interface *io) {
    function *f = lower_stage(m, io);
    flow_analyse(f);
    return f;
}

static void write_code(interface *io, const char *stem, char **variants, uint32_t variant_count) {
    const module *m = io->vertex;
    const function *vertex = translate(io->vertex, io), *fragment = translate(io->fragment, io);
    FILE *out = start_file(m, stem, "_cpu.c");
    write_cpu_program(out, vertex, fragment, variants, variant_count);
    end_file(m, out);
}

static void write_description(const interface *io, const char *stem) {
    const module *m = io->vertex;
    FILE *out = start_file(m, stem, "_shader.h");
    write_header(out, io);
    end_file(m, out);
    out = start_file(m, stem, "_shader.c");
    write_descriptor(out, io, stem);
    end_file(m, out);
}

int main(int argc, char **argv) {
    bool only_code = argc > 1 && strcmp(argv[1], "--code") == 0, bundles = argc > 1 && strcmp(argv[1], "--bundle") == 0;
    char **arguments = argv + 1 + (only_code || bundles);
    uint32_t count = (uint32_t)(argv + argc - arguments);
    if (bundles ? count != 4 : count < 2) {
        fputs("usage: petrichor_translator [--code] NAME STEM [CONSTANT=VALUE,...]...\n"
              "       petrichor_translator --bundle NAME STEM KIT_ID BUNDLE\n"
              "Reads STEM.vert and STEM.frag, each with the endings .spv, .330 and .es300, and writes STEM_cpu.c,\n"
              "STEM_shader.h and STEM_shader.c. --code makes only the first, from only the SPIR-V. --bundle also\n"
              "reads STEM.so, and writes only the bundle.\n",
              stderr);
        return 2;
    }
    const char *name = arguments[0], *stem = arguments[1];
    pc_allocator allocator = pc_system_allocator();
    pc_arena arena = {.allocator = &allocator};
    const module start = {.arena = &arena, .shader_name = name, .stage_name = "vertex"};
    module *m = module_load(&arena, name, text(&start, "%s.vert.spv", stem), false);
    interface io;
    interface_link(&io, m, module_load(&arena, name, text(m, "%s.frag.spv", stem), true));
    if (bundles) {
        write_bundle(&io, name, stem, arguments[2], arguments[3]);
    } else {
        write_code(&io, stem, arguments + 2, count - 2);
        if (!only_code) write_description(&io, stem);
    }
    pc_arena_release(&arena);
    return 0;
}
