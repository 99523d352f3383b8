// A shadow look-up over 4x4 texels. It reads each row with one load, where four bilinear taps would each find their
// own addresses and weights.
#include "device/cpu/vector/sampler.h"

// clang-format off
typedef struct tent_axis {
    vfloat weights[PC_TENT_SIDE];
    vfloat rises[2]; // Of the depth, at the centre of weight of each pair of texels.
} tent_axis;
// clang-format on

// The first of the texels, with the place between the middle two as its fraction. A place too near the edge, or NaN,
// is moved inside.
PC_INLINE vfloat find_start(vfloat coordinate, uint32_t side) {
    return vf_clamp(coordinate * (float)side - 1.5f, vf(0), vf((float)(side - PC_TENT_SIDE)));
}

PC_INLINE tent_axis weigh_axis(vfloat start, vfloat radius, vfloat slope) {
    tent_axis axis;
    vfloat fraction = start - vi_to_float(vf_to_int(start));
    const vfloat least = vf(1e-6f);
    axis.weights[1] = radius - fraction;
    axis.weights[2] = vf_max(radius - 1 + fraction, least);
    axis.weights[0] = vf_max(axis.weights[1] - 1, least);
    axis.weights[3] = vf_max(axis.weights[2] - 1, vf(0));
    vfloat low = axis.weights[0] + axis.weights[1], high = axis.weights[2] + axis.weights[3];
    vfloat inverse = 1 / (low * high);
    axis.rises[0] = slope * (-fraction - axis.weights[0] * high * inverse);
    axis.rises[1] = slope * (1 - fraction + axis.weights[3] * low * inverse);
    return axis;
}

PC_INLINE vfloat total_weight(const tent_axis *axis) {
    return (axis->weights[0] + axis->weights[1]) + (axis->weights[2] + axis->weights[3]);
}

PC_INLINE vfloat weigh_row(pc_compare compare, const uint8_t *row, const vint *index, const tent_axis *x,
                           const vfloat references[2]) {
    vint depths[PC_TENT_SIDE];
    vfloat passed[PC_TENT_SIDE];
    vi_gather4(row, sizeof(float), index, depths);
    EACH_CHANNEL(passed[c] = vf_keep(x->weights[c], pc_compare_lanes(compare, references[c / 2], (vfloat)depths[c])));
    return (passed[0] + passed[1]) + (passed[2] + passed[3]);
}

PC_INLINE void sample_tent(pc_lookup *lookup, const pc_cpu_texture *texture, pc_compare compare) {
    const int32_t pitch = PC_PITCH((int32_t)texture->desc.width),
                  layer_size = pitch * ((int32_t)texture->desc.height + 2);
    const size_t row_size = (size_t)pitch * sizeof(float);
    const uint8_t *texels = pc_first_texel(PC_STORE_WORD, texture, (size_t)pitch);
    vfloat left[PC_PARTS], top[PC_PARTS];
    vint index[PC_PARTS];
    EACH(vfloat layer = vf_clamp(lookup->at[2][k] + 0.5f, vf(0), vf((float)texture->desc.layers - 1));
         left[k] = find_start(lookup->at[0][k], texture->desc.width);
         top[k] = find_start(lookup->at[1][k], texture->desc.height);
         index[k] = vf_to_int(layer) * layer_size + vf_to_int(top[k]) * pitch + vf_to_int(left[k]));
    __asm__("" : "+m"(index)); // Loading a lane's index from memory is cheaper than taking it out of a register.
    for (int k = 0; k < PC_PARTS; k++) {
        const tent_axis x = weigh_axis(left[k], lookup->along_y[0][k], lookup->along_x[0][k]);
        const tent_axis y = weigh_axis(top[k], lookup->along_y[0][k], lookup->along_x[1][k]);
        vfloat references[4], rows[PC_TENT_SIDE], reference = vf_saturate(lookup->reference[k]);
        EACH_CHANNEL(references[c] = reference + vf_min(x.rises[c % 2] + y.rises[c / 2], vf(0)));
        EACH_CHANNEL(rows[c] =
                         y.weights[c] * weigh_row(compare, texels + c * row_size, &index[k], &x, &references[c & 2]));
        lookup->texel[0][k] = ((rows[0] + rows[1]) + (rows[2] + rows[3])) / (total_weight(&x) * total_weight(&y));
    }
}

void pc_sample_tent(pc_lookup *lookup, const pc_cpu_sampler *sampler) {
    if (sampler->compare == PC_COMPARE_LESS_EQUAL)
        sample_tent(lookup, sampler->texture, PC_COMPARE_LESS_EQUAL);
    else
        sample_tent(lookup, sampler->texture, sampler->compare);
}
