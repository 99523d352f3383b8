// The commonest way to give a draw a texture.
#pragma once

#include "frame/frames.h"

static inline pc_texture_binding pc_clamped_binding(pc_device_texture *texture, pc_filter filter, pc_mip_filter mip) {
    return (pc_texture_binding){.texture = texture, .sampling = pc_sampling_clamped(filter, mip)};
}
