// The cpu back end as the device sees it. All work is done by the time a call returns.
#include "base/scalar.h"
#include "device/cpu/pass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __x86_64__
#include <cpuid.h>
#endif

enum { MAX_ANISOTROPY = 16 };

typedef struct cpu_device {
    const pc_context *context;
    const pc_allocator *allocator;
    pc_instruction_set isa;
    pc_cpu_runner runner;
    uint16_t srgb_to_linear[UINT8_MAX + 1];
} cpu_device;

typedef PC_ARRAY(uint8_t) cpu_readback;

static const pc_cpu_kernels *const kernels[PC_ISA_COUNT] = PC_ADDRESS_FOR_EACH_ISA(pc_kernels);

static bool processor_has(pc_instruction_set isa) {
#ifdef __x86_64__
    unsigned a = 0, b = 0, c = 0, d = 0;
    const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2")
                          && __get_cpuid(1, &a, &b, &c, &d) && c & bit_F16C;
    if (isa == PC_ISA_AVX2) return has_avx2;
    if (isa == PC_ISA_AVX512)
        return has_avx2 && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw")
               && __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl");
#endif
    return isa == PC_ISA_BASELINE;
}

// The widest that was built, that the processor has, and that PETRICHOR_CPU allows.
static bool choose_instruction_set(pc_instruction_set *isa, pc_error *err) {
    static const char *const names[PC_ISA_COUNT] = {"baseline", "avx2", "avx512"};
    const char *widest = getenv("PETRICHOR_CPU");
    for (*isa = PC_ISA_COUNT - 1; widest && *widest && strcmp(widest, names[*isa]) != 0; --*isa)
        if (*isa == PC_ISA_BASELINE)
            return pc_fail(err, PC_ERROR_ARGUMENT,
                           "PETRICHOR_CPU is \"%s\"; it must be baseline, avx2, avx512 or unset", widest);
    while (*isa != PC_ISA_BASELINE && !(kernels[*isa] && processor_has(*isa))) --*isa;
    return true;
}

static bool create(const pc_context *context, pc_backend backend, void **self, pc_device_caps *caps, pc_error *err) {
    (void)backend;
    pc_instruction_set isa = PC_ISA_BASELINE;
    if (!choose_instruction_set(&isa, err)) return false;
    const pc_allocator *allocator = &context->allocator;
    cpu_device *cpu = *self = pc_allocate(allocator, 1, sizeof *cpu, err);
    if (!cpu) return false;
    *cpu = (cpu_device){
        context, allocator, isa,
        .runner = {context, kernels[isa], .pass_memory.allocator = allocator, .round_memory.allocator = allocator}};
    for (int code = 0; code <= UINT8_MAX; code++)
        cpu->srgb_to_linear[code] = (uint16_t)rintf(pc_srgb_to_linear((float)code / UINT8_MAX) * UINT16_MAX);

    *caps = (pc_device_caps){.max_texture_side = PC_CPU_MAX_SIDE,
                             .max_array_layers = PC_CPU_MAX_LAYERS,
                             .max_anisotropy = MAX_ANISOTROPY,
                             .half_targets = true,
                             .float_targets = true,
                             .float_blending = true,
                             .float_filtering = true,
                             .mip_targets = true,
                             .tent_filter = true};
    uint32_t threads = pc_workers_count(context->workers);
    snprintf(caps->name, sizeof caps->name, "cpu (%s, %u thread%s)", kernels[isa]->name, threads,
             threads > 1 ? "s" : "");
    return true;
}

static void destroy(void *self) {
    cpu_device *cpu = self;
    pc_cpu_runner_release(&cpu->runner);
    pc_release(cpu->allocator, cpu);
}

static bool create_buffer(void *self, pc_device_buffer *buffer, pc_error *err) {
    size_t size = buffer->desc.size, given = buffer->desc.data ? size : 0;
    if (size > INT32_MAX) // Vertex addresses are worked out in 32-bit lanes.
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "a buffer of %zu bytes is past the limit of 2 GiB", size);
    if (buffer->desc.borrows) return buffer->native = (void *)buffer->desc.data, true;
    uint8_t *bytes = buffer->native = pc_allocate(((cpu_device *)self)->allocator, 1, size + PC_BUFFER_SLACK, err);
    if (!bytes) return false;
    if (given) memcpy(bytes, buffer->desc.data, given);
    memset(bytes + given, 0, size + PC_BUFFER_SLACK - given);
    return true;
}

static bool write_buffer(void *self, pc_device_buffer *buffer, size_t offset, const void *data, size_t size,
                         pc_error *err) {
    (void)err;
    pc_workers_copy(((cpu_device *)self)->context->workers, (uint8_t *)buffer->native + offset, data, size);
    return true;
}

static void destroy_buffer(void *self, pc_device_buffer *buffer) {
    if (!buffer->desc.borrows) pc_release(((cpu_device *)self)->allocator, buffer->native);
}

static bool create_texture(void *self, pc_device_texture *texture, pc_error *err) {
    texture->native = pc_cpu_texture_create(((cpu_device *)self)->allocator, &texture->desc, err);
    return texture->native;
}

static bool write_texture(void *self, pc_surface surface, pc_rect rect, const void *data, pc_error *err) {
    (void)err;
    const cpu_device *cpu = self;
    pc_cpu_surface stored = pc_cpu_texture_surface(surface.texture->native, surface.layer, surface.level);
    bool whole = rect.width == stored.width && rect.height == stored.height;
    pc_cpu_texture_open_to_write(surface.texture->native, surface.layer, surface.level, whole);
    pc_cpu_surface_write(cpu->context->workers, cpu->srgb_to_linear, &stored, rect, data);
    return true;
}

static void destroy_texture(void *self, pc_device_texture *texture) {
    pc_cpu_texture_destroy(((cpu_device *)self)->allocator, texture->native);
}

static bool variant_fits(const pc_cpu_variant *variant, const uint32_t *constants) {
    for (uint32_t id = 0; id < PC_MAX_CONSTANTS; id++)
        if (variant->fixed >> id & 1 && variant->values[id] != constants[id]) return false;
    return true;
}

static bool create_pipeline(void *self, pc_device_pipeline *pipeline, pc_error *err) {
    const cpu_device *cpu = self;
    const pc_cpu_program *program = pipeline->desc.shader->cpu[cpu->isa];
    const pc_cpu_code *code = program->code;
    while (!variant_fits(code->variant, pipeline->desc.constants)) code++;
    pc_cpu_pipeline *native = pipeline->native = pc_allocate(cpu->allocator, 1, sizeof *native, err);
    if (!native) return false;
    *native = (pc_cpu_pipeline){program, code, program->writes_depth || program->may_discard(pipeline->desc.constants)};
    return true;
}

static void destroy_pipeline(void *self, pc_device_pipeline *pipeline) {
    pc_release(((cpu_device *)self)->allocator, pipeline->native);
}

static bool run_pass(void *self, const pc_recorded_pass *pass, pc_error *err) {
    return pc_cpu_run_pass(&((cpu_device *)self)->runner, pass, err);
}

static bool request_read(void *self, pc_device_readback *readback, pc_surface surface, pc_rect rect, pc_error *err) {
    const cpu_device *cpu = self;
    if (!readback->native) readback->native = pc_allocate_zeroed(cpu->allocator, 1, sizeof(cpu_readback), err);
    cpu_readback *copy = readback->native;
    size_t size = (size_t)rect.width * rect.height * pc_format_describe(surface.texture->desc.format)->texel_size;
    if (!copy || !pc_array_reserve(cpu->allocator, copy, size, err)) return false;
    pc_cpu_surface stored = pc_cpu_texture_open_to_read(surface.texture->native, surface.layer, surface.level);
    pc_cpu_surface_read(cpu->srgb_to_linear, &stored, rect, copy->items);
    return true;
}

static bool read_is_ready(void *self, pc_device_readback *readback) {
    (void)self, (void)readback;
    return true;
}

static bool collect_read(void *self, pc_device_readback *readback, void *data, size_t size, pc_error *err) {
    (void)err;
    pc_workers_copy(((cpu_device *)self)->context->workers, data, ((cpu_readback *)readback->native)->items, size);
    return true;
}

static void destroy_readback(void *self, pc_device_readback *readback) {
    const cpu_device *cpu = self;
    cpu_readback *copy = readback->native;
    if (copy) pc_release(cpu->allocator, copy->items);
    pc_release(cpu->allocator, copy);
}

pc_backend pc_backend_cpu(void) {
    static const struct pc_backend_functions functions = {
        .create = create,
        .destroy = destroy,
        .create_buffer = create_buffer,
        .write_buffer = write_buffer,
        .destroy_buffer = destroy_buffer,
        .create_texture = create_texture,
        .write_texture = write_texture,
        .destroy_texture = destroy_texture,
        .create_pipeline = create_pipeline,
        .destroy_pipeline = destroy_pipeline,
        .run_pass = run_pass,
        .request_read = request_read,
        .read_is_ready = read_is_ready,
        .collect_read = collect_read,
        .destroy_readback = destroy_readback,
    };
    return (pc_backend){.functions = &functions};
}
