// The maps of where rain arrives. They are cascades, as if a sun shone along the rain's slant.
#include "render/shadows/plan.h"

bool pc_wants_shelter(const pc_shot *shot) {
    return shot->draws.count && (pc_shot_is_wet(shot) || shot->scene->weather.rain > 0);
}

void pc_add_shelter(const pc_shot *shot) {
    enum { MOST_SIDE = 1024 };
    // Drops of different sizes slant differently, so no edge is sharper than this; but a small model keeps its shape.
    const float finest_texel = 0.06f, least_texels_across = 64;
    const pc_bounds scene = shot->shadows->scene_bounds;
    pc_cascade_request request = {
        .owner = UINT64_MAX, // No light has this serial.
        .sides = PC_SHADOW_FACES_BOTH,
        .side = pc_min_u32(shot->shadows->cascade_size, MOST_SIDE),
        .most_count = PC_MOST_SHELTER_MAPS,
        .least_texel =
            pc_min(finest_texel, pc_vec3_length(pc_vec3_subtract(scene.max, scene.min)) / least_texels_across),
        .is_shelter = true,
    };
    pc_axes_along(shot->scene->climate.slant, request.axes);
    pc_shadow_struct *out = &shot->shadows->block.shelter;
    for (int i = 0; i < 3; i++) out->axes[i] = (pc_vec4){request.axes[i].x, request.axes[i].y, request.axes[i].z, 0};
    pc_fit_cascades(shot, &request, out);
}
