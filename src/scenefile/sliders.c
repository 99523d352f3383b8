// The values that a file offers for changing by hand.
#include "scenefile/script.h"

#include <math.h>

typedef struct slider_desc {
    const char *label, *path, *unit;
    float min, max, step;
    bool is_switch;
} slider_desc;

#define PC_FIELD_OWNER slider_desc
static const pc_field slider_rows[] = {
    PC_TEXT_ROW(path, "Of one number or flag, or several with commas between. \"!\" before a flag's turns it round."),
    PC_TEXT_ROW(label, "Without one, the path."),
    PC_ROW(min, NUMBER, -PC_FAR, PC_FAR, "", "By itself, the least that the value may be.", .automatic = true),
    PC_ROW(max, NUMBER, -PC_FAR, PC_FAR, "", "By itself, the most.", .automatic = true),
    PC_ROW(step, NUMBER, 0, PC_FAR, "", "0 moves freely, or by whole numbers where it must."),
    PC_TEXT_ROW(unit, "Without one, the value's own."),
    PC_ROW_AS("switch", is_switch, PC_FIELD_FLAG, PC_RANGE(0, 1, ""), .help = "It is 0 or 1, as a flag's always is."),
};
static const pc_field_table slider_fields = PC_TABLE("slider", slider_rows);
#undef PC_FIELD_OWNER

static void slider_defaults(void *desc) {
    *(slider_desc *)desc = (slider_desc){"", "", "", .min = PC_AUTO, .max = PC_AUTO};
}

static bool create_slider(pc_script *script, pc_object *object, pc_error *err) {
    const slider_desc *desc = object->desc;
    const pc_field *field;
    if (!*desc->path) return pc_fail(err, PC_ERROR_FORMAT, "\"path\" is missing");
    if (!pc_script_get(script, desc->path, &(double){0}, &field, err)) return false;
    pc_slider slider = {
        .label = *desc->label ? desc->label : desc->path,
        .path = desc->path,
        .unit = *desc->unit ? desc->unit : field->unit,
        .min = desc->min == PC_AUTO ? field->low : desc->min,
        .max = desc->max == PC_AUTO ? fmin(field->high, PC_FAR) : desc->max,
        .step = desc->step,
        .is_switch = desc->is_switch || field->type == PC_FIELD_FLAG,
    };
    if (field->type == PC_FIELD_WHOLE || field->type == PC_FIELD_CHOICE) slider.step = fmax(1, floor(slider.step));
    if (slider.is_switch) slider.min = 0, slider.max = slider.step = 1;
    if (slider.min >= slider.max)
        return pc_fail(err, PC_ERROR_FORMAT, "min is %g and max is %g; min must be less", slider.min, slider.max);
    return pc_script_try(script, slider.path, slider.min, err) && pc_script_try(script, slider.path, slider.max, err)
           && pc_array_push(script->allocator, &script->sliders, slider, err);
}

const pc_section pc_slider_section = {
    "sliders",
    "The values that `petrichor view` offers.",
    PC_LAYOUT_LIST,
    &slider_fields,
    sizeof(slider_desc),
    .defaults = slider_defaults,
    .create = create_slider,
};
