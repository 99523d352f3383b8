// Pipelines, and the programs that they share. Constants become macros, so the driver compiles only the branches
// that a pipeline takes.
#include "device/gl/context.h"
#include "device/gl/shorthand.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_DEFINITION = 80, LONGEST_LOG = 512 };

// Numbers go in as their bits, which neither rounding nor the locale can change.
static void define_constants(const pc_gl_program *program, char text[PC_MAX_CONSTANTS * LONGEST_DEFINITION]) {
    static const char *const conversions[] = {[PC_SCALAR_FLOAT] = "uintBitsToFloat",
                                              [PC_SCALAR_INT] = "int",
                                              [PC_SCALAR_UINT] = "uint",
                                              [PC_SCALAR_BOOL] = "bool"};
    text[0] = '\0';
    for (uint32_t i = 0; i < PC_MAX_CONSTANTS; i++)
        if (program->shader->constants[i])
            text += snprintf(text, LONGEST_DEFINITION, "#define SPIRV_CROSS_CONSTANT_ID_%u %s(%uu)\n", i,
                             conversions[program->shader->constants[i]], program->constants[i]);
}

static GLuint compile(pc_gl *gl, GLenum stage, const char *source, const char *definitions) {
    const char *body = source + strcspn(source, "\n") + 1; // Nothing may come before the #version line.
    // packHalf2x16() and its kin are in GLSL ES 3.00 but not in 3.30. A driver without them only warns of this line.
    const char *extensions = gl->host->es ? "" : "#extension GL_ARB_shading_language_packing : enable\n";
    const char *pieces[] = {source, extensions, definitions, body};
    const GLint lengths[] = {(GLint)(body - source), -1, -1, -1};
    GLuint shader = gl->CreateShader(stage);
    gl->ShaderSource(shader, PC_COUNT_OF(pieces), pieces, lengths);
    gl->CompileShader(shader);
    return shader;
}

static bool explain_failure(pc_gl *gl, GLuint program, const GLuint stages[2], pc_error *err) {
    char log[LONGEST_LOG] = "";
    for (int i = 0; i < 2; i++) {
        GLint compiled = GL_FALSE;
        gl->GetShaderiv(stages[i], GL_COMPILE_STATUS, &compiled);
        if (compiled) continue;
        gl->GetShaderInfoLog(stages[i], sizeof log, NULL, log);
        return pc_fail(err, PC_ERROR_DEVICE, "OpenGL cannot compile the %s stage: %s", i ? "fragment" : "vertex", log);
    }
    gl->GetProgramInfoLog(program, sizeof log, NULL, log);
    return pc_fail(err, PC_ERROR_DEVICE, "OpenGL cannot link it: %s", log);
}

static bool link_program(pc_gl *gl, pc_gl_program *program, const pc_shader_text *text, pc_error *err) {
    char definitions[PC_MAX_CONSTANTS * LONGEST_DEFINITION];
    define_constants(program, definitions);
    GLuint stages[2] = {compile(gl, GL_VERTEX_SHADER, text->vertex, definitions),
                        compile(gl, GL_FRAGMENT_SHADER, text->fragment, definitions)};
    program->name = gl->CreateProgram();
    for (int i = 0; i < 2; i++) gl->AttachShader(program->name, stages[i]);
    gl->LinkProgram(program->name);
    GLint linked = GL_FALSE;
    gl->GetProgramiv(program->name, GL_LINK_STATUS, &linked);
    bool ok = linked || explain_failure(gl, program->name, stages, err);
    for (int i = 0; i < 2; i++) {
        gl->DetachShader(program->name, stages[i]);
        gl->DeleteShader(stages[i]);
    }
    if (!ok) gl->DeleteProgram(program->name);
    return ok;
}

static bool build_program(pc_gl *gl, pc_gl_program *program, pc_error *err) {
    const pc_shader *shader = program->shader;
    if (!gl->host->es) return link_program(gl, program, &shader->glsl_330, err);
    char *vertex = pc_glsl_in_full(gl->allocator, shader->glsl_es_300.vertex, err);
    char *fragment = vertex ? pc_glsl_in_full(gl->allocator, shader->glsl_es_300.fragment, err) : NULL;
    bool ok = fragment && link_program(gl, program, &(pc_shader_text){vertex, fragment}, err);
    pc_release(gl->allocator, vertex);
    pc_release(gl->allocator, fragment);
    return ok;
}

void pc_gl_use_program(pc_gl *gl, GLuint name) {
    if (gl->now.program != name) gl->UseProgram(name);
    gl->now.program = name;
}

// These versions of GLSL cannot state bindings in the text.
static void assign_bindings(pc_gl *gl, pc_gl_program *program) {
    const pc_shader *shader = program->shader;
    pc_gl_use_program(gl, program->name);
    for (GLuint i = 0; i < PC_MAX_UNIFORM_BLOCKS; i++) {
        const char *name = shader->blocks[i].name;
        GLuint index = name ? gl->GetUniformBlockIndex(program->name, name) : GL_INVALID_INDEX;
        if (index == GL_INVALID_INDEX) continue;
        gl->UniformBlockBinding(program->name, index, i);
        program->blocks |= 1u << i;
    }
    for (GLint i = 0; i < PC_MAX_SAMPLERS; i++) {
        const char *name = shader->samplers[i].name;
        GLint location = name ? gl->GetUniformLocation(program->name, name) : -1;
        if (location < 0) continue;
        gl->Uniform1i(location, i);
        program->samplers |= 1u << i;
    }
}

static pc_gl_program *find_program(pc_gl *gl, const pc_pipeline_desc *desc, pc_error *err) {
    for (pc_gl_program *known = gl->programs; known; known = known->next)
        if (known->shader == desc->shader && memcmp(known->constants, desc->constants, sizeof desc->constants) == 0)
            return known;
    pc_gl_program *program = pc_allocate(gl->allocator, 1, sizeof *program, err);
    if (!program) return NULL;
    *program = (pc_gl_program){.next = gl->programs, .shader = desc->shader};
    memcpy(program->constants, desc->constants, sizeof desc->constants);
    if (!build_program(gl, program, err)) {
        pc_release(gl->allocator, program);
        return NULL;
    }
    assign_bindings(gl, program);
    return gl->programs = program;
}

bool pc_gl_create_pipeline(void *self, pc_device_pipeline *pipeline, pc_error *err) {
    pc_gl *gl = self;
    const pc_pipeline_desc *desc = &pipeline->desc;
    pc_gl_pipeline *native = pc_allocate_zeroed(gl->allocator, 1, sizeof *native, err);
    if (native && pc_gl_enter(gl, err)) {
        native->program = find_program(gl, desc, err);
        pc_gl_leave(gl, true);
    }
    if (!native || !native->program) {
        pc_release(gl->allocator, native);
        return false;
    }
    native->program->users++;
    native->id = ++gl->pipelines_made;
    native->state = pc_gl_translate_state(desc);
    for (uint32_t i = 0; i < PC_MAX_ATTRIBUTES; i++)
        if (desc->attributes[i].components) native->streams |= 1u << desc->attributes[i].buffer;
    pipeline->native = native;
    return true;
}

void pc_gl_destroy_pipeline(void *self, pc_device_pipeline *pipeline) {
    pc_gl *gl = self;
    pc_gl_pipeline *native = pipeline->native;
    pc_gl_program *program = native->program;
    bool last_user = --program->users == 0;
    if (pc_gl_enter(gl, NULL)) {
        pc_gl_forget_layout(gl, native);
        if (last_user) {
            pc_gl_use_program(gl, 0); // A program in use would outlive its deletion.
            gl->DeleteProgram(program->name);
        }
        pc_gl_leave(gl, true);
    }
    if (last_user) {
        pc_gl_program **link = &gl->programs;
        while (*link != program) link = &(*link)->next;
        *link = program->next;
        pc_release(gl->allocator, program);
    }
    pc_release(gl->allocator, native);
}
