// A framebuffer object for each set of surfaces that is drawn into or read.
#include "device/gl/context.h"

// A key holds the texture at each place, and then the layer and level of each.
enum { DEPTH_PLACE = PC_MAX_COLOR_TARGETS, PLACES, LEVEL_BITS = 8 };
_Static_assert(2 * PLACES <= PC_GL_KEY_WORDS, "a key holds every surface");

static void add_to_key(pc_gl_key *key, uint32_t place, pc_surface surface) {
    pc_gl_texture *texture = surface.texture->native;
    texture->used = true;
    key->words[place] = texture->name;
    key->words[PLACES + place] = surface.layer << LEVEL_BITS | surface.level;
}

static void attach(pc_gl *gl, GLenum attachment, pc_surface surface) {
    const pc_gl_texture *texture = surface.texture->native;
    if (texture->target == GL_TEXTURE_2D_ARRAY)
        gl->FramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->name, surface.level, surface.layer);
    else
        gl->FramebufferTexture2D(GL_FRAMEBUFFER, attachment, pc_gl_image_target(texture->target, surface.layer),
                                 texture->name, surface.level);
}

GLenum pc_gl_depth_attachment(pc_surface surface) {
    return surface.texture->desc.format == PC_FORMAT_DEPTH ? GL_DEPTH_ATTACHMENT : GL_DEPTH_STENCIL_ATTACHMENT;
}

static bool attach_all(pc_gl *gl, const pc_device_pass *pass, pc_error *err) {
    GLenum colors[PC_MAX_COLOR_TARGETS] = {GL_NONE};
    for (uint32_t i = 0; i < pass->color_count; i++) {
        colors[i] = GL_COLOR_ATTACHMENT0 + i;
        attach(gl, colors[i], pass->colors[i].surface);
    }
    if (pass->depth.surface.texture) attach(gl, pc_gl_depth_attachment(pass->depth.surface), pass->depth.surface);
    gl->DrawBuffers((GLsizei)pc_max_u32(pass->color_count, 1), colors);
    gl->ReadBuffer(colors[0]);
    GLenum status = gl->CheckFramebufferStatus(GL_FRAMEBUFFER);
    return status == GL_FRAMEBUFFER_COMPLETE
           || pc_fail(err, PC_ERROR_UNSUPPORTED, "OpenGL cannot use these targets together (status 0x%x)", status);
}

bool pc_gl_bind_targets(pc_gl *gl, const pc_device_pass *pass, pc_error *err) {
    pc_gl_key key = {{0}};
    for (uint32_t i = 0; i < pass->color_count; i++) add_to_key(&key, i, pass->colors[i].surface);
    if (pass->depth.surface.texture) add_to_key(&key, DEPTH_PLACE, pass->depth.surface);

    pc_gl_cached *entry = pc_gl_cache_find(&gl->framebuffers, &key);
    bool fresh = !entry->name;
    if (fresh) gl->GenFramebuffers(1, &entry->name);
    if (gl->framebuffers.bound != entry->name) gl->BindFramebuffer(GL_FRAMEBUFFER, entry->name);
    gl->framebuffers.bound = entry->name;
    if (!fresh || attach_all(gl, pass, err)) return true;
    pc_gl_cache_drop(&gl->framebuffers, entry);
    return false;
}

void pc_gl_forget_target(pc_gl *gl, const pc_gl_texture *texture) {
    pc_gl_cache_forget(&gl->framebuffers, 0, PLACES, texture->name);
}
