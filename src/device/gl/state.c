// Fixed-function state. A pipeline's is translated once, and only what differs from the context's is sent.
#include "device/gl/context.h"

#include <string.h>

#define SAME(a, b) (memcmp(&(a), &(b), sizeof(a)) == 0)

GLenum pc_gl_comparison(pc_compare compare) {
    static const GLenum names[] = {GL_ALWAYS, GL_NEVER,    GL_LESS,   GL_LEQUAL,
                                   GL_EQUAL,  GL_NOTEQUAL, GL_GEQUAL, GL_GREATER};
    return names[compare];
}

static pc_gl_stencil_face translate_stencil_face(pc_stencil_face face) {
    static const GLenum ops[] = {GL_KEEP, GL_ZERO, GL_REPLACE, GL_INCR, GL_DECR, GL_INVERT, GL_INCR_WRAP, GL_DECR_WRAP};
    return (pc_gl_stencil_face){pc_gl_comparison(face.compare), ops[face.fail], ops[face.depth_fail], ops[face.pass]};
}

static pc_gl_blend translate_blend(const pc_blend_state *blend) {
    static const GLenum factors[] = {GL_ZERO,      GL_ONE,
                                     GL_SRC_COLOR, GL_ONE_MINUS_SRC_COLOR,
                                     GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA,
                                     GL_DST_COLOR, GL_ONE_MINUS_DST_COLOR,
                                     GL_DST_ALPHA, GL_ONE_MINUS_DST_ALPHA};
    static const GLenum ops[] = {GL_FUNC_ADD, GL_FUNC_SUBTRACT, GL_FUNC_REVERSE_SUBTRACT, GL_MIN, GL_MAX};
    return (pc_gl_blend){factors[blend->color.source], factors[blend->color.target], factors[blend->alpha.source],
                         factors[blend->alpha.target], ops[blend->color.op],         ops[blend->alpha.op]};
}

pc_gl_state pc_gl_translate_state(const pc_pipeline_desc *desc) {
    return (pc_gl_state){
        .culls = desc->cull != PC_CULL_NONE,
        .tests_depth = desc->depth_compare != PC_COMPARE_ALWAYS || desc->depth_write, // GL writes only if it tests.
        .biases = desc->depth_bias != 0 || desc->depth_slope_bias != 0,
        .tests_stencil = desc->stencil.enabled,
        .blends = desc->blend.enabled,
        .writes_depth = desc->depth_write,
        .kept_channels = desc->kept_channels,
        .stencil_write_mask = desc->stencil.enabled ? desc->stencil.write_mask : UINT8_MAX,
        .cull_face = desc->cull == PC_CULL_FRONT ? GL_FRONT : GL_BACK,
        .front_face = desc->front_clockwise ? GL_CW : GL_CCW,
        .depth_compare = pc_gl_comparison(desc->depth_compare),
        .depth_bias = desc->depth_bias,
        .depth_slope_bias = desc->depth_slope_bias,
        .stencil = {translate_stencil_face(desc->stencil.front), translate_stencil_face(desc->stencil.back),
                    desc->stencil.read_mask, 0},
        .blend = translate_blend(&desc->blend),
    };
}

// The rest of `now` is zero, which is either what a new context has or no valid value, and so is set on first use.
void pc_gl_reset_state(pc_gl *gl) {
    gl->Disable(GL_DITHER);
    gl->PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl->PixelStorei(GL_UNPACK_ALIGNMENT, 1);
    if (!gl->host->es) { // ES has these always.
        gl->Enable(PC_GL_PROGRAM_POINT_SIZE);
        gl->Enable(PC_GL_TEXTURE_CUBE_MAP_SEAMLESS);
    }
    gl->now.state = (pc_gl_state){.writes_depth = true, .stencil_write_mask = UINT8_MAX};
}

// Returns `wanted`.
static bool set_enabled(pc_gl *gl, GLenum feature, bool *now, bool wanted) {
    if (*now != wanted) (wanted ? gl->Enable : gl->Disable)(feature);
    return *now = wanted;
}

void pc_gl_set_write_masks(pc_gl *gl, uint8_t kept_channels, bool writes_depth, uint8_t stencil_write_mask) {
    pc_gl_state *now = &gl->now.state;
    if (now->kept_channels != kept_channels)
        gl->ColorMask(!(kept_channels & PC_RED), !(kept_channels & PC_GREEN), !(kept_channels & PC_BLUE),
                      !(kept_channels & PC_ALPHA));
    if (now->writes_depth != writes_depth) gl->DepthMask(writes_depth);
    if (now->stencil_write_mask != stencil_write_mask) gl->StencilMask(stencil_write_mask);
    now->kept_channels = kept_channels;
    now->writes_depth = writes_depth;
    now->stencil_write_mask = stencil_write_mask;
}

static void set_stencil(pc_gl *gl, pc_gl_stencil wanted, uint8_t reference) {
    wanted.reference = reference;
    if (SAME(gl->now.state.stencil, wanted)) return;
    gl->StencilFuncSeparate(GL_FRONT, wanted.front.compare, reference, wanted.read_mask);
    gl->StencilFuncSeparate(GL_BACK, wanted.back.compare, reference, wanted.read_mask);
    gl->StencilOpSeparate(GL_FRONT, wanted.front.fail, wanted.front.depth_fail, wanted.front.pass);
    gl->StencilOpSeparate(GL_BACK, wanted.back.fail, wanted.back.depth_fail, wanted.back.pass);
    gl->now.state.stencil = wanted;
}

static void set_blend(pc_gl *gl, const pc_gl_blend *wanted) {
    if (SAME(gl->now.state.blend, *wanted)) return;
    gl->BlendFuncSeparate(wanted->source, wanted->target, wanted->alpha_source, wanted->alpha_target);
    gl->BlendEquationSeparate(wanted->op, wanted->alpha_op);
    gl->now.state.blend = *wanted;
}

static void set_bias(pc_gl *gl, float bias, float slope_bias) {
    pc_gl_state *now = &gl->now.state;
    if (now->depth_bias != bias || now->depth_slope_bias != slope_bias) gl->PolygonOffset(slope_bias, bias);
    now->depth_bias = bias;
    now->depth_slope_bias = slope_bias;
}

static void set_choice(void (*set)(GLenum), GLenum *now, GLenum wanted) {
    if (*now != wanted) set(wanted);
    *now = wanted;
}

void pc_gl_set_state(pc_gl *gl, const pc_gl_state *state, uint8_t stencil_reference) {
    pc_gl_state *now = &gl->now.state;
    set_choice(gl->FrontFace, &now->front_face, state->front_face);
    if (set_enabled(gl, GL_CULL_FACE, &now->culls, state->culls))
        set_choice(gl->CullFace, &now->cull_face, state->cull_face);
    if (set_enabled(gl, GL_DEPTH_TEST, &now->tests_depth, state->tests_depth))
        set_choice(gl->DepthFunc, &now->depth_compare, state->depth_compare);
    if (set_enabled(gl, GL_POLYGON_OFFSET_FILL, &now->biases, state->biases))
        set_bias(gl, state->depth_bias, state->depth_slope_bias);
    if (set_enabled(gl, GL_STENCIL_TEST, &now->tests_stencil, state->tests_stencil))
        set_stencil(gl, state->stencil, stencil_reference);
    if (set_enabled(gl, GL_BLEND, &now->blends, state->blends)) set_blend(gl, &state->blend);
    pc_gl_set_write_masks(gl, state->kept_channels, state->writes_depth, state->stencil_write_mask);
}

void pc_gl_set_viewport(pc_gl *gl, pc_rect viewport) {
    if (!SAME(gl->now.viewport, viewport)) gl->Viewport(viewport.x, viewport.y, viewport.width, viewport.height);
    gl->now.viewport = viewport;
}

void pc_gl_set_scissor(pc_gl *gl, const pc_rect *scissor) {
    set_enabled(gl, GL_SCISSOR_TEST, &gl->now.scissors, scissor != NULL);
    if (!scissor || SAME(gl->now.scissor, *scissor)) return;
    gl->Scissor(scissor->x, scissor->y, scissor->width, scissor->height);
    gl->now.scissor = *scissor;
}
