#include "render/settings.h"
#include "render/shadows/plan.h"

#define PC_FIELD_OWNER pc_shadow_settings
static const pc_field rows[] = {
    PC_FLAG_ROW(enabled, "Whether lights cast shadows."),
    PC_ROW(distance, NUMBER, 0, PC_FAR, "m",
           "How far along the view directional lights cast. 0 is 100 m, or more from far outside the scene."),
    PC_ROW(cascades, WHOLE, 1, PC_MAX_CASCADES, "", "The most maps that a directional light spreads over that."),
    PC_ROW(cascade_ratio, NUMBER, 1.5, 16, "", "How many times as far each reaches as the one before."),
    PC_ROW(cascade_size, WHOLE, 64, 4096, "texels", "The side of each."),
    PC_ROW(face_size, WHOLE, 64, 2048, "texels", "The side of a face of a point light's cube. A spot has twice this."),
    PC_ROW(max_lights, WHOLE, 0, PC_MAX_LAMPS, "", "The most point and spot lights that cast at once."),
};
const pc_field_table pc_shadow_fields = PC_TABLE("shadows", rows);

void pc_shadow_defaults(pc_view_desc *view) {
    view->shadows = (pc_shadow_settings){
        .enabled = true, .cascades = 4, .cascade_ratio = 3, .cascade_size = 1024, .face_size = 512, .max_lights = 8};
}
