// The three files that a shader becomes, and the parts of the largest.
#pragma once

#include "function.h"

#include <stdio.h>

// NAME_shader.h: bindings by name, and a C struct for each uniform block.
void write_header(FILE *out, const interface *io);
// NAME_shader.c: the pc_shader. The GLSL texts are read from STEM.vert.330 and its like.
void write_descriptor(FILE *out, const interface *io, const char *stem);
// NAME_cpu.c: the pc_cpu_program. Each variant reads "constant=value,constant=value".
void write_cpu_program(FILE *out, const function *vertex, const function *fragment, char **variants, uint32_t count);

// A user's shader, with the library STEM.so that was compiled from STEM_cpu.c, as one file at `path`.
void write_bundle(const interface *io, const char *name, const char *stem, const char *kit_id, const char *path);

// One of the texts that spirv-cross wrote, as a device is to get it.
const char *checked_glsl(const interface *io, const module *m, const char *path);
// The same GLSL ES in fewer bytes, which also compress better.
const char *shortened_glsl(const module *m, const char *glsl);
void write_stage(FILE *out, const function *f);
void write_discard_test(FILE *out, const function *fragment);
// The declarations of the nodes that depend on constants alone, and the text that reads one of them.
void write_constants(FILE *out, const function *f);
const char *constant_text(const function *f, const node *n);
