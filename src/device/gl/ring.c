// Streaming without stalls. Data is appended to a chunk through an unsynchronised mapping. A full chunk gets a
// fence, and is filled again when the ring comes round to it; if the GPU is still reading it then, it gets fresh
// storage and the driver frees the old in its own time.
#include "device/gl/context.h"

#include <string.h>

enum { SMALLEST_CHUNK = 256 * 1024 };

void pc_gl_ring_start(pc_gl *gl, pc_gl_ring *ring) {
    for (uint32_t i = 0; i < PC_GL_RING_CHUNKS; i++) {
        gl->GenBuffers(1, &ring->chunks[i].name);
        gl->BindBuffer(GL_COPY_READ_BUFFER, ring->chunks[i].name);
    }
}

static void advance(pc_gl *gl, pc_gl_ring *ring, size_t needed) {
    if (ring->used) pc_gl_place_fence(gl, &ring->chunks[ring->current].last_use);
    ring->current = (ring->current + 1) % PC_GL_RING_CHUNKS;
    ring->used = 0;
    struct pc_gl_chunk *chunk = &ring->chunks[ring->current];
    if (chunk->size >= needed && (!chunk->last_use || pc_gl_has_passed(gl, chunk->last_use))) return;
    if (chunk->size < needed) chunk->size = pc_round_up(needed, SMALLEST_CHUNK);
    gl->BindBuffer(GL_COPY_READ_BUFFER, chunk->name);
    gl->BufferData(GL_COPY_READ_BUFFER, (GLsizeiptr)chunk->size, NULL, GL_STREAM_DRAW);
}

static bool fill(pc_gl *gl, GLintptr offset, GLsizeiptr size, const void *data) {
    if (gl->host->is_webgl) return gl->BufferSubData(GL_COPY_READ_BUFFER, offset, size, data), true;
    void *mapped = gl->MapBufferRange(GL_COPY_READ_BUFFER, offset, size,
                                      GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
    if (!mapped) return false;
    memcpy(mapped, data, (size_t)size);
    gl->UnmapBuffer(GL_COPY_READ_BUFFER);
    return true;
}

bool pc_gl_ring_write(pc_gl *gl, pc_gl_ring *ring, const void *data, size_t size, pc_gl_span *out, pc_error *err) {
    size_t room = pc_round_up(size, PC_UNIFORM_ALIGNMENT);
    if (ring->chunks[ring->current].size - ring->used < room) advance(gl, ring, room);
    struct pc_gl_chunk *chunk = &ring->chunks[ring->current];
    gl->BindBuffer(GL_COPY_READ_BUFFER, chunk->name);
    if (!fill(gl, (GLintptr)ring->used, (GLsizeiptr)size, data)) {
        chunk->size = ring->used = 0; // Its storage is in doubt, so it gets more next time.
        gl->GetError();
        return pc_fail(err, PC_ERROR_MEMORY, "OpenGL has no room to stream %zu bytes", size);
    }
    *out = (pc_gl_span){chunk->name, ring->used};
    ring->used += room;
    return true;
}
