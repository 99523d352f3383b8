// The sections of a side-view scene.
#include "scenefile/script.h"
#include "side/fields.h"

// ---- The view. It comes first, because the world's camera needs its shape.

static void view_defaults(void *desc) { *(pc_side_view_desc *)desc = pc_side_view_defaults(); }

static bool create_view(pc_script *script, pc_object *object, pc_error *err) {
    (void)err;
    pc_side_view_desc *view = script->info.side_view = object->desc;
    pc_script_size_view(script, &view->width, &view->height);
    return true;
}

static const pc_section view_section = {
    "view",
    "How the picture is drawn.",
    PC_LAYOUT_SINGLE,
    &pc_side_view_fields,
    sizeof(pc_side_view_desc),
    .defaults = view_defaults,
    .create = create_view,
    .push = pc_push_nothing,
};

// ---- The world

static void world_defaults(void *desc) { *(pc_side_desc *)desc = pc_side_defaults(); }

static bool create_world(pc_script *script, pc_object *object, pc_error *err) {
    pc_side_desc *desc = object->desc;
    desc->camera.aspect = (float)script->info.side_view->width / (float)script->info.side_view->height;
    return pc_side_create(script->engine, desc, &script->info.side, err);
}

static bool pull_world(pc_script *script, pc_object *object, pc_error *err) {
    return pc_side_get(script->engine, script->info.side, object->desc, err);
}

static bool push_world(pc_script *script, pc_object *object, pc_error *err) {
    return pc_side_set(script->engine, script->info.side, object->desc, err);
}

static const pc_section world_section = {
    "world",
    "",
    PC_LAYOUT_TOP,
    &pc_side_fields,
    sizeof(pc_side_desc),
    .defaults = world_defaults,
    .create = create_world,
    .pull = pull_world,
    .push = push_world,
};

// ---- Elements. They go when their world does.

static void element_defaults(void *desc) { *(pc_element_desc *)desc = pc_element_defaults(); }

static bool create_element(pc_script *script, pc_object *object, pc_error *err) {
    pc_element_desc *desc = object->desc;
    if (object->parent != PC_NO_OBJECT) desc->parent = script->objects.items[object->parent].made.element;
    script->info.item_count++;
    script->info.light_count += desc->light.kind != PC_LAMP_NONE;
    return pc_element_create(script->engine, script->info.side, desc, &object->made.element, err);
}

static bool pull_element(pc_script *script, pc_object *object, pc_error *err) {
    return pc_element_get(script->engine, object->made.element, object->desc, err);
}

static bool push_element(pc_script *script, pc_object *object, pc_error *err) {
    return pc_element_set(script->engine, object->made.element, object->desc, err);
}

static const pc_section element_section = {
    "elements",
    "What stands in the scene. At one depth, later ones cover earlier ones.",
    PC_LAYOUT_TREE,
    &pc_element_fields,
    sizeof(pc_element_desc),
    .defaults = element_defaults,
    .create = create_element,
    .pull = pull_element,
    .push = push_element,
};

// ---- The wetness of everything

typedef struct soaking {
    float wetness;
} soaking;

#define PC_FIELD_OWNER soaking
static const pc_field soaking_rows[] = {
    PC_ROW(wetness, NUMBER, 0, 1, "", "Sets the water that every wettable element holds; by itself, each has its own.",
           .automatic = true),
};
static const pc_field_table soaking_fields = PC_TABLE("wetness", soaking_rows);
#undef PC_FIELD_OWNER

static void soaking_defaults(void *desc) { *(soaking *)desc = (soaking){PC_AUTO}; }

static bool soak(pc_script *script, pc_object *object, pc_error *err) {
    float wetness = ((const soaking *)object->desc)->wetness;
    return wetness == PC_AUTO || pc_side_set_wetness(script->engine, script->info.side, wetness, err);
}

// Read back, it is the mean, so that a slider follows the weather.
static bool measure_wetness(pc_script *script, pc_object *object, pc_error *err) {
    double sum = 0;
    uint32_t count = 0;
    for (const pc_object *other = script->objects.items; other < object; other++) {
        const pc_element_desc *desc = other->desc;
        pc_element_state state;
        if (other->section != &element_section || !(desc->wetting.enabled || desc->water.enabled)) continue;
        if (!pc_element_get_state(script->engine, other->made.element, &state, err)) return false;
        sum += state.wetness;
        count++;
    }
    ((soaking *)object->desc)->wetness = count ? (float)(sum / count) : 0;
    return true;
}

static const pc_section soaking_section = {
    "soaking",       "",
    PC_LAYOUT_TOP,   &soaking_fields,
    sizeof(soaking), .defaults = soaking_defaults,
    .create = soak,  .pull = measure_wetness,
    .push = soak,
};

static const pc_section *const sections[] = {
    &pc_texture_section, &pc_font_section,    &view_section,      &world_section, &element_section,
    &soaking_section,    &pc_overlay_section, &pc_slider_section, NULL,
};
const pc_format_kind pc_side_format = {"side", sections};
