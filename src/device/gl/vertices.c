// A vertex array object for each pipeline and set of buffers. Offsets are not part of the key, since instance data
// moves through one buffer from draw to draw; a stream whose offset has changed is pointed anew.
#include "device/gl/context.h"

enum { KEY_PIPELINE, KEY_INDICES, KEY_STREAMS };
_Static_assert(KEY_STREAMS + PC_MAX_VERTEX_BUFFERS <= PC_GL_KEY_WORDS, "a key holds every buffer");

static void bind_array(pc_gl *gl, GLuint name) {
    if (gl->vertex_arrays.bound != name) gl->BindVertexArray(name);
    gl->vertex_arrays.bound = name;
}

static void point_attribute(pc_gl *gl, GLuint location, pc_vertex_attribute attribute, GLsizei stride, size_t offset) {
    static const GLenum types[] = {
        [PC_VERTEX_FLOAT] = GL_FLOAT,
        [PC_VERTEX_HALF] = GL_HALF_FLOAT,
        [PC_VERTEX_UNORM8] = GL_UNSIGNED_BYTE,
        [PC_VERTEX_SNORM8] = GL_BYTE,
        [PC_VERTEX_UNORM16] = GL_UNSIGNED_SHORT,
        [PC_VERTEX_SNORM16] = GL_SHORT,
        [PC_VERTEX_UINT8] = GL_UNSIGNED_BYTE,
        [PC_VERTEX_UINT16] = GL_UNSIGNED_SHORT,
        [PC_VERTEX_UINT32] = GL_UNSIGNED_INT,
        [PC_VERTEX_INT32] = GL_INT,
    };
    GLenum type = types[attribute.type];
    const void *start = pc_gl_offset(offset + attribute.offset);
    if (attribute.type >= PC_VERTEX_UINT8)
        gl->VertexAttribIPointer(location, attribute.components, type, stride, start);
    else
        gl->VertexAttribPointer(location, attribute.components, type, attribute.type >= PC_VERTEX_UNORM8, stride,
                                start);
}

static void point_stream(pc_gl *gl, const pc_pipeline_desc *desc, uint32_t stream, GLuint buffer, size_t offset) {
    gl->BindBuffer(GL_ARRAY_BUFFER, buffer);
    for (GLuint i = 0; i < PC_MAX_ATTRIBUTES; i++)
        if (desc->attributes[i].components && desc->attributes[i].buffer == stream)
            point_attribute(gl, i, desc->attributes[i], desc->streams[stream].stride, offset);
}

// An attribute that is left disabled reads GL's default of 0, 0, 0, 1.
static void create_array(pc_gl *gl, pc_gl_cached *entry, const pc_pipeline_desc *desc) {
    gl->GenVertexArrays(1, &entry->name);
    bind_array(gl, entry->name);
    gl->BindBuffer(GL_ELEMENT_ARRAY_BUFFER, entry->key.words[KEY_INDICES]);
    for (GLuint i = 0; i < PC_MAX_ATTRIBUTES; i++) {
        if (!desc->attributes[i].components) continue;
        gl->EnableVertexAttribArray(i);
        gl->VertexAttribDivisor(i, desc->streams[desc->attributes[i].buffer].per_instance);
    }
}

static GLuint use_buffer(const pc_device_buffer *buffer) {
    pc_gl_buffer *native = buffer->native;
    native->used = true;
    return native->name;
}

// WebGL refuses a draw in which that default has another type than the shader's attribute.
static void match_absent_attributes(pc_gl *gl, const pc_pipeline_desc *desc) {
    for (GLuint i = 0; i < PC_MAX_ATTRIBUTES; i++) {
        const pc_scalar_kind kind = desc->shader->attributes[i];
        if (!kind || desc->attributes[i].components || gl->now.absent_attributes[i] == kind) continue;
        if (kind == PC_SCALAR_FLOAT) gl->VertexAttrib4f(i, 0, 0, 0, 1);
        if (kind == PC_SCALAR_INT) gl->VertexAttribI4i(i, 0, 0, 0, 1);
        if (kind == PC_SCALAR_UINT) gl->VertexAttribI4ui(i, 0, 0, 0, 1);
        gl->now.absent_attributes[i] = kind;
    }
}

void pc_gl_bind_vertices(pc_gl *gl, const pc_draw *draw) {
    if (gl->host->is_webgl) match_absent_attributes(gl, &draw->pipeline->desc);
    const pc_gl_pipeline *pipeline = draw->pipeline->native;
    pc_gl_key key = {{[KEY_PIPELINE] = pipeline->id, [KEY_INDICES] = draw->indices ? use_buffer(draw->indices) : 0}};
    for (uint32_t i = 0; i < PC_MAX_VERTEX_BUFFERS; i++)
        if (pipeline->streams >> i & 1) key.words[KEY_STREAMS + i] = use_buffer(draw->vertices[i].buffer);

    pc_gl_cached *entry = pc_gl_cache_find(&gl->vertex_arrays, &key);
    bool fresh = !entry->name;
    if (fresh) create_array(gl, entry, &draw->pipeline->desc);
    bind_array(gl, entry->name);
    for (uint32_t i = 0; i < PC_MAX_VERTEX_BUFFERS; i++) {
        if (!(pipeline->streams >> i & 1) || (!fresh && entry->offsets[i] == draw->vertices[i].offset)) continue;
        entry->offsets[i] = (uint32_t)draw->vertices[i].offset;
        point_stream(gl, &draw->pipeline->desc, i, key.words[KEY_STREAMS + i], entry->offsets[i]);
    }
}

void pc_gl_forget_buffer(pc_gl *gl, const pc_gl_buffer *buffer) {
    pc_gl_cache_forget(&gl->vertex_arrays, KEY_INDICES, 1 + PC_MAX_VERTEX_BUFFERS, buffer->name);
}

void pc_gl_forget_layout(pc_gl *gl, const pc_gl_pipeline *pipeline) {
    pc_gl_cache_forget(&gl->vertex_arrays, KEY_PIPELINE, 1, pipeline->id);
}
