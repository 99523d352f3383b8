// Cameras, and the lights of KHR_lights_punctual.
#include "model/gltf/gltf.h"

#include <string.h>

static bool read_camera(pc_gltf *gltf, pc_json json, uint32_t *out) {
    const char *type = pc_json_text(pc_json_required(json, "type"), "");
    pc_document_camera camera = {.name = pc_gltf_name(gltf, json), .orthographic = strcmp(type, "orthographic") == 0};
    if (!camera.orthographic && strcmp(type, "perspective") != 0)
        return pc_json_fail(json, "its type is \"%s\"; it must be perspective or orthographic", type);
    pc_json lens = pc_json_required(json, type);
    camera.near = pc_json_number(pc_json_required(lens, "znear"), 0);
    bool possible;
    if (camera.orthographic) {
        camera.far = pc_json_number(pc_json_required(lens, "zfar"), 0);
        camera.height = 2 * fabsf(pc_json_number(pc_json_required(lens, "ymag"), 0));
        possible = camera.height > 0 && isfinite(camera.height) && camera.near >= 0;
    } else {
        camera.far = pc_json_number(pc_json_member(lens, "zfar"), INFINITY);
        camera.vertical_fov = pc_json_number(pc_json_required(lens, "yfov"), 0);
        possible = camera.vertical_fov > 0 && camera.vertical_fov < PC_PI && camera.near > 0;
    }
    if (!pc_json_ok(json)) return false;
    if (!possible || camera.far <= camera.near)
        return pc_document_omit(gltf->document, gltf->err, "%s: its field of view or its depth range is impossible",
                                PC_JSON_PLACE(json));
    *out = (uint32_t)gltf->document->cameras.count;
    return pc_array_push(gltf->allocator, &gltf->document->cameras, camera, gltf->err);
}

static void read_light_values(pc_json json, pc_light_desc *desc) {
    desc->color = pc_gltf_color(json, "color", (pc_rgb){1, 1, 1}, 1);
    desc->intensity = pc_max(pc_json_number(pc_json_member(json, "intensity"), 1), 0);
    float range = pc_json_number(pc_json_member(json, "range"), 0); // Some exporters write 0 for no limit.
    desc->range = range > 0 ? range : INFINITY;
    pc_json spot = pc_json_member(json, "spot");
    desc->outer_angle = pc_gltf_factor(spot, "outerConeAngle", PC_PI / 4, PC_PI / 2);
    desc->inner_angle = pc_gltf_factor(spot, "innerConeAngle", 0, desc->outer_angle);
}

static bool read_light(pc_gltf *gltf, pc_json json, uint32_t *out) {
    static const char *const kinds[] = {
        [PC_LIGHT_DIRECTIONAL] = "directional", [PC_LIGHT_POINT] = "point", [PC_LIGHT_SPOT] = "spot"};
    const char *type = pc_json_text(pc_json_required(json, "type"), "");
    pc_document_light light = {.name = pc_gltf_name(gltf, json), .desc = pc_light_defaults()};
    read_light_values(json, &light.desc);
    if (!pc_json_ok(json)) return false;
    const int kind = pc_gltf_choice(type, kinds, PC_COUNT_OF(kinds));
    if (kind < 0)
        return pc_document_omit(gltf->document, gltf->err, "%s: the type \"%s\" is not directional, point or spot",
                                PC_JSON_PLACE(json), type);
    light.desc.kind = (pc_light_kind)kind;
    *out = (uint32_t)gltf->document->lights.count;
    return pc_array_push(gltf->allocator, &gltf->document->lights, light, gltf->err);
}

typedef bool fixture_reader(pc_gltf *gltf, pc_json json, uint32_t *out);

static bool find_fixture(pc_gltf *gltf, pc_json reference, pc_json list, pc_gltf_result *results, fixture_reader *read,
                         uint32_t *out) {
    uint32_t index = pc_json_index(reference, list);
    if (index == PC_NO_INDEX) return pc_json_ok(reference);
    pc_gltf_result *result = &results[index];
    if (!result->known) {
        *result = (pc_gltf_result){true, PC_NO_INDEX};
        if (!read(gltf, pc_json_item(list, index), &result->index)) return false;
    }
    *out = result->index;
    return true;
}

bool pc_gltf_read_camera(pc_gltf *gltf, pc_json node, uint32_t *out) {
    return find_fixture(gltf, pc_json_member(node, "camera"), pc_gltf_list(gltf, "cameras"), gltf->cameras, read_camera,
                        out);
}

pc_json pc_gltf_light_list(const pc_gltf *gltf) {
    return pc_json_member(pc_gltf_extension(gltf->root, "KHR_lights_punctual"), "lights");
}

bool pc_gltf_read_light(pc_gltf *gltf, pc_json node, uint32_t *out) {
    pc_json reference = pc_json_member(pc_gltf_extension(node, "KHR_lights_punctual"), "light");
    return find_fixture(gltf, reference, pc_gltf_light_list(gltf), gltf->lights, read_light, out);
}
