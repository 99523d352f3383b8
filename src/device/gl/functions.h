// The OpenGL that the back end uses: the part that OpenGL 3.3 core and OpenGL ES 3.0 have in common.
#pragma once

// The header's prototypes only lend their types to our pointers. Nothing links against them.
#include <GLES3/gl3.h>

#include <stddef.h>

// Names that ES 3.0 lacks.
enum {
    PC_GL_PROGRAM_POINT_SIZE = 0x8642,
    PC_GL_TEXTURE_CUBE_MAP_SEAMLESS = 0x884f,
    PC_GL_TEXTURE_MAX_ANISOTROPY = 0x84fe,
    PC_GL_MAX_TEXTURE_MAX_ANISOTROPY = 0x84ff,
    PC_GL_CONTEXT_LOST = 0x0507,
};

// clang-format off
#define PC_GL_FUNCTIONS(X)                                                                                            \
    X(ActiveTexture) X(AttachShader) X(BindBuffer) X(BindBufferRange) X(BindFramebuffer) X(BindSampler)               \
    X(BindTexture) X(BindVertexArray) X(BlendEquationSeparate) X(BlendFuncSeparate) X(BufferData) X(BufferSubData)    \
    X(CheckFramebufferStatus) X(ClearBufferfi) X(ClearBufferfv) X(ClearBufferiv) X(ClearBufferuiv) X(ClientWaitSync)  \
    X(ColorMask) X(CompileShader) X(CompressedTexImage2D) X(CopyBufferSubData) X(CreateProgram) X(CreateShader)       \
    X(CullFace) X(DeleteBuffers) X(DeleteFramebuffers) X(DeleteProgram) X(DeleteSamplers) X(DeleteShader)             \
    X(DeleteSync) X(DeleteTextures) X(DeleteVertexArrays) X(DepthFunc) X(DepthMask) X(DetachShader) X(Disable)        \
    X(DrawArraysInstanced) X(DrawBuffers) X(DrawElementsInstanced) X(Enable) X(EnableVertexAttribArray) X(FenceSync)  \
    X(Finish) X(Flush) X(FramebufferTexture2D) X(FramebufferTextureLayer) X(FrontFace) X(GenBuffers)                  \
    X(GenFramebuffers) X(GenSamplers) X(GenTextures) X(GenVertexArrays) X(GetError) X(GetIntegerv)                    \
    X(GetProgramInfoLog) X(GetProgramiv) X(GetShaderInfoLog) X(GetShaderiv) X(GetString) X(GetStringi)                \
    X(GetUniformBlockIndex) X(GetUniformLocation) X(IsBuffer) X(IsFramebuffer) X(IsProgram) X(IsShader) X(IsTexture)  \
    X(IsVertexArray) X(LineWidth) X(LinkProgram) X(PixelStorei) X(PolygonOffset) X(ReadBuffer) X(ReadPixels)          \
    X(SamplerParameteri) X(Scissor) X(ShaderSource) X(StencilFuncSeparate) X(StencilMask) X(StencilOpSeparate)        \
    X(TexImage2D) X(TexImage3D) X(TexParameteri) X(TexSubImage2D) X(TexSubImage3D) X(Uniform1i)                       \
    X(UniformBlockBinding) X(UseProgram) X(VertexAttrib4f) X(VertexAttribDivisor) X(VertexAttribI4i)                  \
    X(VertexAttribI4ui) X(VertexAttribIPointer) X(VertexAttribPointer) X(Viewport)
// clang-format on

// Part of ES 3.0, but extensions to OpenGL 3.3, where they may be NULL.
#define PC_GL_OPTIONAL_FUNCTIONS(X) X(InvalidateFramebuffer) X(TexStorage2D) X(TexStorage3D)

// WebGL has no mappings, and reads a buffer as desktop OpenGL does.
#define PC_GL_MAPPING_FUNCTIONS(X) X(MapBufferRange) X(UnmapBuffer)
#define PC_GL_WEB_FUNCTIONS(X) X(GetBufferSubData)
void glGetBufferSubData(GLenum target, GLintptr offset, GLsizeiptr size, void *data);

// GL takes an offset into a bound buffer in the guise of a pointer.
static inline void *pc_gl_offset(size_t offset) { return (void *)offset; } // NOLINT(performance-no-int-to-ptr)
