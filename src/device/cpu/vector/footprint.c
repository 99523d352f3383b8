// From texture coordinates to texel indices and weights, by the rules of OpenGL ES 3.0, section 3.8.
#include "device/cpu/vector/sampler.h"

// clang-format off
typedef struct vvec3 { vfloat x, y, z; } vvec3;
typedef struct cube_face { vint is_x, is_y, sign_bit; } cube_face;
typedef struct place { vfloat u, v; vint layer; } place;
typedef struct level_shape { vint width, height, corner; } level_shape;
// clang-format on

PC_INLINE vvec3 load3(const vfloat v[3][PC_PARTS], int k) { return (vvec3){v[0][k], v[1][k], v[2][k]}; }

PC_INLINE vfloat major_component(cube_face face, vvec3 d) {
    return vf_select(face.is_x, d.x, vf_select(face.is_y, d.y, d.z));
}

PC_INLINE cube_face face_towards(vvec3 d) {
    vfloat x = vf_abs(d.x), y = vf_abs(d.y), z = vf_abs(d.z);
    cube_face face = {.is_x = (x > y) & (x > z)};
    face.is_y = (y > z) & ~face.is_x;
    face.sign_bit = vf_sign_bit(major_component(face, d));
    return face;
}

// A vector as seen from a face: across it, down it, and out through it (table 3.21).
PC_INLINE vvec3 on_face(cube_face face, vvec3 d) {
    return (vvec3){vf_flip(vf_select(face.is_x, -d.z, d.x), face.sign_bit & ~face.is_y),
                   vf_select(face.is_y, vf_flip(d.z, face.sign_bit), -d.y),
                   vf_flip(major_component(face, d), face.sign_bit)};
}

PC_INLINE place find_place(const pc_cpu_texture *texture, pc_texture_kind kind, vvec3 at) {
    if (kind == PC_TEXTURE_2D) return (place){at.x, at.y, vi(0)};
    if (kind == PC_TEXTURE_ARRAY)
        return (place){at.x, at.y, vf_to_int(vf_clamp(at.z + 0.5f, vf(0), vf((float)texture->desc.layers - 1)))};
    cube_face face = face_towards(at);
    vvec3 seen = on_face(face, at);
    vfloat scale = 0.5f / seen.z;
    vint layer = (face.is_y & 2) + (~(face.is_x | face.is_y) & 4) + vi_shift_down(face.sign_bit, 31);
    return (place){seen.x * scale + 0.5f, seen.y * scale + 0.5f, layer};
}

PC_INLINE vfloat squared_length(vfloat x, vfloat y) { return x * x + y * y; }

// How far a change of direction moves the point on the face, by the quotient rule.
PC_INLINE vfloat span_on_face(vvec3 seen, vvec3 change, vfloat inverse, float side) {
    vfloat scale = inverse * (side / 2), growth = change.z * inverse;
    return squared_length((change.x - seen.x * growth) * scale, (change.y - seen.y * growth) * scale);
}

PC_INLINE pc_spans spans_of(const pc_cpu_texture *texture, pc_texture_kind kind, vvec3 at, vvec3 along_x,
                            vvec3 along_y) {
    float width = (float)texture->desc.width, height = (float)texture->desc.height;
    if (kind != PC_TEXTURE_CUBE)
        return (pc_spans){squared_length(along_x.x * width, along_x.y * height),
                          squared_length(along_y.x * width, along_y.y * height)};
    cube_face face = face_towards(at);
    vvec3 seen = on_face(face, at);
    vfloat inverse = 1 / seen.z;
    return (pc_spans){span_on_face(seen, on_face(face, along_x), inverse, width),
                      span_on_face(seen, on_face(face, along_y), inverse, width)};
}

pc_spans pc_measure_spans(const pc_lookup *lookup, const pc_cpu_texture *texture, int k) {
    return spans_of(texture, texture->desc.kind, load3(lookup->at, k), load3(lookup->along_x, k),
                    load3(lookup->along_y, k));
}

// The change from a quad's first lane to another. One level for the whole quad keeps its texels together.
PC_INLINE vvec3 change_to_lane(vvec3 v, int lane) {
    return (vvec3){vf_spread(v.x, lane) - vf_spread(v.x, 0), vf_spread(v.y, lane) - vf_spread(v.y, 0),
                   vf_spread(v.z, lane) - vf_spread(v.z, 0)};
}

PC_INLINE vfloat level_of_detail(const pc_lookup *lookup, const pc_cpu_texture *texture, pc_texture_kind kind,
                                 pc_level_mode mode, int k) {
    if (mode == PC_LEVEL_GIVEN) return lookup->level[k];
    vvec3 at = load3(lookup->at, k);
    pc_spans spans = mode == PC_LEVEL_FROM_GRADIENTS
                         ? pc_measure_spans(lookup, texture, k)
                         : spans_of(texture, kind, at, change_to_lane(at, 1), change_to_lane(at, 2));
    vfloat level = pc_level_of_span(vf_max(spans.x, spans.y));
    return mode == PC_LEVEL_BIASED ? level + lookup->level[k] : level;
}

// Into 0..1, whatever the coordinate was: NaN and infinity must not lead outside the texture.
PC_INLINE vfloat wrap(vfloat u, pc_wrap mode) {
    if (mode == PC_WRAP_REPEAT) return vf_max(u - vf_floor(u), vf(0));
    if (mode == PC_WRAP_MIRROR) u = vf_abs(u - 2 * vf_round(u * 0.5f));
    return vf_saturate(u);
}

// What stays the same for both levels of a look-up.
typedef struct query {
    const pc_cpu_texture *texture;
    pc_texture_kind kind;
    pc_wrap wrap_u, wrap_v;
    bool reaches_border_u, reaches_border_v, any_nearest, shifted;
    int32_t offset_x, offset_y;
} query;

// The left texel of a pair, counted from the border, with the weight of the right one in the low bits.
PC_INLINE vint fixed_point_texel(const query *q, vfloat u, vint side, bool reaches_border, vint nearest) {
    vfloat size = vi_to_float(side << PC_WEIGHT_BITS), x = u * size;
    vfloat centred = x + (PC_WEIGHT_ONE / 2.0f + 0.5f); // Plus one for the border, less a half for the texel's centre.
    vint linear = vf_to_int(reaches_border ? centred : vf_clamp(centred, vf(PC_WEIGHT_ONE), size));
    if (!q->any_nearest) return linear;
    return vi_select(nearest, vf_to_int(vf_min(x + PC_WEIGHT_ONE, size)) & -PC_WEIGHT_ONE, linear);
}

PC_INLINE vint paired_weight(vint fixed_point) {
    vint weight = fixed_point & (PC_WEIGHT_ONE - 1);
    return weight | weight << 16;
}

PC_INLINE void find_taps(const query *q, place p, level_shape level, vint nearest, pc_taps *taps, int k) {
    if (q->shifted) {
        p.u = wrap(p.u + (float)q->offset_x / vi_to_float(level.width), q->wrap_u);
        p.v = wrap(p.v + (float)q->offset_y / vi_to_float(level.height), q->wrap_v);
    }
    vint x = fixed_point_texel(q, p.u, level.width, q->reaches_border_u, nearest);
    vint y = fixed_point_texel(q, p.v, level.height, q->reaches_border_v, nearest);
    vint pitch = PC_PITCH(level.width), row = y >> PC_WEIGHT_BITS;
    if (q->kind != PC_TEXTURE_2D) row += p.layer * (level.height + 2);
    taps->top[k] = level.corner + row * pitch + (x >> PC_WEIGHT_BITS);
    taps->bottom[k] = taps->top[k] + pitch;
    taps->rightward[k] = paired_weight(x);
    taps->downward[k] = paired_weight(y);
}

PC_INLINE level_shape shape_of(const pc_cpu_texture *texture, vint level) {
    return (level_shape){vi_level_side(texture->desc.width, level), vi_level_side(texture->desc.height, level),
                         vi_look_up16(texture->level_corners, level)};
}

// The finer level, with the weight of the next in the low bits.
PC_INLINE vint fixed_point_level(const pc_cpu_sampler *sampler, vfloat level) {
    vint fixed = vf_to_int(vf_clamp(level, vf(0), vf((float)sampler->texture->desc.levels - 1)) * PC_WEIGHT_ONE + 0.5f);
    return sampler->sampling.mip == PC_MIP_LINEAR ? fixed : (fixed + PC_WEIGHT_ONE / 2 - 1) & -PC_WEIGHT_ONE;
}

PC_INLINE query start_query(const pc_cpu_texture *texture, pc_texture_kind kind, pc_wrap wrap_u, pc_wrap wrap_v) {
    bool cube = kind == PC_TEXTURE_CUBE;
    return (query){.texture = texture,
                   .kind = kind,
                   .wrap_u = cube ? PC_WRAP_CLAMP : wrap_u,
                   .wrap_v = cube ? PC_WRAP_CLAMP : wrap_v,
                   .reaches_border_u = cube || wrap_u == PC_WRAP_REPEAT,
                   .reaches_border_v = cube || wrap_v == PC_WRAP_REPEAT};
}

PC_INLINE void find_footprint(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, const query q) {
    const pc_cpu_texture *texture = sampler->texture;
    const pc_sampling *sampling = &sampler->sampling;
    pc_footprint *found = &lookup->footprint;
    place p[PC_PARTS];
    vfloat level[PC_PARTS] = {0};
    vint nearest[PC_PARTS] = {0}, fixed[PC_PARTS];
    EACH(p[k] = find_place(texture, q.kind, load3(lookup->at, k)));
    if (!q.shifted) EACH(p[k].u = wrap(p[k].u, q.wrap_u); p[k].v = wrap(p[k].v, q.wrap_v));
    if (sampling->mip != PC_MIP_NONE || (q.any_nearest && sampling->magnify != sampling->minify))
        EACH(level[k] = level_of_detail(lookup, texture, q.kind, mode, k));
    if (q.any_nearest)
        EACH(nearest[k] = vi_select(level[k] > 0, vi(sampling->minify), vi(sampling->magnify)) == PC_FILTER_NEAREST);

    found->has_coarser = false;
    if (sampling->mip == PC_MIP_NONE) {
        level_shape top = {vi((int32_t)texture->desc.width), vi((int32_t)texture->desc.height),
                           vi(texture->level_corners[0])};
        EACH(find_taps(&q, p[k], top, nearest[k], &found->finer, k));
        return;
    }
    vint between[PC_PARTS];
    EACH(fixed[k] = fixed_point_level(sampler, level[k]); found->coarser_weight[k] = paired_weight(fixed[k]);
         between[k] = found->coarser_weight[k] != 0);
    EACH(find_taps(&q, p[k], shape_of(texture, fixed[k] >> PC_WEIGHT_BITS), nearest[k], &found->finer, k));
    found->has_coarser = pc_any(between);
    if (found->has_coarser) // Lanes that are on a level exactly stay there, so none goes past the last.
        EACH(find_taps(&q, p[k], shape_of(texture, (fixed[k] >> PC_WEIGHT_BITS) - between[k]), nearest[k],
                       &found->coarser, k));
}

// Nearly every look-up is of one of three kinds, and each gets a copy of the code with its choices folded away.
void pc_find_footprint(pc_lookup *lookup, const pc_cpu_sampler *sampler, pc_level_mode mode, int32_t offset_x,
                       int32_t offset_y) {
    const pc_cpu_texture *texture = sampler->texture;
    const pc_sampling *sampling = &sampler->sampling;
    pc_texture_kind kind = texture->desc.kind;
    bool any_nearest = sampling->magnify == PC_FILTER_NEAREST || sampling->minify == PC_FILTER_NEAREST;
    bool shifted = offset_x || offset_y, usual = !any_nearest && !shifted && sampling->wrap_u == sampling->wrap_v;
    if (usual && kind == PC_TEXTURE_2D && sampling->wrap_u == PC_WRAP_REPEAT) {
        find_footprint(lookup, sampler, mode, start_query(texture, PC_TEXTURE_2D, PC_WRAP_REPEAT, PC_WRAP_REPEAT));
    } else if (usual && kind == PC_TEXTURE_2D && sampling->wrap_u == PC_WRAP_CLAMP) {
        find_footprint(lookup, sampler, mode, start_query(texture, PC_TEXTURE_2D, PC_WRAP_CLAMP, PC_WRAP_CLAMP));
    } else if (usual && kind == PC_TEXTURE_CUBE) {
        find_footprint(lookup, sampler, mode, start_query(texture, PC_TEXTURE_CUBE, PC_WRAP_CLAMP, PC_WRAP_CLAMP));
    } else {
        query q = start_query(texture, kind, sampling->wrap_u, sampling->wrap_v);
        q.any_nearest = any_nearest, q.shifted = shifted, q.offset_x = offset_x, q.offset_y = offset_y;
        find_footprint(lookup, sampler, mode, q);
    }
}
