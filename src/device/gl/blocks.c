// Textures of blocks. Their formats come from extensions, so ES 3.0's header lacks most of the numbers.
#include "device/gl/context.h"

static GLenum internal_format(pc_block_format blocks, bool is_srgb) {
    static const GLenum formats[][2] = {
        [PC_BLOCKS_BC1] = {0x83f0, 0x8c4c}, // EXT_texture_compression_s3tc, and EXT_texture_sRGB.
        [PC_BLOCKS_BC1_ALPHA] = {0x83f1, 0x8c4d},
        [PC_BLOCKS_BC2] = {0x83f2, 0x8c4e},
        [PC_BLOCKS_BC3] = {0x83f3, 0x8c4f},
        [PC_BLOCKS_BC4] = {0x8dbb}, // EXT_texture_compression_rgtc.
        [PC_BLOCKS_BC5] = {0x8dbd},
        [PC_BLOCKS_BC6H] = {0x8e8f}, // EXT_texture_compression_bptc.
        [PC_BLOCKS_BC6H_SIGNED] = {0x8e8e},
        [PC_BLOCKS_BC7] = {0x8e8c, 0x8e8d},
        [PC_BLOCKS_ETC2] = {GL_COMPRESSED_RGB8_ETC2, GL_COMPRESSED_SRGB8_ETC2},
        [PC_BLOCKS_ETC2_CUT_OUT] = {GL_COMPRESSED_RGB8_PUNCHTHROUGH_ALPHA1_ETC2,
                                    GL_COMPRESSED_SRGB8_PUNCHTHROUGH_ALPHA1_ETC2},
        [PC_BLOCKS_ETC2_ALPHA] = {GL_COMPRESSED_RGBA8_ETC2_EAC, GL_COMPRESSED_SRGB8_ALPHA8_ETC2_EAC},
        [PC_BLOCKS_EAC_R] = {GL_COMPRESSED_R11_EAC},
        [PC_BLOCKS_EAC_RG] = {GL_COMPRESSED_RG11_EAC},
        [PC_BLOCKS_ASTC_4X4] = {0x93b0, 0x93d0}, // KHR_texture_compression_astc_ldr. The other sizes count on.
    };
    if (blocks < PC_BLOCKS_ASTC_4X4) return formats[blocks][is_srgb];
    return formats[PC_BLOCKS_ASTC_4X4][is_srgb] + (blocks - PC_BLOCKS_ASTC_4X4);
}

bool pc_gl_write_blocks(pc_gl *gl, pc_surface surface, pc_rect whole, const void *data, pc_error *err) {
    const pc_device_texture *texture = surface.texture;
    GLenum format = internal_format(texture->blocks, texture->desc.format == PC_FORMAT_SRGB8_A8);
    size_t size = pc_blocks_size(texture->blocks, (uint32_t)whole.width, (uint32_t)whole.height);
    gl->CompressedTexImage2D(GL_TEXTURE_2D, (GLint)surface.level, format, whole.width, whole.height, 0, (GLsizei)size,
                             data);
    return pc_gl_check(gl, "writing blocks to a texture", err);
}
