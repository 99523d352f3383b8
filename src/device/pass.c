// The start and end of a pass, and its uniforms. The arrays that hold a pass are kept for the next.
#include "device/front.h"

#include <string.h>

static bool attach(pc_device *device, pc_surface surface, pc_load load, bool as_depth, pc_error *err) {
    pc_pass_recorder *pass = &device->pass;
    pc_rect area;
    if (!pc_surface_check(surface, NULL, &area, err) || !pc_surface_check_attachable(device, surface, err)
        || !pc_check_range(load, 0, PC_LOAD_ANY, "load action", err))
        return false;
    pc_format format = surface.texture->desc.format;
    if (pc_format_describe(format)->depth != as_depth || format == PC_FORMAT_SRGB8_A8)
        return pc_fail(err, PC_ERROR_ARGUMENT, "its format cannot be %s", pc_format_describe(format)->name);
    if (pass->area.width && (area.width != pass->area.width || area.height != pass->area.height))
        return pc_fail(err, PC_ERROR_ARGUMENT, "it is %dx%d, but the other targets are %dx%d", area.width, area.height,
                       pass->area.width, pass->area.height);
    pass->area = area;
    ((pc_texture_record *)surface.texture)->target_of_pass = pass->number;
    return true;
}

static bool attach_all(pc_device *device, const pc_device_pass *desc, pc_error *err) {
    if (!pc_check_range(desc->color_count, 0, PC_MAX_COLOR_TARGETS, "colour target count", err)) return false;
    for (uint32_t i = 0; i < desc->color_count; i++) {
        pc_surface surface = desc->colors[i].surface;
        if (!attach(device, surface, desc->colors[i].load, false, err))
            return pc_fail_within(err, "colour target %u", i);
        for (uint32_t j = 0; j < i; j++) {
            pc_surface other = desc->colors[j].surface;
            if (other.texture == surface.texture && other.layer == surface.layer && other.level == surface.level)
                return pc_fail(err, PC_ERROR_ARGUMENT, "colour targets %u and %u are the same surface", j, i);
        }
    }
    const pc_depth_target *depth = &desc->depth;
    if (!depth->surface.texture) return desc->color_count || pc_fail(err, PC_ERROR_ARGUMENT, "it has no target");
    if (!attach(device, depth->surface, depth->load, true, err)) return pc_fail_within(err, "depth target");
    return depth->load != PC_LOAD_CLEAR || pc_check_range(depth->clear_depth, 0, 1, "clear depth", err);
}

void pc_device_begin_pass(pc_device *device, const pc_device_pass *pass) {
    pc_pass_recorder *recorder = &device->pass;
    if (recorder->open) {
        if (!recorder->fault.code) pc_error_set(&recorder->fault, PC_ERROR_ARGUMENT, "another pass began inside it");
        return;
    }
    recorder->number++;
    recorder->desc = *pass;
    if (!pass->name) recorder->desc.name = "unnamed";
    recorder->area = (pc_rect){0};
    recorder->draws.count = recorder->uniforms.count = 0;
    recorder->fault.code = PC_OK;
    if (pc_device_check_idle(device, "draw", &recorder->fault)) attach_all(device, pass, &recorder->fault);
    recorder->open = true;
}

pc_uniforms pc_device_push_uniforms(pc_device *device, const void *data, size_t size) {
    pc_pass_recorder *pass = &device->pass;
    if (!pass->open || pass->fault.code) return (pc_uniforms){0};
    size_t offset = pass->uniforms.count, room = pc_round_up(size, PC_UNIFORM_ALIGNMENT);
    if (!data || size == 0 || size > PC_MAX_UNIFORM_BLOCK_SIZE) {
        pc_error_set(&pass->fault, PC_ERROR_ARGUMENT, "a uniform block has %zu bytes; it must have from 1 to %d",
                     data ? size : 0, PC_MAX_UNIFORM_BLOCK_SIZE);
    } else if (offset + room > INT32_MAX) {
        pc_error_set(&pass->fault, PC_ERROR_UNSUPPORTED, "its uniforms come to more than 2 GiB");
    } else if (pc_array_reserve(&device->context->allocator, &pass->uniforms, offset + room, &pass->fault)) {
        memcpy(pass->uniforms.items + offset, data, size);
        memset(pass->uniforms.items + offset + size, 0, room - size);
        pass->uniforms.count += room;
        return (pc_uniforms){(uint32_t)offset, (uint32_t)size};
    }
    return (pc_uniforms){0};
}

void pc_pass_note_destruction(pc_device *device, const char *kind) {
    if (device->pass.open && !device->pass.fault.code)
        pc_error_set(&device->pass.fault, PC_ERROR_ARGUMENT, "a %s was destroyed before its end", kind);
}

bool pc_device_end_pass(pc_device *device, pc_error *err) {
    pc_pass_recorder *pass = &device->pass;
    if (!pass->open) return pc_fail(err, PC_ERROR_ARGUMENT, "cannot end a pass that has not begun");
    pass->open = false;
    if (pass->fault.code) return pc_fail(err, pass->fault.code, "pass '%s': %s", pass->desc.name, pass->fault.message);
    pc_recorded_pass recorded = {
        .desc = pass->desc,
        .width = (uint32_t)pass->area.width,
        .height = (uint32_t)pass->area.height,
        .draws = pass->draws.items,
        .draw_count = pass->draws.count,
        .uniforms = pass->uniforms.items,
        .uniform_size = pass->uniforms.count,
    };
    return device->functions->run_pass(device->self, &recorded, err)
           || pc_fail_within(err, "pass '%s'", pass->desc.name);
}

bool pc_device_draw_outside(pc_device *device, uint32_t framebuffer, const pc_draw *draw, pc_error *err) {
    if (!pc_device_check_idle(device, "draw into a framebuffer", err)) return false;
    if (device->functions->draw_outside) return device->functions->draw_outside(device->self, framebuffer, draw, err);
    return pc_fail(err, PC_ERROR_UNSUPPORTED, "the engine is not in your OpenGL context");
}
