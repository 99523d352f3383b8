#include "scene/light.h"

#include "base/scalar.h"
#include "scene/material.h"

#include <float.h>

#define PC_FIELD_OWNER pc_light_shadow
static const char *const face_names[] = {"front", "back", "both", NULL};
static const pc_field shadow_rows[] = {
    PC_FLAG_ROW(enabled, "Whether it casts any."),
    PC_ROW(bias, NUMBER, 0, 64, "texels", "How far towards the light a surface is taken to be."),
    PC_ROW(normal_offset, NUMBER, 0, 64, "texels", "How far along its normal a surface is taken to be."),
    PC_ROW(softness, NUMBER, 0, PC_SOFTEST_SHADOW, "texels", "How far edges are blurred. Above 1, it costs more."),
    PC_CHOICE_ROW(faces, face_names, "The sides of triangles that cast, as the light sees them."),
};
const pc_field_table pc_light_shadow_fields = PC_TABLE("light_shadow", shadow_rows);

bool pc_check_light(const pc_light_desc *light, pc_error *err) {
    if (!pc_check_stamp(light->stamp, "light", err) || !pc_check_range(light->kind, 0, PC_LIGHT_SPOT, "light kind", err)
        || !pc_check_rgb(light->color, FLT_MAX, "light color", err)
        || !pc_check_range(light->intensity, 0, FLT_MAX, "light intensity", err)
        || !pc_check_range(light->range, 0, INFINITY, "light range", err)
        || !pc_fields_check(&pc_light_shadow_fields, &light->shadow, "light shadow", err))
        return false;
    return light->kind != PC_LIGHT_SPOT
           || (pc_check_range(light->inner_angle, 0, PC_PI / 2, "light inner_angle", err)
               && pc_check_range(light->outer_angle, light->inner_angle, PC_PI / 2, "light outer_angle", err));
}
