// Running a recorded pass.
#include "device/gl/context.h"

enum { BLOCK_GRANULE = 16 }; // A driver may round a block's size up to a whole vec4.

static void clear_color(pc_gl *gl, GLint index, const pc_color_target *target) {
    pc_scalar_kind scalar = pc_format_describe(target->surface.texture->desc.format)->scalar;
    GLuint whole[4];
    // The bounds are the least int and the last float below 2^32.
    for (int i = 0; i < 4; i++) whole[i] = (GLuint)(int64_t)pc_clamp(target->clear[i], -0x1p31f, 0x1p32f - 256);
    if (scalar == PC_SCALAR_FLOAT)
        gl->ClearBufferfv(GL_COLOR, index, target->clear);
    else if (scalar == PC_SCALAR_INT)
        gl->ClearBufferiv(GL_COLOR, index, (const GLint *)whole);
    else
        gl->ClearBufferuiv(GL_COLOR, index, whole);
}

static void clear_depth(pc_gl *gl, const pc_depth_target *target) {
    if (target->surface.texture->desc.format == PC_FORMAT_DEPTH)
        gl->ClearBufferfv(GL_DEPTH, 0, &target->clear_depth);
    else
        gl->ClearBufferfi(GL_DEPTH_STENCIL, 0, target->clear_depth, target->clear_stencil);
}

// Spares a tiled GPU from loading or storing what nobody needs.
static void invalidate(pc_gl *gl, GLenum attachment) {
    if (gl->InvalidateFramebuffer) gl->InvalidateFramebuffer(GL_FRAMEBUFFER, 1, &attachment);
}

static void load_targets(pc_gl *gl, const pc_device_pass *pass) {
    pc_gl_set_write_masks(gl, 0, true, UINT8_MAX); // Clears obey the masks and the scissor.
    pc_gl_set_scissor(gl, NULL);
    for (uint32_t i = 0; i < pass->color_count; i++) {
        if (pass->colors[i].load == PC_LOAD_CLEAR) clear_color(gl, (GLint)i, &pass->colors[i]);
        if (pass->colors[i].load == PC_LOAD_ANY) invalidate(gl, GL_COLOR_ATTACHMENT0 + i);
    }
    if (!pass->depth.surface.texture) return;
    if (pass->depth.load == PC_LOAD_CLEAR) clear_depth(gl, &pass->depth);
    if (pass->depth.load == PC_LOAD_ANY) invalidate(gl, pc_gl_depth_attachment(pass->depth.surface));
}

static void bind_block(pc_gl *gl, GLuint binding, pc_gl_span span, uint32_t size) {
    struct pc_gl_block_binding *now = &gl->now.blocks[binding];
    if (now->span.buffer == span.buffer && now->span.offset == span.offset && now->size == size) return;
    gl->BindBufferRange(GL_UNIFORM_BUFFER, binding, span.buffer, (GLintptr)span.offset,
                        (GLsizeiptr)pc_round_up(size, BLOCK_GRANULE));
    *now = (struct pc_gl_block_binding){span, size};
}

static void bind_resources(pc_gl *gl, const pc_gl_program *program, const pc_draw *draw, pc_gl_span uniforms) {
    const pc_shader *shader = program->shader;
    pc_gl_use_program(gl, program->name);
    for (GLuint i = 0; program->blocks >> i; i++)
        if (program->blocks >> i & 1)
            bind_block(gl, i, (pc_gl_span){uniforms.buffer, uniforms.offset + draw->uniforms[i].offset},
                       shader->blocks[i].size);
    for (GLuint i = 0; program->samplers >> i; i++)
        if (program->samplers >> i & 1) pc_gl_bind_texture(gl, i, &shader->samplers[i], &draw->textures[i]);
}

static void run_draw(pc_gl *gl, const pc_recorded_pass *pass, const pc_draw *draw, pc_gl_span uniforms) {
    static const GLenum modes[] = {
        [PC_TOPOLOGY_TRIANGLES] = GL_TRIANGLES, [PC_TOPOLOGY_LINES] = GL_LINES, [PC_TOPOLOGY_POINTS] = GL_POINTS};
    const pc_gl_pipeline *pipeline = draw->pipeline->native;
    bool whole = (uint32_t)draw->scissor.width == pass->width && (uint32_t)draw->scissor.height == pass->height;
    pc_gl_set_state(gl, &pipeline->state, draw->stencil_reference);
    pc_gl_set_viewport(gl, draw->viewport);
    pc_gl_set_scissor(gl, whole ? NULL : &draw->scissor);
    bind_resources(gl, pipeline->program, draw, uniforms);
    pc_gl_bind_vertices(gl, draw);

    GLenum mode = modes[draw->pipeline->desc.topology];
    size_t index_size = draw->short_indices ? sizeof(uint16_t) : sizeof(uint32_t);
    if (draw->indices)
        gl->DrawElementsInstanced(mode, draw->count, draw->short_indices ? GL_UNSIGNED_SHORT : GL_UNSIGNED_INT,
                                  pc_gl_offset(draw->first * index_size), draw->instance_count);
    else
        gl->DrawArraysInstanced(mode, draw->first, draw->count, draw->instance_count);
}

bool pc_gl_run_pass(void *self, const pc_recorded_pass *pass, pc_error *err) {
    pc_gl *gl = self;
    pc_gl_span uniforms = {0};
    if (!pc_gl_enter(gl, err)) return false;
    if ((pass->uniform_size && !pc_gl_ring_write(gl, &gl->uniforms, pass->uniforms, pass->uniform_size, &uniforms, err))
        || !pc_gl_bind_targets(gl, &pass->desc, err))
        return pc_gl_leave(gl, false);
    load_targets(gl, &pass->desc);
    for (size_t i = 0; i < pass->draw_count; i++) run_draw(gl, pass, &pass->draws[i], uniforms);
    const pc_depth_target *depth = &pass->desc.depth;
    if (depth->surface.texture && depth->discard) invalidate(gl, pc_gl_depth_attachment(depth->surface));
    gl->mid_frame = true;
    return pc_gl_leave(gl, true);
}

bool pc_gl_draw_outside(void *self, uint32_t framebuffer, const pc_draw *draw, pc_error *err) {
    pc_gl *gl = self;
    if (!gl->host->is_borrowed && !gl->host->is_webgl)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "the engine is not in your OpenGL context");
    if (!pc_gl_enter(gl, err)) return false;
    if (framebuffer && !gl->IsFramebuffer(framebuffer))
        return pc_gl_leave(gl, pc_fail(err, PC_ERROR_ARGUMENT, "OpenGL has no framebuffer %u", framebuffer));
    gl->BindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    gl->framebuffers.bound = framebuffer;
    bool is_complete = gl->CheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE;
    if (is_complete) run_draw(gl, &(pc_recorded_pass){0}, draw, (pc_gl_span){0});
    return pc_gl_leave(gl,
                       is_complete || pc_fail(err, PC_ERROR_ARGUMENT, "framebuffer %u is not complete", framebuffer));
}
