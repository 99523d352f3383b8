// The one header that translated shaders include.
#pragma once

#include "device/cpu/vector/batch.h"
#include "device/cpu/vector/functions.h"

// The translator declares everything that a stage might need, and labels every block.
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wtautological-compare"
#ifndef __clang__ // It cannot see that a block is skipped only when no lane will read its values.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif

PC_INLINE vint pc_constant(const uint32_t *constants, const pc_cpu_variant *variant, uint32_t id) {
    return vi((int32_t)(variant->fixed >> id & 1 ? variant->values[id] : constants[id]));
}

// Varyings are loaded four at a time, and the compiler shares the loads between the four.
PC_INLINE vfloat pc_corner_varyings(const pc_batch *batch, int corner, int slot, int k) {
    return (vfloat)FROM_QUADS(q_load(batch->sources[k * PC_VECTOR_QUADS + q].corners[corner] + slot / 4 * 4));
}

PC_INLINE vfloat pc_flat(const pc_batch *batch, int slot, int k) {
    return vf_spread(pc_corner_varyings(batch, 2, slot, k), slot % 4);
}

// Working from differences keeps a varying exact where it is the same at all three corners.
PC_INLINE vfloat pc_interpolate(const pc_batch *batch, int slot, int k) {
    vfloat first = pc_corner_varyings(batch, 0, slot, k);
    vfloat to_second = pc_corner_varyings(batch, 1, slot, k) - first,
           to_third = pc_corner_varyings(batch, 2, slot, k) - first;
    return vf_spread(first, slot % 4)
           + (vf_spread(to_second, slot % 4) * batch->weights[0][k]
              + vf_spread(to_third, slot % 4) * batch->weights[1][k]);
}

static inline vint pc_load_indexed(vint array[][PC_PARTS], vint index, int k) {
    vint value = {0};
    for (int lane = 0; lane < PC_WIDTH; lane++) value[lane] = array[index[lane]][k][lane];
    return value;
}

static inline void pc_store_indexed(vint array[][PC_PARTS], vint index, int k, vint value, vint active) {
    for (int lane = 0; lane < PC_WIDTH; lane++)
        if (active[lane]) array[index[lane]][k][lane] = value[lane];
}

PC_INLINE vint pc_texture_size(const pc_cpu_sampler *sampler, vint level, int axis) {
    if (!sampler->texture) return vi(1);
    const pc_device_texture_desc *desc = &sampler->texture->desc;
    return axis == 2 ? vi((int32_t)desc->layers) : vi_level_side(axis ? desc->height : desc->width, level & 31);
}
