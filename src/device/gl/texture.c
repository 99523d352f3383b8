#include "device/gl/context.h"

pc_gl_format pc_gl_format_of(pc_format format) {
    static const pc_gl_format formats[PC_FORMAT_COUNT] = {
        [PC_FORMAT_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
        [PC_FORMAT_RG8] = {GL_RG8, GL_RG, GL_UNSIGNED_BYTE},
        [PC_FORMAT_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [PC_FORMAT_SRGB8_A8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
        [PC_FORMAT_R16F] = {GL_R16F, GL_RED, GL_HALF_FLOAT},
        [PC_FORMAT_RG16F] = {GL_RG16F, GL_RG, GL_HALF_FLOAT},
        [PC_FORMAT_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_HALF_FLOAT},
        [PC_FORMAT_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
        [PC_FORMAT_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
        [PC_FORMAT_R16UI] = {GL_R16UI, GL_RED_INTEGER, GL_UNSIGNED_SHORT},
        [PC_FORMAT_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
        [PC_FORMAT_R32I] = {GL_R32I, GL_RED_INTEGER, GL_INT},
        [PC_FORMAT_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
        [PC_FORMAT_DEPTH] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
        [PC_FORMAT_DEPTH_STENCIL] = {GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    };
    return formats[format];
}

void pc_gl_select_unit(pc_gl *gl, GLuint unit) {
    if (gl->now.unit != unit) gl->ActiveTexture(GL_TEXTURE0 + unit);
    gl->now.unit = unit;
}

static void bind_for_editing(pc_gl *gl, const pc_gl_texture *texture) {
    pc_gl_select_unit(gl, PC_GL_EDITING_UNIT);
    gl->BindTexture(texture->target, texture->name);
}

static pc_gl_texture generate(pc_gl *gl, pc_texture_kind kind) {
    static const GLenum targets[PC_GL_TEXTURE_KINDS] = {GL_TEXTURE_2D, GL_TEXTURE_2D_ARRAY, GL_TEXTURE_CUBE_MAP};
    pc_gl_texture texture = {.target = targets[kind]};
    gl->GenTextures(1, &texture.name);
    bind_for_editing(gl, &texture);
    return texture;
}

GLenum pc_gl_image_target(GLenum target, uint32_t layer) {
    return target == GL_TEXTURE_CUBE_MAP ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + layer : target;
}

static void allocate_level_by_level(pc_gl *gl, GLenum target, const pc_device_texture_desc *desc) {
    pc_gl_format f = pc_gl_format_of(desc->format);
    gl->TexParameteri(target, GL_TEXTURE_MAX_LEVEL, (GLint)desc->levels - 1);
    for (uint32_t level = 0; level < desc->levels; level++) {
        GLsizei width = pc_level_side(desc->width, level), height = pc_level_side(desc->height, level);
        if (desc->kind == PC_TEXTURE_ARRAY) {
            gl->TexImage3D(target, level, f.internal, width, height, desc->layers, 0, f.layout, f.type, NULL);
            continue;
        }
        for (uint32_t face = 0; face < desc->layers; face++)
            gl->TexImage2D(pc_gl_image_target(target, face), level, f.internal, width, height, 0, f.layout, f.type,
                           NULL);
    }
}

static pc_gl_texture allocate(pc_gl *gl, const pc_device_texture_desc *desc, pc_block_format blocks) {
    pc_gl_texture texture = generate(gl, desc->kind);
    GLenum internal = pc_gl_format_of(desc->format).internal;
    if (blocks) // Each level gets its memory when it is written.
        gl->TexParameteri(texture.target, GL_TEXTURE_MAX_LEVEL, (GLint)desc->levels - 1);
    else if (!gl->TexStorage2D)
        allocate_level_by_level(gl, texture.target, desc);
    else if (desc->kind == PC_TEXTURE_ARRAY)
        gl->TexStorage3D(texture.target, desc->levels, internal, desc->width, desc->height, desc->layers);
    else
        gl->TexStorage2D(texture.target, desc->levels, internal, desc->width, desc->height);
    return texture;
}

// Into the texture that is bound for editing.
static void upload(pc_gl *gl, GLenum target, pc_format format, pc_surface surface, pc_rect r, const void *data) {
    pc_gl_format f = pc_gl_format_of(format);
    if (target == GL_TEXTURE_2D_ARRAY)
        gl->TexSubImage3D(target, surface.level, r.x, r.y, surface.layer, r.width, r.height, 1, f.layout, f.type, data);
    else
        gl->TexSubImage2D(pc_gl_image_target(target, surface.layer), surface.level, r.x, r.y, r.width, r.height,
                          f.layout, f.type, data);
}

static pc_gl_texture create_blank(pc_gl *gl, pc_texture_kind kind, pc_gl_format format) {
    static const uint32_t zeros[4];
    pc_gl_texture blank = generate(gl, kind);
    if (kind == PC_TEXTURE_ARRAY) {
        gl->TexImage3D(blank.target, 0, format.internal, 1, 1, 1, 0, format.layout, format.type, zeros);
        return blank;
    }
    for (uint32_t face = 0; face < (kind == PC_TEXTURE_CUBE ? PC_CUBE_FACES : 1); face++)
        gl->TexImage2D(pc_gl_image_target(blank.target, face), 0, format.internal, 1, 1, 0, format.layout, format.type,
                       zeros);
    return blank;
}

enum { BLANK_FLOAT, BLANK_INT, BLANK_UINT, BLANK_SHADOW };

void pc_gl_create_blanks(pc_gl *gl) {
    const pc_gl_format formats[PC_GL_BLANK_TYPES] = {
        [BLANK_FLOAT] = pc_gl_format_of(PC_FORMAT_RGBA8),
        [BLANK_INT] = {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT},
        [BLANK_UINT] = pc_gl_format_of(PC_FORMAT_RGBA32UI),
        [BLANK_SHADOW] = pc_gl_format_of(PC_FORMAT_DEPTH),
    };
    for (uint32_t kind = 0; kind < PC_GL_TEXTURE_KINDS; kind++)
        for (uint32_t type = 0; type < PC_GL_BLANK_TYPES; type++)
            gl->blanks[kind][type] = create_blank(gl, kind, formats[type]);
}

pc_gl_texture *pc_gl_blank_for(pc_gl *gl, const pc_shader_sampler *sampler) {
    pc_gl_texture *blanks = gl->blanks[sampler->kind];
    if (sampler->compares) return &blanks[BLANK_SHADOW];
    if (sampler->result == PC_SCALAR_FLOAT) return &blanks[BLANK_FLOAT];
    return &blanks[sampler->result == PC_SCALAR_INT ? BLANK_INT : BLANK_UINT];
}

bool pc_gl_create_texture(void *self, pc_device_texture *texture, pc_error *err) {
    pc_gl *gl = self;
    pc_gl_texture *native = pc_allocate(gl->allocator, 1, sizeof *native, err);
    if (!native || !pc_gl_enter(gl, err)) {
        pc_release(gl->allocator, native);
        return false;
    }
    *native = allocate(gl, &texture->desc, texture->blocks);
    texture->native = native;
    if (pc_gl_leave(gl, pc_gl_check(gl, "creating a texture", err))) return true;
    pc_gl_destroy_texture(gl, texture);
    return false;
}

bool pc_gl_write_texture(void *self, pc_surface surface, pc_rect rect, const void *data, pc_error *err) {
    pc_gl *gl = self;
    const pc_gl_texture *native = surface.texture->native;
    pc_format format = surface.texture->desc.format;
    if (!pc_gl_enter(gl, err)) return false;
    bind_for_editing(gl, native);
    if (surface.texture->blocks) return pc_gl_leave(gl, pc_gl_write_blocks(gl, surface, rect, data, err));
    if (!native->used || gl->host->is_webgl) {
        upload(gl, native->target, format, surface, rect, data);
        return pc_gl_leave(gl, true);
    }
    // From our own memory, a driver may first wait for the draws that read the old texels. From a buffer it need not.
    size_t size = (size_t)rect.width * (size_t)rect.height * pc_format_describe(format)->texel_size;
    pc_gl_span staged;
    if (!pc_gl_ring_write(gl, &gl->staging, data, size, &staged, err)) return pc_gl_leave(gl, false);
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, staged.buffer);
    upload(gl, native->target, format, surface, rect, pc_gl_offset(staged.offset));
    gl->BindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
    return pc_gl_leave(gl, true);
}

void pc_gl_destroy_texture(void *self, pc_device_texture *texture) {
    pc_gl *gl = self;
    pc_gl_texture *native = texture->native;
    if (pc_gl_enter(gl, NULL)) {
        if (native->used) pc_gl_forget_target(gl, native);
        gl->DeleteTextures(1, &native->name);
        for (uint32_t unit = 0; unit < PC_MAX_SAMPLERS; unit++)
            if (gl->now.textures[unit] == native->name) gl->now.textures[unit] = 0;
        pc_gl_leave(gl, true);
    }
    pc_release(gl->allocator, native);
}
