// Binding textures, with a sampler object for each way of reading them.
#include "device/gl/context.h"

typedef struct way_of_reading {
    pc_sampling sampling;
    bool compares;
    pc_compare compare;
} way_of_reading;

// Numbers the ways as digits of mixed bases.
static uint32_t number_of(const way_of_reading *way) {
    const pc_sampling *s = &way->sampling;
    uint32_t number = s->anisotropy - 1;
    number = number * (PC_COMPARE_GREATER + 2) + (way->compares ? way->compare + 1 : 0);
    number = number * (PC_WRAP_MIRROR + 1) + s->wrap_u;
    number = number * (PC_WRAP_MIRROR + 1) + s->wrap_v;
    number = number * (PC_MIP_LINEAR + 1) + s->mip;
    number = number * (PC_FILTER_LINEAR + 1) + s->minify;
    return number * (PC_FILTER_LINEAR + 1) + s->magnify;
}

static GLuint create_sampler(pc_gl *gl, const way_of_reading *way) {
    static const GLint wraps[] = {GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    static const GLint filters[][2] = {
        [PC_MIP_NONE] = {GL_NEAREST, GL_LINEAR},
        [PC_MIP_NEAREST] = {GL_NEAREST_MIPMAP_NEAREST, GL_LINEAR_MIPMAP_NEAREST},
        [PC_MIP_LINEAR] = {GL_NEAREST_MIPMAP_LINEAR, GL_LINEAR_MIPMAP_LINEAR},
    };
    const pc_sampling *s = &way->sampling;
    GLuint name = 0;
    gl->GenSamplers(1, &name);
    gl->SamplerParameteri(name, GL_TEXTURE_MAG_FILTER, filters[PC_MIP_NONE][s->magnify]);
    gl->SamplerParameteri(name, GL_TEXTURE_MIN_FILTER, filters[s->mip][s->minify]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_S, wraps[s->wrap_u]);
    gl->SamplerParameteri(name, GL_TEXTURE_WRAP_T, wraps[s->wrap_v]);
    if (s->anisotropy > 1) gl->SamplerParameteri(name, PC_GL_TEXTURE_MAX_ANISOTROPY, (GLint)s->anisotropy);
    if (way->compares) {
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        gl->SamplerParameteri(name, GL_TEXTURE_COMPARE_FUNC, (GLint)pc_gl_comparison(way->compare));
    }
    return name;
}

static GLuint find_sampler(pc_gl *gl, const pc_shader_sampler *sampler, const pc_texture_binding *binding) {
    way_of_reading way = {binding->sampling, sampler->compares, binding->compare};
    if (!binding->texture) way = (way_of_reading){{.anisotropy = 1}, sampler->compares, PC_COMPARE_NEVER};
    if (sampler->kind == PC_TEXTURE_CUBE) way.sampling.wrap_u = way.sampling.wrap_v = PC_WRAP_CLAMP;
    GLuint *name = &gl->samplers[number_of(&way)];
    if (!*name) *name = create_sampler(gl, &way);
    return *name;
}

void pc_gl_bind_texture(pc_gl *gl, GLuint unit, const pc_shader_sampler *sampler, const pc_texture_binding *binding) {
    pc_gl_texture *texture = binding->texture ? binding->texture->native : pc_gl_blank_for(gl, sampler);
    if (gl->now.textures[unit] != texture->name) {
        pc_gl_select_unit(gl, unit);
        gl->BindTexture(texture->target, texture->name);
        gl->now.textures[unit] = texture->name;
        texture->used = true;
    }
    GLuint name = find_sampler(gl, sampler, binding);
    if (gl->now.samplers[unit] != name) gl->BindSampler(unit, name);
    gl->now.samplers[unit] = name;
}
