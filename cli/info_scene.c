// petrichor info, for a scene file
#include "output.h"
#include "stage.h"

#include <stdio.h>

static double value_of(pc_engine *engine, const stage *set, const pc_slider *slider) {
    double value;
    pc_scene_file_get(engine, set->file, slider->path, &value, NULL); // Loading has checked the path.
    return value;
}

static void print_scene(pc_engine *engine, const stage *set) {
    const pc_scene_file_info *info = &set->info;
    printf("%s at %ux%u with %u %s%s, %u light%s, %u texture%s and %u keyed value%s\n",
           info->side_view ? "Side view" : "3D scene", set->width, set->height, info->item_count,
           info->side_view ? "element" : "node", plural(info->item_count), info->light_count, plural(info->light_count),
           info->texture_count, plural(info->texture_count), info->keyed_count, plural(info->keyed_count));
    if (info->slider_count) puts("\nSliders");
    for (const pc_slider *slider = info->sliders; slider < info->sliders + info->slider_count; slider++) {
        double value = value_of(engine, set, slider);
        printf("  %s (%s): ", printable_text(slider->label).text, printable_text(slider->path).text);
        if (slider->is_switch)
            puts(value != 0 ? "on" : "off");
        else
            printf("%g%s%s, from %g to %g\n", value, *slider->unit ? " " : "", printable_text(slider->unit).text,
                   slider->min, slider->max);
    }
    if (info->file_count > 1) puts("\nFiles");
    for (uint32_t i = 1; i < info->file_count; i++) printf("  %s\n", printable_text(info->files[i]).text);
}

static json_t *json_scene(pc_engine *engine, const stage *set) {
    const pc_scene_file_info *info = &set->info;
    json_t *sliders = json_array(), *files = json_array();
    for (uint32_t i = 1; i < info->file_count; i++) json_array_append_new(files, json_text(info->files[i]));
    // clang-format off
    for (const pc_slider *slider = info->sliders; slider < info->sliders + info->slider_count; slider++)
        json_array_append_new(sliders, json_pack("{so so so so sf sf sf sb}",
                              "label", json_text(slider->label), "path", json_text(slider->path),
                              "unit", json_text(slider->unit), "value", json_number(value_of(engine, set, slider)),
                              "min", slider->min, "max", slider->max, "step", slider->step, "switch", slider->is_switch));
    return json_pack("{ss ss si si si si si si so so}",
                     "format", "scene", "kind", info->side_view ? "side" : "3d",
                     "width", (int)set->width, "height", (int)set->height,
                     info->side_view ? "elements" : "nodes", (int)info->item_count, "lights", (int)info->light_count,
                     "textures", (int)info->texture_count, "keyed_values", (int)info->keyed_count,
                     "sliders", sliders, "files", files);
    // clang-format on
}

bool run_scene_info(pc_engine *engine, const settings *given, pc_error *err) {
    stage set;
    if (!set_stage(engine, given, &set, err)) return false;
    if (given->json) return print_json(json_scene(engine, &set), err);
    print_scene(engine, &set);
    return true;
}
