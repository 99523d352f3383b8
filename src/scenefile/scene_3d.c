// The sections of a 3D scene, and the fields at the top of its file.
#include "scenefile/script.h"
#include "weather/fields.h"

typedef struct scene_desc {
    pc_weather weather;
    float wetness, drop_spacing;
} scene_desc;

#define PC_FIELD_OWNER scene_desc
static const pc_field scene_rows[] = {
    PC_TABLE_ROW(weather, pc_weather_fields, "Rain and wind."),
    PC_ROW(drop_spacing, NUMBER, 0, PC_FAR, "m",
           "From one bead to the next on a wet surface. 0 suits it to the scene."),
    PC_ROW(wetness, NUMBER, 0, 1, "",
           "What all that is not sheltered holds at the start. Auto is where the weather would keep it.",
           .automatic = true, .fixed = true),
};
static const pc_field_table scene_fields = PC_TABLE("world", scene_rows);
#undef PC_FIELD_OWNER

static void scene_defaults(void *desc) {
    *(scene_desc *)desc = (scene_desc){pc_weather_defaults(), .wetness = PC_AUTO};
}

static bool push_scene(pc_script *script, pc_object *object, pc_error *err) {
    const scene_desc *desc = object->desc;
    return pc_scene_set_weather(script->engine, script->info.scene, &desc->weather, err)
           && pc_scene_set_drop_spacing(script->engine, script->info.scene, desc->drop_spacing, err);
}

// A model has brought its own scene.
static bool create_scene(pc_script *script, pc_object *object, pc_error *err) {
    const float wetness = ((const scene_desc *)object->desc)->wetness;
    return (script->info.kind == PC_SCENE_FILE_MODEL || pc_scene_create(script->engine, &script->info.scene, err))
           && push_scene(script, object, err)
           && (wetness == PC_AUTO || pc_scene_set_wetness(script->engine, script->info.scene, wetness, err));
}

static const pc_section scene_section = {
    "scene",
    "",
    PC_LAYOUT_TOP,
    &scene_fields,
    sizeof(scene_desc),
    .defaults = scene_defaults,
    .create = create_scene,
    .push = push_scene,
    .has_history = true,
};

static const pc_section *const sections[] = {
    &pc_texture_section, &pc_font_section,  &pc_environment_section, &pc_shader_section, &pc_material_section,
    &pc_shape_section,   &pc_model_section, &scene_section,          &pc_node_section,   &pc_plants_section,
    &pc_view_section,    &pc_inset_section, &pc_overlay_section,     &pc_slider_section, NULL,
};
const pc_format_kind pc_3d_format = {"3d", sections};
