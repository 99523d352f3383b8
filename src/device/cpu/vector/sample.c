// texture() and its relatives.
#include "device/cpu/vector/functions.h"
#include "device/cpu/vector/sampler.h"

PC_INLINE vint differs(const vfloat a[PC_PARTS], const vfloat b[PC_PARTS]) {
    return ((vint)a[0] ^ (vint)b[0]) | ((vint)a[1] ^ (vint)b[1]);
}

PC_INLINE bool footprint_serves(const pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode) {
    const pc_footprint *last = &lookup->footprint;
    if (last->addressing != sampler->addressing || last->mode != mode) return false;
    vint difference = differs(last->at[0], lookup->at[0]) | differs(last->at[1], lookup->at[1]);
    if (sampler->texture->desc.kind != PC_TEXTURE_2D) difference |= differs(last->at[2], lookup->at[2]);
    if (mode != PC_LEVEL_FROM_QUAD) difference |= differs(last->level, lookup->level);
    return !vi_any(difference != 0);
}

// A quad's texels seldom span more than the cache lines of its first and its last.
PC_INLINE void prefetch_level(const pc_cpu_texture *texture, const pc_taps *taps) {
    size_t size = pc_storage_size(texture->storage);
    EACH(EACH_QUAD(__builtin_prefetch(texture->texels + taps->top[k][4 * q] * size);
                   __builtin_prefetch(texture->texels + taps->bottom[k][4 * q] * size);
                   __builtin_prefetch(texture->texels + taps->top[k][4 * q + 3] * size);
                   __builtin_prefetch(texture->texels + taps->bottom[k][4 * q + 3] * size)));
}

// A material's maps are too large for the caches. Asking for them all now makes their misses overlap.
PC_INLINE void prefetch_alike(const pc_cpu_sampler *sampler, const pc_footprint *footprint) {
    for (; sampler; sampler = sampler->next_alike) {
        prefetch_level(sampler->texture, &footprint->finer);
        if (footprint->has_coarser) prefetch_level(sampler->texture, &footprint->coarser);
    }
}

PC_INLINE void sample_once(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x,
                           int32_t offset_y, uint32_t channels) {
    bool shareable = sampler->has_alike && !offset_x && !offset_y && mode != PC_LEVEL_FROM_GRADIENTS;
    if (!shareable || !footprint_serves(lookup, sampler, mode)) {
        pc_find_footprint(lookup, sampler, mode, offset_x, offset_y);
        pc_footprint *last = &lookup->footprint;
        if (sampler->next_alike && sampler->sampling.mip != PC_MIP_NONE) prefetch_alike(sampler, last);
        last->addressing = shareable ? sampler->addressing : 0;
        last->mode = mode;
        if (shareable)
            EACH(last->at[0][k] = lookup->at[0][k]; last->at[1][k] = lookup->at[1][k];
                 last->at[2][k] = lookup->at[2][k]; last->level[k] = lookup->level[k]);
    }
    pc_filter_texels(lookup, sampler, channels);
}

// A row of taps along the longer side of a pixel's footprint, as in EXT_texture_filter_anisotropic.
typedef struct tap_line {
    vfloat centre[3], direction[3], count;
} tap_line;

// Also leaves the level for each tap in the look-up.
static tap_line plan_taps(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int k) {
    for (int axis = 0; mode != PC_LEVEL_FROM_GRADIENTS && axis < 3; axis++) {
        lookup->along_x[axis][k] = vf_ddx(lookup->at[axis][k]);
        lookup->along_y[axis][k] = vf_ddy(lookup->at[axis][k]);
    }
    pc_spans spans = pc_measure_spans(lookup, sampler->texture, k);
    vfloat longer = vf_max(spans.x, spans.y),
           shorter = vf_max(vf_min(spans.x, spans.y), vf(1)); // No finer than a texel.
    const float tolerance = 0.01f; // So that rounding does not give a square footprint two taps.
    vfloat wanted = -vf_floor(tolerance - vf_sqrt(longer / shorter));
    tap_line line = {.count = vf_clamp(wanted, vf(1), vf((float)sampler->sampling.anisotropy))};
    for (int axis = 0; axis < 3; axis++) {
        line.centre[axis] = lookup->at[axis][k];
        line.direction[axis] = vf_select(spans.x > spans.y, lookup->along_x[axis][k], lookup->along_y[axis][k]);
    }
    if (sampler->texture->desc.kind != PC_TEXTURE_CUBE) line.direction[2] = vf(0);
    vfloat level = pc_level_of_span(longer / (line.count * line.count));
    lookup->level[k] = mode == PC_LEVEL_BIASED ? level + lookup->level[k] : level;
    return line;
}

PC_APART void sample_along_line(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x,
                                int32_t offset_y, uint32_t channels) {
    tap_line lines[PC_PARTS];
    vfloat sum[4][PC_PARTS] = {0};
    EACH(lines[k] = plan_taps(lookup, sampler, mode, k));
    for (int tap = 0;; tap++) {
        vint wants[PC_PARTS];
        EACH(wants[k] = (float)tap < lines[k].count);
        if (!pc_any(wants)) break;
        for (int axis = 0; axis < 3; axis++)
            EACH(lookup->at[axis][k] =
                     lines[k].centre[axis] + lines[k].direction[axis] * (((float)tap + 0.5f) / lines[k].count - 0.5f));
        sample_once(lookup, sampler, PC_LEVEL_GIVEN, offset_x, offset_y, channels);
        for (int c = 0; c < 4; c++) EACH(sum[c][k] += vf_keep(lookup->texel[c][k], wants[k]));
    }
    for (int c = 0; c < 4; c++) EACH(lookup->texel[c][k] = sum[c][k] / lines[k].count);
}

void pc_sample(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x, int32_t offset_y,
               uint32_t channels) {
    if (!sampler->texture)
        memset(lookup->texel, 0, sizeof lookup->texel);
    else if (sampler->is_tent && mode == PC_LEVEL_FROM_GRADIENTS)
        pc_sample_tent(lookup, sampler);
    else if (sampler->sampling.anisotropy > 1 && sampler->sampling.minify == PC_FILTER_LINEAR && mode != PC_LEVEL_GIVEN)
        sample_along_line(lookup, sampler, mode, offset_x, offset_y, channels);
    else
        sample_once(lookup, sampler, mode, offset_x, offset_y, channels);
}
