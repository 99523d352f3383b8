#include "device/gl/context.h"

#include <petrichor/opengl.h>

pc_backend pc_backend_gl(void) {
    static const struct pc_backend_functions functions = {
        .create = pc_gl_create,
        .destroy = pc_gl_destroy,
        .create_buffer = pc_gl_create_buffer,
        .write_buffer = pc_gl_write_buffer,
        .destroy_buffer = pc_gl_destroy_buffer,
        .create_texture = pc_gl_create_texture,
        .write_texture = pc_gl_write_texture,
        .destroy_texture = pc_gl_destroy_texture,
        .create_pipeline = pc_gl_create_pipeline,
        .destroy_pipeline = pc_gl_destroy_pipeline,
        .run_pass = pc_gl_run_pass,
        .draw_outside = pc_gl_draw_outside,
        .submit = pc_gl_submit,
        .completed = pc_gl_completed,
        .finish = pc_gl_finish,
        .request_read = pc_gl_request_read,
        .read_is_ready = pc_gl_read_is_ready,
        .collect_read = pc_gl_collect_read,
        .destroy_readback = pc_gl_destroy_readback,
    };
    return (pc_backend){.functions = &functions};
}

pc_backend pc_backend_gl_context(const pc_gl_context_desc *context) {
    return context ? (pc_backend){.functions = pc_backend_gl().functions, .data = context} : (pc_backend){0};
}
