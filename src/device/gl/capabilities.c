// What a context can do, by its version and its extensions.
#include "device/gl/context.h"

#include <stdio.h>
#include <string.h>

static uint32_t get_number(pc_gl *gl, GLenum name) {
    GLint value = 0;
    gl->GetIntegerv(name, &value);
    return (uint32_t)value;
}

bool pc_gl_has_extension(pc_gl *gl, uint32_t options, const char *name) {
    uint32_t count = options & PC_GL_NO_EXTENSIONS ? 0 : get_number(gl, GL_NUM_EXTENSIONS);
    for (uint32_t i = 0; i < count; i++)
        if (strcmp((const char *)gl->GetStringi(GL_EXTENSIONS, i), name) == 0) return true;
    return false;
}

static uint32_t find_block_families(pc_gl *gl, uint32_t options) {
    const bool core = !gl->host->es;
    uint32_t families = 0;
    if (pc_gl_has_extension(gl, options, "GL_EXT_texture_compression_s3tc")
        && pc_gl_has_extension(gl, options, core ? "GL_EXT_texture_sRGB" : "GL_EXT_texture_compression_s3tc_srgb"))
        families |= PC_FAMILY_S3TC;
    if (core || pc_gl_has_extension(gl, options, "GL_EXT_texture_compression_rgtc")) families |= PC_FAMILY_RGTC;
    if (pc_gl_has_extension(gl, options, core ? "GL_ARB_texture_compression_bptc" : "GL_EXT_texture_compression_bptc"))
        families |= PC_FAMILY_BPTC;
    if (!core || pc_gl_has_extension(gl, options, "GL_ARB_ES3_compatibility")) families |= PC_FAMILY_ETC2;
    if (pc_gl_has_extension(gl, options, "GL_KHR_texture_compression_astc_ldr")) families |= PC_FAMILY_ASTC;
    return families;
}

// WebGL has names of its own for most of these, and does not promise ETC2.
static uint32_t find_web_block_families(pc_gl *gl, uint32_t options) {
    static const struct {
        const char *extension;
        uint32_t family;
    } known[] = {
        {"WEBGL_compressed_texture_s3tc_srgb", PC_FAMILY_S3TC}, {"EXT_texture_compression_rgtc", PC_FAMILY_RGTC},
        {"EXT_texture_compression_bptc", PC_FAMILY_BPTC},       {"WEBGL_compressed_texture_etc", PC_FAMILY_ETC2},
        {"WEBGL_compressed_texture_astc", PC_FAMILY_ASTC},
    };
    uint32_t families = 0;
    for (size_t i = 0; i < PC_COUNT_OF(known); i++)
        if (pc_gl_has_extension(gl, options, known[i].extension)) families |= known[i].family;
    return families;
}

void pc_gl_describe(pc_gl *gl, uint32_t options, pc_device_caps *caps) {
    bool core = !gl->host->es;
    snprintf(caps->name, sizeof caps->name, "gl (%s %u.%u, %s)", core ? "OpenGL" : "OpenGL ES",
             get_number(gl, GL_MAJOR_VERSION), get_number(gl, GL_MINOR_VERSION),
             (const char *)gl->GetString(GL_RENDERER));
    GLint viewport[2] = {0};
    gl->GetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport);
    uint32_t side = pc_min_u32(get_number(gl, GL_MAX_TEXTURE_SIZE), get_number(gl, GL_MAX_CUBE_MAP_TEXTURE_SIZE));
    caps->max_texture_side = pc_min_u32(side, (uint32_t)pc_min_i32(viewport[0], viewport[1]));
    caps->max_array_layers = get_number(gl, GL_MAX_ARRAY_TEXTURE_LAYERS);
    caps->max_anisotropy = 1;
    if (pc_gl_has_extension(gl, options, "GL_EXT_texture_filter_anisotropic"))
        caps->max_anisotropy = pc_min_u32(get_number(gl, PC_GL_MAX_TEXTURE_MAX_ANISOTROPY), PC_GL_MAX_ANISOTROPY);
    caps->float_targets = core || pc_gl_has_extension(gl, options, "GL_EXT_color_buffer_float");
    caps->half_targets = caps->float_targets || pc_gl_has_extension(gl, options, "GL_EXT_color_buffer_half_float");
    caps->float_blending = core || (caps->float_targets && pc_gl_has_extension(gl, options, "GL_EXT_float_blend"));
    caps->float_filtering = core || pc_gl_has_extension(gl, options, "GL_OES_texture_float_linear");
    caps->block_families = (gl->host->is_webgl ? find_web_block_families : find_block_families)(gl, options);
    caps->mip_targets = true;
    caps->can_be_lost = gl->host->can_be_lost;
}
