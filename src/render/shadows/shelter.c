// The maps of where rain arrives. They are cascades, as if a sun shone along the rain's slant.
#include "render/shadows/plan.h"

bool pc_wants_shelter(const pc_shot *shot) {
    // A roof keeps drops out of a view that shows nothing else.
    if (shot->scene->weather.rain > 0) return !pc_bounds_is_empty(pc_bvh_bounds(&shot->scene->bvh));
    return shot->draws.count && pc_shot_is_wet(shot);
}

void pc_add_shelter(const pc_shot *shot) {
    enum { MAX_SIDE = 1024 };
    const float beads_a_texel = 6; // Drops of different sizes slant differently, so no edge is sharp.
    pc_cascade_request request = {
        .owner = UINT64_MAX, // No light has this serial.
        .sides = PC_SHADOW_FACES_BOTH,
        .side = pc_min_u32(shot->shadows->cascade_size, MAX_SIDE),
        .most_count = PC_MAX_SHELTER_MAPS,
        .least_texel = beads_a_texel / shot->block.wet.beads_a_metre,
        .is_shelter = true,
    };
    pc_axes_along(shot->scene->climate.slant, request.axes);
    pc_shadow_struct *out = &shot->shadows->block.shelter;
    for (int i = 0; i < 3; i++) out->axes[i] = pc_vec4_of_vec3(request.axes[i], 0);
    pc_fit_cascades(shot, &request, out);
}
