// petrichor info
#include "output.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAP_COUNT = 5 };
static const char *const map_names[MAP_COUNT] = {"base_color", "metallic_roughness", "normal", "occlusion", "emissive"};
static const char *const alpha_modes[] = {
    [PC_ALPHA_OPAQUE] = "opaque", [PC_ALPHA_MASK] = "mask", [PC_ALPHA_BLEND] = "blend"};
static const char *const light_kinds[] = {
    [PC_LIGHT_DIRECTIONAL] = "directional", [PC_LIGHT_POINT] = "point", [PC_LIGHT_SPOT] = "spot"};

static const pc_image_listing *map_of(const pc_material_listing *material, int map) {
    const pc_image_listing *maps[MAP_COUNT] = {material->base_color_image, material->metallic_roughness_image,
                                               material->normal_image, material->occlusion_image,
                                               material->emissive_image};
    return maps[map];
}

// ---- For people

static void print_amount(const char *before, uint64_t count, const char *one, const char *many) {
    if (count > 0) printf("%s%" PRIu64 " %s", before, count, count == 1 ? one : many);
}

static void print_counts(pc_geometry_counts counts) {
    printf("%" PRIu64 " %s", counts.vertices, counts.vertices == 1 ? "vertex" : "vertices");
    print_amount(", ", counts.triangles, "triangle", "triangles");
    print_amount(", ", counts.lines, "line", "lines");
    print_amount(", ", counts.points, "point", "points");
    print_amount(" in ", counts.primitives, "primitive", "primitives");
}

// Starts the line of one item, after the title of its list if it is the first.
static void print_item(const char *title, uint32_t index, const char *name) {
    if (index == 0) printf("\n%s\n", title);
    printf("  %u  %s: ", index, name[0] ? printable_text(name).text : "(no name)");
}

static void print_material(const pc_material_listing *material) {
    const pc_material_desc *desc = &material->desc;
    pc_rgb color = desc->base_color, glow = desc->emissive;
    printf("colour %.3g,%.3g,%.3g, metallic %.3g, roughness %.3g", color.r, color.g, color.b, desc->metallic,
           desc->roughness);
    if (glow.r + glow.g + glow.b > 0) printf(", emissive %.3g,%.3g,%.3g", glow.r, glow.g, glow.b);
    if (desc->alpha_mode != PC_ALPHA_OPAQUE) printf(", alpha %.3g (%s)", desc->alpha, alpha_modes[desc->alpha_mode]);
    printf("%s%s\n", desc->double_sided ? ", double-sided" : "", desc->lighting == PC_LIGHTING_UNLIT ? ", unlit" : "");
    for (int map = 0; map < MAP_COUNT; map++)
        if (map_of(material, map))
            printf("       %s: %s\n", map_names[map], printable_text(map_of(material, map)->name).text);
}

static void print_meshes(const pc_model_listing *model) {
    for (uint32_t i = 0; i < model->mesh_count; i++) {
        print_item("Meshes", i, model->meshes[i].name);
        print_counts(model->meshes[i].counts);
        if (model->meshes[i].uses > 1) printf(", shown %u times", model->meshes[i].uses);
        print_amount(", skinned to ", model->meshes[i].joints, "joint", "joints");
        putchar('\n');
        for (uint32_t k = 0; k < model->meshes[i].target_count; k++)
            printf("       morph target %u  %s\n", k, printable_text(model->meshes[i].target_names[k]).text);
    }
}

static void print_cameras_and_lights(const pc_model_listing *model) {
    for (uint32_t i = 0; i < model->camera_count; i++) {
        print_item("Cameras", i, model->cameras[i].name);
        if (model->cameras[i].projection == PC_PROJECTION_ORTHOGRAPHIC)
            printf("orthographic, %g high\n", model->cameras[i].height);
        else
            printf("perspective, %.4g degrees\n", model->cameras[i].vertical_fov / RADIANS_PER_DEGREE);
    }
    for (uint32_t i = 0; i < model->light_count; i++) {
        const pc_light_desc *light = &model->lights[i].desc;
        print_item("Lights", i, model->lights[i].name);
        printf("%s, %g %s\n", light_kinds[light->kind], light->intensity,
               light->kind == PC_LIGHT_DIRECTIONAL ? "lux" : "candela");
    }
}

static void print_lists(const pc_model_listing *model) {
    print_meshes(model);
    for (uint32_t i = 0; i < model->variant_count; i++) {
        print_item("Variants", i, model->variants[i]);
        printf("for --variant\n");
    }
    for (uint32_t i = 0; i < model->clip_count; i++) {
        print_item("Clips", i, model->clips[i].name);
        printf("%g s, %u track%s\n", model->clips[i].duration, model->clips[i].track_count,
               plural(model->clips[i].track_count));
    }
    for (uint32_t i = 0; i < model->material_count; i++) {
        print_item("Materials", i, model->materials[i].name);
        print_material(&model->materials[i]);
    }
    for (uint32_t i = 0; i < model->image_count; i++) {
        print_item("Images", i, model->images[i].name);
        printf("%ux%u, %zu bytes\n", model->images[i].width, model->images[i].height, model->images[i].encoded_size);
    }
    print_cameras_and_lights(model);
}

static void print_listing(void *user, const pc_model_listing *model) {
    (void)user;
    pc_vec3 low = model->bounds.min, high = model->bounds.max;
    printf("%s with %u node%s: ", model->format, model->node_count, plural(model->node_count));
    print_counts(model->counts);
    putchar('\n');
    if (low.x <= high.x) printf("Bounds from %g,%g,%g to %g,%g,%g\n", low.x, low.y, low.z, high.x, high.y, high.z);
    print_lists(model);
    puts(model->omission_count ? "\nLeft out" : "\nNothing was left out.");
    for (uint32_t i = 0; i < model->omission_count; i++) printf("  %s\n", printable_text(model->omissions[i]).text);
}

// ---- For programs. Jansson's builders take NULL, so a failed allocation anywhere ends as NULL at the top.

static json_t *json_triple(float x, float y, float z) {
    return json_pack("[ooo]", json_number(x), json_number(y), json_number(z));
}

static json_t *json_counts(pc_geometry_counts counts) {
    return json_pack("{sI sI sI sI sI}", "primitives", (json_int_t)counts.primitives, "vertices",
                     (json_int_t)counts.vertices, "triangles", (json_int_t)counts.triangles, "lines",
                     (json_int_t)counts.lines, "points", (json_int_t)counts.points);
}

static json_t *json_mesh(const pc_model_listing *model, uint32_t i) {
    const pc_mesh_listing *mesh = &model->meshes[i];
    json_t *targets = json_array();
    for (uint32_t k = 0; k < mesh->target_count; k++) json_array_append_new(targets, json_text(mesh->target_names[k]));
    return json_pack("{so so sI sI so}", "name", json_text(mesh->name), "counts", json_counts(mesh->counts), "uses",
                     (json_int_t)mesh->uses, "joints", (json_int_t)mesh->joints, "targets", targets);
}

static json_t *json_clip(const pc_model_listing *model, uint32_t i) {
    const pc_clip_listing *clip = &model->clips[i];
    return json_pack("{so sf sI}", "name", json_text(clip->name), "duration", clip->duration, "tracks",
                     (json_int_t)clip->track_count);
}

static json_t *json_material(const pc_model_listing *model, uint32_t i) {
    const pc_material_listing *material = &model->materials[i];
    const pc_material_desc *desc = &material->desc;
    json_t *maps = json_object();
    for (int map = 0; map < MAP_COUNT; map++)
        if (map_of(material, map))
            json_object_set_new(maps, map_names[map], json_integer(map_of(material, map) - model->images));
    // clang-format off
    return json_pack("{so so sf sf sf so ss sb sb so}",
                     "name", json_text(material->name),
                     "base_color", json_triple(desc->base_color.r, desc->base_color.g, desc->base_color.b),
                     "alpha", desc->alpha, "metallic", desc->metallic, "roughness", desc->roughness,
                     "emissive", json_triple(desc->emissive.r, desc->emissive.g, desc->emissive.b),
                     "alpha_mode", alpha_modes[desc->alpha_mode], "double_sided", desc->double_sided,
                     "unlit", desc->lighting == PC_LIGHTING_UNLIT, "maps", maps);
    // clang-format on
}

static json_t *json_image(const pc_model_listing *model, uint32_t i) {
    const pc_image_listing *image = &model->images[i];
    return json_pack("{so si si sI}", "name", json_text(image->name), "width", (int)image->width, "height",
                     (int)image->height, "bytes", (json_int_t)image->encoded_size);
}

static json_t *json_camera(const pc_model_listing *model, uint32_t i) {
    const pc_camera_listing *camera = &model->cameras[i];
    bool flat = camera->projection == PC_PROJECTION_ORTHOGRAPHIC;
    return json_pack("{so ss sf}", "name", json_text(camera->name), "projection", flat ? "orthographic" : "perspective",
                     flat ? "height" : "fov", flat ? camera->height : camera->vertical_fov / RADIANS_PER_DEGREE);
}

static json_t *json_light(const pc_model_listing *model, uint32_t i) {
    const pc_light_desc *light = &model->lights[i].desc;
    return json_pack("{so ss so sf}", "name", json_text(model->lights[i].name), "kind", light_kinds[light->kind],
                     "color", json_triple(light->color.r, light->color.g, light->color.b), "intensity",
                     light->intensity);
}

static json_t *json_variant(const pc_model_listing *model, uint32_t i) { return json_text(model->variants[i]); }
static json_t *json_omission(const pc_model_listing *model, uint32_t i) { return json_text(model->omissions[i]); }

static json_t *json_list(const pc_model_listing *model, uint32_t count,
                         json_t *item(const pc_model_listing *model, uint32_t i)) {
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        if (json_array_append_new(list, item(model, i)) == 0) continue;
        json_decref(list);
        return NULL;
    }
    return list;
}

static void keep_as_json(void *user, const pc_model_listing *model) {
    pc_vec3 low = model->bounds.min, high = model->bounds.max;
    json_t *bounds = low.x > high.x ? json_null()
                                    : json_pack("{so so}", "min", json_triple(low.x, low.y, low.z), "max",
                                                json_triple(high.x, high.y, high.z));
    // clang-format off
    *(json_t **)user = json_pack("{ss sI so so so so so so so so so so}",
                                 "format", model->format, "nodes", (json_int_t)model->node_count,
                                 "counts", json_counts(model->counts), "bounds", bounds,
                                 "meshes", json_list(model, model->mesh_count, json_mesh),
                                 "materials", json_list(model, model->material_count, json_material),
                                 "images", json_list(model, model->image_count, json_image),
                                 "cameras", json_list(model, model->camera_count, json_camera),
                                 "lights", json_list(model, model->light_count, json_light),
                                 "clips", json_list(model, model->clip_count, json_clip),
                                 "variants", json_list(model, model->variant_count, json_variant),
                                 "omissions", json_list(model, model->omission_count, json_omission));
    // clang-format on
}

static bool run_model_info(pc_engine *engine, const settings *given, pc_error *err) {
    if (!given->json) return pc_model_inspect(engine, given->files[0], &given->loading, print_listing, NULL, err);
    json_t *listing = NULL;
    return pc_model_inspect(engine, given->files[0], &given->loading, keep_as_json, &listing, err)
           && print_json(listing, err);
}

static void ignore_listing(void *user, const pc_model_listing *model) { (void)user, (void)model; }

// A pack may hold either, and the reader of models says which.
static bool is_scene(pc_engine *engine, const settings *given) {
    const char *extension = strrchr(given->files[0], '.');
    pc_error why = {0};
    if (!extension) return false;
    if (strcasecmp(extension, ".pcpack") != 0)
        return strcasecmp(extension, ".json") == 0 || strcasecmp(extension, ".pcmat") == 0;
    return !pc_model_inspect(engine, given->files[0], &given->loading, ignore_listing, NULL, &why)
           && why.code == PC_ERROR_UNSUPPORTED;
}

bool run_info(pc_engine *engine, const settings *given, pc_error *err) {
    if (is_scene(engine, given)) return run_scene_info(engine, given, err);
    if (given->override_count) return fail(err, "--set changes nothing that info lists of a model");
    return run_model_info(engine, given, err);
}
