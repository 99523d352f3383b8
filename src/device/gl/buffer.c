#include "device/gl/context.h"

#include <string.h>

static GLenum usage_of(const pc_buffer_desc *desc) { return desc->dynamic ? GL_DYNAMIC_DRAW : GL_STATIC_DRAW; }

static void fill_with_zeros(pc_gl *gl, size_t size) {
    void *mapped = gl->MapBufferRange(GL_COPY_WRITE_BUFFER, 0, (GLsizeiptr)size, GL_MAP_WRITE_BIT);
    if (!mapped) return; // GL has noted an error.
    memset(mapped, 0, size);
    gl->UnmapBuffer(GL_COPY_WRITE_BUFFER);
}

static bool build(pc_gl *gl, pc_gl_buffer *native, const pc_buffer_desc *desc, pc_error *err) {
    gl->GenBuffers(1, &native->name);
    if (gl->host->is_webgl && desc->indices) { // There, a buffer's first binding decides what it may hold.
        gl->BindVertexArray(gl->vertex_arrays.bound = 0);
        gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, native->name);
    }
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, native->name);
    gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)desc->size, desc->data, usage_of(desc));
    if (!desc->data && !gl->host->is_webgl) fill_with_zeros(gl, desc->size); // WebGL has done so.
    if (pc_gl_check(gl, "creating a buffer", err)) return true;
    gl->DeleteBuffers(1, &native->name);
    return false;
}

bool pc_gl_create_buffer(void *self, pc_device_buffer *buffer, pc_error *err) {
    pc_gl *gl = self;
    pc_gl_buffer *native = pc_allocate_zeroed(gl->allocator, 1, sizeof *native, err);
    if (!native || !pc_gl_enter(gl, err) || !pc_gl_leave(gl, build(gl, native, &buffer->desc, err))) {
        pc_release(gl->allocator, native);
        return false;
    }
    buffer->native = native;
    return true;
}

// Neither way waits for draws that read the old data: a whole buffer gets new storage, and a part is copied in by
// the GPU in its turn.
bool pc_gl_write_buffer(void *self, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                        pc_error *err) {
    pc_gl *gl = self;
    if (!pc_gl_enter(gl, err)) return false;
    gl->BindBuffer(GL_COPY_WRITE_BUFFER, ((pc_gl_buffer *)buffer->native)->name);
    if (size == buffer->desc.size) {
        gl->BufferData(GL_COPY_WRITE_BUFFER, (GLsizeiptr)size, data, usage_of(&buffer->desc));
        return pc_gl_leave(gl, true);
    }
    if (gl->host->is_webgl) { // A browser stages the data itself.
        gl->BufferSubData(GL_COPY_WRITE_BUFFER, (GLintptr)offset, (GLsizeiptr)size, data);
        return pc_gl_leave(gl, true);
    }
    pc_gl_span staged;
    if (!pc_gl_ring_write(gl, &gl->staging, data, size, &staged, err)) return pc_gl_leave(gl, false);
    gl->CopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, (GLintptr)staged.offset, (GLintptr)offset,
                          (GLsizeiptr)size);
    return pc_gl_leave(gl, true);
}

void pc_gl_destroy_buffer(void *self, pc_device_buffer *buffer) {
    pc_gl *gl = self;
    pc_gl_buffer *native = buffer->native;
    if (pc_gl_enter(gl, NULL)) {
        if (native->used) pc_gl_forget_buffer(gl, native);
        gl->DeleteBuffers(1, &native->name);
        pc_gl_leave(gl, true);
    }
    pc_release(gl->allocator, native);
}
