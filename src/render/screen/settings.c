#include "render/settings.h"

static const char *const shadow_choices[] = {"auto", "never", "always", NULL};

#define PC_FIELD_OWNER pc_occlusion
static const pc_field occlusion_rows[] = {
    PC_FLAG_ROW(enabled, "On or off."),
    PC_ROW(radius, NUMBER, 0, PC_FAR, "m",
           "How far away a thing can be and still hide light. 0 suits it to the scene."),
    PC_ROW(strength, NUMBER, 0, 1, "", "How much of the hidden light is taken away."),
    PC_CHOICE_ROW(
        environment_shadows, shadow_choices,
        "When a still has shadows in the environment's light. Auto is for a scene that is seen from outside."),
};
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_screen_reflections
static const pc_field reflection_rows[] = {
    PC_FLAG_ROW(enabled, "On or off."),
    PC_FLAG_ROW(when_wet, "Whether puddles and wet surfaces have them even when they are off."),
    PC_ROW(max_roughness, NUMBER, 0.01, 1, "", "Rougher surfaces reflect only the environment."),
    PC_ROW(thickness, NUMBER, 0, PC_FAR, "m", "How deep things are taken to be. 0 suits it to their distance."),
    PC_ROW(steps, WHOLE, 8, 512, "", "Along each ray. More find smaller things."),
};
#undef PC_FIELD_OWNER

const pc_field_table pc_occlusion_fields = PC_TABLE("occlusion", occlusion_rows);
const pc_field_table pc_screen_reflection_fields = PC_TABLE("screen_reflections", reflection_rows);

void pc_screen_defaults(pc_view_desc *view) {
    view->occlusion = (pc_occlusion){.enabled = true, .strength = 1};
    view->reflections = (pc_screen_reflections){.when_wet = true, .max_roughness = 0.6f, .steps = 48};
}
