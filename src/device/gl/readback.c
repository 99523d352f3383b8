// Reading texels back through a pixel buffer, with a fence to say when they have arrived.
#include "device/gl/context.h"

#include <string.h>

enum { WIDE_CHANNELS = 4 };

typedef struct gl_readback {
    GLuint buffer;
    size_t capacity;
    GLsync fence;
    bool is_polled; // Its owner asks whether it is ready, and does not just wait.
    pc_format format;
    bool widened; // The buffer holds four channels a texel, of 8 bits for the 8-bit formats and of 32 for the rest.
    size_t texel_count;
} gl_readback;

// ES promises one way to read each class of format, and one more of the driver's choice.
static bool reads_natively(pc_gl *gl, pc_gl_format format) {
    if (!gl->host->es || (format.layout == GL_RGBA && format.type == GL_UNSIGNED_BYTE)) return true;
    GLint layout = 0, type = 0;
    gl->GetIntegerv(GL_IMPLEMENTATION_COLOR_READ_FORMAT, &layout);
    gl->GetIntegerv(GL_IMPLEMENTATION_COLOR_READ_TYPE, &type);
    return (GLenum)layout == format.layout && (GLenum)type == format.type;
}

static pc_gl_format widen(pc_format format) {
    pc_gl_format wide = pc_gl_format_of(format);
    wide.layout = pc_format_describe(format)->scalar == PC_SCALAR_FLOAT ? GL_RGBA : GL_RGBA_INTEGER;
    if (wide.type == GL_HALF_FLOAT) wide.type = GL_FLOAT;
    if (wide.type == GL_UNSIGNED_SHORT) wide.type = GL_UNSIGNED_INT;
    return wide;
}

static size_t buffer_size(const gl_readback *read) {
    const pc_format_info *info = pc_format_describe(read->format);
    size_t wide_channel = info->texel_size == info->channels ? 1 : sizeof(uint32_t);
    return read->texel_count * (read->widened ? WIDE_CHANNELS * wide_channel : info->texel_size);
}

static uint16_t narrow_channel(uint32_t bits, pc_scalar_kind scalar) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return scalar == PC_SCALAR_FLOAT ? pc_float_to_half(value) : (uint16_t)bits;
}

static void narrow(const gl_readback *read, const uint8_t *wide, uint8_t *out) {
    const pc_format_info *info = pc_format_describe(read->format);
    size_t step = buffer_size(read) / read->texel_count;
    for (size_t i = 0; i < read->texel_count; i++, wide += step, out += info->texel_size) {
        if (info->texel_size != info->channels * sizeof(uint16_t)) {
            memcpy(out, wide, info->texel_size);
            continue;
        }
        uint32_t channels[WIDE_CHANNELS];
        uint16_t halves[WIDE_CHANNELS];
        memcpy(channels, wide, sizeof channels);
        for (uint32_t c = 0; c < WIDE_CHANNELS; c++) halves[c] = narrow_channel(channels[c], info->scalar);
        memcpy(out, halves, info->texel_size);
    }
}

// A browser copies a buffer that is meant for reading in the background, and warns if it is read before that is done.
static GLenum usage_of(const pc_gl *gl, const gl_readback *read) {
    return gl->host->is_webgl && !read->is_polled ? GL_STREAM_COPY : GL_STREAM_READ;
}

// Chromium keeps that copy until the buffer has new storage, and warns if it is written meanwhile, read or not.
static bool bind_storage(pc_gl *gl, gl_readback *read, pc_error *err) {
    const size_t size = buffer_size(read);
    const bool grows = read->capacity < size;
    if (!read->buffer) gl->GenBuffers(1, &read->buffer);
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, read->buffer);
    if (!grows && !gl->host->is_webgl) return true;
    gl->BufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, usage_of(gl, read));
    // Asking for errors waits for the driver, so it is done only when more memory is taken.
    const bool ok = !grows || pc_gl_check(gl, "making room for a read-back", err);
    read->capacity = ok ? size : 0;
    return ok;
}

static bool start_reading(pc_gl *gl, gl_readback *read, pc_surface surface, pc_rect rect, pc_error *err) {
    if (!pc_gl_bind_targets(gl, &(pc_device_pass){.color_count = 1, .colors = {{.surface = surface}}}, err))
        return false;
    read->format = surface.texture->desc.format;
    read->widened = !reads_natively(gl, pc_gl_format_of(read->format));
    read->texel_count = (size_t)rect.width * (size_t)rect.height;
    if (!bind_storage(gl, read, err)) return false;
    pc_gl_format format = read->widened ? widen(read->format) : pc_gl_format_of(read->format);
    gl->ReadPixels(rect.x, rect.y, rect.width, rect.height, format.layout, format.type, pc_gl_offset(0));
    pc_gl_place_fence(gl, &read->fence);
    gl->Flush(); // Or the fence might never reach the GPU.
    return true;
}

bool pc_gl_request_read(void *self, pc_device_readback *readback, pc_surface surface, pc_rect rect, pc_error *err) {
    pc_gl *gl = self;
    if (!readback->native) readback->native = pc_allocate_zeroed(gl->allocator, 1, sizeof(gl_readback), err);
    return readback->native && pc_gl_enter(gl, err)
           && pc_gl_leave(gl, start_reading(gl, readback->native, surface, rect, err));
}

bool pc_gl_read_is_ready(void *self, pc_device_readback *readback) {
    pc_gl *gl = self;
    gl_readback *read = readback->native;
    read->is_polled = true;
    // Without the context it is as ready as it will be, and collecting it says why.
    return !pc_gl_enter(gl, NULL) || pc_gl_leave(gl, pc_gl_has_passed(gl, read->fence));
}

static void unpack(const gl_readback *read, const void *texels, void *data, size_t size) {
    if (read->widened)
        narrow(read, texels, data);
    else
        memcpy(data, texels, size);
}

static bool collect_by_mapping(pc_gl *gl, const gl_readback *read, void *data, size_t size, pc_error *err) {
    const void *mapped = gl->MapBufferRange(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)buffer_size(read), GL_MAP_READ_BIT);
    if (!mapped) return pc_fail(err, PC_ERROR_DEVICE, "OpenGL cannot map a read-back");
    unpack(read, mapped, data, size);
    gl->UnmapBuffer(GL_PIXEL_PACK_BUFFER);
    return true;
}

static bool collect_by_copying(pc_gl *gl, const gl_readback *read, void *data, size_t size, pc_error *err) {
    void *copy = pc_allocate(gl->allocator, buffer_size(read), 1, err);
    if (!copy) return false;
    gl->GetBufferSubData(GL_PIXEL_PACK_BUFFER, 0, (GLsizeiptr)buffer_size(read), copy);
    unpack(read, copy, data, size);
    pc_release(gl->allocator, copy);
    return true;
}

// Having waited for the GPU anyway, this is the place to hear of errors in the drawing.
bool pc_gl_collect_read(void *self, pc_device_readback *readback, void *data, size_t size, pc_error *err) {
    pc_gl *gl = self;
    const gl_readback *read = readback->native;
    if (!pc_gl_enter(gl, err)) return false;
    gl->BindBuffer(GL_PIXEL_PACK_BUFFER, read->buffer);
    bool ok = (gl->host->is_webgl ? collect_by_copying : collect_by_mapping)(gl, read, data, size, err);
    gl->mid_frame = false;
    return pc_gl_leave(gl, pc_gl_check(gl, "drawing or reading back", err) && ok);
}

void pc_gl_destroy_readback(void *self, pc_device_readback *readback) {
    pc_gl *gl = self;
    gl_readback *read = readback->native;
    if (pc_gl_enter(gl, NULL)) {
        gl->DeleteSync(read->fence);
        gl->DeleteBuffers(1, &read->buffer);
        pc_gl_leave(gl, true);
    }
    pc_release(gl->allocator, read);
}
