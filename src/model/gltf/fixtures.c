// Cameras, and the lights of KHR_lights_punctual.
#include "model/gltf/gltf.h"

#include <string.h>

bool pc_gltf_read_camera(pc_gltf *gltf, pc_json node, uint32_t *out) {
    pc_json json = pc_json_follow(pc_json_member(node, "camera"), pc_gltf_list(gltf, "cameras"));
    if (!json.value) return pc_json_ok(node);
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
    float color[3] = {1, 1, 1};
    pc_json_numbers(pc_json_member(json, "color"), color, 3);
    desc->color = (pc_rgb){pc_clamp(color[0], 0, 1), pc_clamp(color[1], 0, 1), pc_clamp(color[2], 0, 1)};
    desc->intensity = pc_max(pc_json_number(pc_json_member(json, "intensity"), 1), 0);
    float range = pc_json_number(pc_json_member(json, "range"), 0); // Some exporters write 0 for no limit.
    desc->range = range > 0 ? range : INFINITY;
    pc_json spot = pc_json_member(json, "spot");
    desc->outer_angle = pc_clamp(pc_json_number(pc_json_member(spot, "outerConeAngle"), PC_PI / 4), 0, PC_PI / 2);
    desc->inner_angle = pc_clamp(pc_json_number(pc_json_member(spot, "innerConeAngle"), 0), 0, desc->outer_angle);
}

bool pc_gltf_read_light(pc_gltf *gltf, pc_json node, uint32_t *out) {
    static const char *const kinds[] = {
        [PC_LIGHT_DIRECTIONAL] = "directional", [PC_LIGHT_POINT] = "point", [PC_LIGHT_SPOT] = "spot"};
    pc_json reference = pc_json_member(pc_gltf_extension(node, "KHR_lights_punctual"), "light");
    if (!reference.value) return pc_json_ok(node);
    pc_json json =
        pc_json_follow(reference, pc_json_member(pc_gltf_extension(gltf->root, "KHR_lights_punctual"), "lights"));
    const char *type = pc_json_text(pc_json_required(json, "type"), "");
    pc_document_light light = {.name = pc_gltf_name(gltf, json), .desc = pc_light_defaults()};
    read_light_values(json, &light.desc);
    if (!pc_json_ok(json)) return false;
    for (pc_light_kind kind = 0; kind < PC_COUNT_OF(kinds); kind++) {
        if (strcmp(type, kinds[kind]) != 0) continue;
        light.desc.kind = kind;
        *out = (uint32_t)gltf->document->lights.count;
        return pc_array_push(gltf->allocator, &gltf->document->lights, light, gltf->err);
    }
    return pc_document_omit(gltf->document, gltf->err, "%s: the type \"%s\" is not directional, point or spot",
                            PC_JSON_PLACE(json), type);
}
