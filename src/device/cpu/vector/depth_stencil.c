// The stencil and depth tests in their general form. The rasteriser has the commonest case built in.
#include "device/cpu/vector/tile.h"

static vint apply_stencil_op(pc_stencil_op op, vint stored, vint reference) {
    switch (op) {
    case PC_STENCIL_ZERO: return vi(0);
    case PC_STENCIL_REPLACE: return reference;
    case PC_STENCIL_INCREMENT: return vi_min(stored + 1, vi(UINT8_MAX));
    case PC_STENCIL_DECREMENT: return vi_max(stored - 1, vi(0));
    case PC_STENCIL_INVERT: return ~stored;
    case PC_STENCIL_INCREMENT_WRAP: return stored + 1;
    case PC_STENCIL_DECREMENT_WRAP: return stored - 1;
    default: return stored;
    }
}

// Returns those of `lanes` that pass the stencil test.
static vint test_face(const pc_cpu_draw *draw, const pc_stencil_face *face, vint lanes, vint depth_passes,
                      vint *stored) {
    if (!vi_any(lanes)) return lanes;
    const pc_stencil_state *state = &draw->state->stencil;
    vint reference = vi(draw->call->stencil_reference), old = *stored;
    vint passes =
        pc_compare_lanes(face->compare, vi_to_float(reference & state->read_mask), vi_to_float(old & state->read_mask));
    vint after_depth = vi_select(depth_passes, apply_stencil_op(face->pass, old, reference),
                                 apply_stencil_op(face->depth_fail, old, reference));
    vint updated = vi_select(passes, after_depth, apply_stencil_op(face->fail, old, reference));
    *stored = old ^ ((old ^ updated) & lanes & state->write_mask);
    return lanes & passes;
}

vint pc_test_pixels(const pc_cpu_draw *draw, vint covered, vint front, vfloat depth, vfloat *stored_depth,
                    vint *stored_stencil) {
    const pc_pipeline_desc *state = draw->state;
    vint depth_passes = draw->tests_depth ? pc_compare_lanes(state->depth_compare, depth, *stored_depth) : vi(-1);
    if (draw->tests_stencil)
        covered = test_face(draw, &state->stencil.front, covered & front, depth_passes, stored_stencil)
                  | test_face(draw, &state->stencil.back, covered & ~front, depth_passes, stored_stencil);
    covered &= depth_passes;
    if (draw->tests_depth && state->depth_write) *stored_depth = vf_select(covered, depth, *stored_depth);
    return covered;
}
