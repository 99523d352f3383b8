// Showing a target in a framebuffer of the user's. It is a draw, since a blit cannot blend or fill several samples.
#include "frame/texture.h"

#include "show_shader.h"

#include <petrichor/opengl.h>

pc_gl_show_desc pc_gl_show_defaults(void) { return (pc_gl_show_desc){.stamp = PC_STAMP}; }

static void describe_blend(uint32_t blends, pc_pipeline_desc *desc) {
    if (blends) desc->blend = pc_blend_over();
}

bool pc_gl_show(pc_engine *engine, const pc_gl_show_desc *desc, pc_error *err) {
    if (!pc_check_stamp(desc->stamp, "gl_show", err)) return false;
    const pc_texture_record *record = pc_texture_find(engine, desc->target, err);
    if (!record) return false;
    if (record->texels != PC_TEXELS_ENCODED || !record->texture)
        return pc_fail(err, PC_ERROR_ARGUMENT,
                       "texture %u is not a lasting PC_PIXEL_SRGB8 target, so it cannot be shown", desc->target.slot);
    bool has_size = desc->width || desc->height;
    uint32_t width = has_size ? desc->width : record->width, height = has_size ? desc->height : record->height;
    if (!pc_check_size(engine, width, height, "the area to show a target in", err)) return false;

    const pc_pipeline_key key = {.shader = &pc_show_shader, .state = desc->blend, .describe = describe_blend};
    pc_draw draw = pc_fullscreen_draw(pc_pipelines_get(&engine->frames->pipelines, key, err));
    draw.viewport = draw.scissor = (pc_rect){desc->x, desc->y, (int32_t)width, (int32_t)height};
    draw.textures[PC_SHOW_SAMPLER_PICTURE] = pc_bilinear_binding(record->texture);
    return draw.pipeline && pc_device_draw_outside(engine->device, desc->framebuffer, &draw, err);
}
