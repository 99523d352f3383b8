// What the nodes of a 3D scene refer to: materials, shapes and models.
#include "land/growth/grower.h"
#include "scenefile/script.h"

#include <petrichor/detail.h>

// --- Materials

#define PC_FIELD_OWNER pc_sampling
static const char *const filters[] = {"nearest", "linear", NULL};
static const char *const mip_filters[] = {"none", "nearest", "linear", NULL};
static const char *const wraps[] = {"repeat", "clamp", "mirror", NULL};
static const pc_field sampling_rows[] = {
    PC_CHOICE_ROW(magnify, filters, "Between texels that are larger than pixels."),
    PC_CHOICE_ROW(minify, filters, "Between smaller ones."),
    PC_CHOICE_ROW(mip, mip_filters, "Between levels."),
    PC_CHOICE_ROW(wrap_u, wraps, "Beyond the sides."),
    PC_CHOICE_ROW(wrap_v, wraps, "Beyond the top and bottom."),
    PC_ROW(anisotropy, WHOLE, 1, 16, "", "The most taps along a slanted footprint."),
};
const pc_field_table pc_sampling_fields = PC_TABLE("sampling", sampling_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_map
static const pc_field map_rows[] = {
    PC_HANDLE_ROW(texture, "textures", "What it shows."),
    PC_TABLE_ROW(sampling, pc_sampling_fields, "How the texture is read."),
    PC_ROW(uv_set, WHOLE, 0, 1, "", "Which of a mesh's coordinates it follows."),
    PC_ROW(scale, VEC2, -PC_FAR, PC_FAR, "", "Of the coordinates: 4, 4 shows the texture four times each way."),
    PC_ROW(rotation, ANGLE, -PC_FAR, PC_FAR, "degrees", "Of the coordinates, after scaling."),
    PC_ROW(offset, VEC2, -PC_FAR, PC_FAR, "", "Of the coordinates, after both."),
};
static const pc_field_table map = PC_TABLE("map", map_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_material_desc
static const char *const lightings[] = {"physical", "unlit", "lambert", "blinn_phong", "toon", "normals", NULL};
static const char *const alpha_modes[] = {"opaque", "mask", "blend", NULL};
static const pc_field material_rows[] = {
    PC_CHOICE_ROW(lighting, lightings, "How it answers light. An unlit surface shows its base colour as it is."),
    PC_ROW(base_color, RGB, 0, 1, "", "Of a dielectric's body or a metal's reflection."),
    PC_ROW(alpha, NUMBER, 0, 1, "", "What `alpha_mode` works with."),
    PC_ROW(metallic, NUMBER, 0, 1, "", "0 is a dielectric and 1 a metal."),
    PC_ROW(roughness, NUMBER, 0, 1, "", "0 is polished and 1 is matte."),
    PC_ROW(emissive, RGB, 0, PC_BRIGHT, "", "Light given off."),
    PC_ROW(normal_scale, NUMBER, -PC_FAR, PC_FAR, "", "Scales the tilt that the normal map gives."),
    PC_ROW(occlusion_strength, NUMBER, 0, 1, "", "How much of the occlusion map applies."),
    PC_CHOICE_ROW(alpha_mode, alpha_modes, "Alpha is ignored, cut off or blended."),
    PC_ROW(alpha_cutoff, NUMBER, 0, PC_FAR, "", "A mask is opaque where alpha reaches this."),
    PC_FLAG_ROW(double_sided, "Whether the backs of triangles are drawn."),
    PC_TABLE_ROW(base_color_map, map, "Colour and alpha."),
    PC_TABLE_ROW(metallic_roughness_map, map, "Roughness in green and metalness in blue."),
    PC_TABLE_ROW(normal_map, map, "Green points up the picture."),
    PC_TABLE_ROW(occlusion_map, map, "In red: the share of the environment's light that arrives."),
    PC_TABLE_ROW(emissive_map, map, "Multiplies `emissive`."),
    PC_TABLE_ROW(lightmap, map, "Baked light, on the second coordinates unless it says otherwise."),
    PC_ROW(lightmap_intensity, NUMBER, 0, PC_BRIGHT, "", "Multiplies the lightmap."),
    PC_ROW(toon_bands, WHOLE, 1, 16, "", "The steps from unlit to fully lit, for toon lighting."),
    PC_HANDLE_ROW(shader, "shaders", "It gets the surface that the other fields describe."),
};
static const pc_field_table material_fields = PC_TABLE("material", material_rows);
#undef PC_FIELD_OWNER

static void material_defaults(void *desc) { *(pc_material_desc *)desc = pc_material_defaults(); }

static bool create_material(pc_script *script, pc_object *object, pc_error *err) {
    return pc_material_create(script->engine, object->desc, &object->made.material, err);
}

static bool pull_material(pc_script *script, pc_object *object, pc_error *err) {
    return pc_material_get(script->engine, object->made.material, object->desc, err);
}

static bool push_material(pc_script *script, pc_object *object, pc_error *err) {
    return pc_material_set(script->engine, object->made.material, object->desc, err);
}

static void destroy_material(pc_script *script, pc_object *object) {
    pc_material_destroy(script->engine, object->made.material);
}

const pc_section pc_material_section = {
    "materials",
    "How surfaces reflect light, by name.",
    PC_LAYOUT_NAMED,
    &material_fields,
    sizeof(pc_material_desc),
    {&pc_parameter_section},
    .defaults = material_defaults,
    .create = create_material,
    .pull = pull_material,
    .push = push_material,
    .destroy = destroy_material,
};

// --- Shapes

typedef struct shape_desc {
    pc_shape shape;
    uint32_t segments, rings;
    bool makes_levels;
    pc_growth_desc growth;
} shape_desc;

#define PC_FIELD_OWNER shape_desc
#define SHAPE_ROW(member, ...) PC_INNER_ROW(shape., member, __VA_ARGS__)
static const char *const shape_kinds[] = {"box",      "plane", "lathe",  "capsule", "cone",
                                          "cylinder", "disc",  "sphere", "torus",   NULL};
static const pc_field shape_rows[] = {
    SHAPE_ROW(kind, CHOICE, 0, PC_SHAPE_TORUS, "", "All but a lathe are centred, and round ones turn about Y.",
              .choices = shape_kinds),
    SHAPE_ROW(size, VEC3, 0, PC_FAR, "m", "Of a box; x and z are those of a plane."),
    SHAPE_ROW(radius, NUMBER, 0, PC_FAR, "m", "Of a round shape; of a torus, to the middle of the tube."),
    SHAPE_ROW(tube_radius, NUMBER, 0, PC_FAR, "m", "Of a torus."),
    SHAPE_ROW(height, NUMBER, 0, PC_FAR, "m", "Of a capsule, a cone or a cylinder, from end to end."),
    SHAPE_ROW(profile, POINTS, -PC_FAR, PC_FAR, "m", "Of a lathe: distances from the axis, and heights.",
              .count_offset = offsetof(shape_desc, shape.profile_count)),
    SHAPE_ROW(crease_angle, ANGLE, 0, 180, "degrees", "A lathe has a sharp edge where it bends by more."),
    SHAPE_ROW(sweep, ANGLE, 0, 360, "degrees", "How far a round shape turns, from -Z towards -X. Cut ends are open."),
    PC_ROW(segments, WHOLE, 0, 4096, "", "Steps about the axis or along a plane's X. 0 is 48, or 1 for a plane."),
    PC_ROW(rings, WHOLE, 0, 4096, "", "Steps in half a turn of the profile or along Z. 0 is 24, or 1 for a plane."),
    PC_FLAG_ROW(makes_levels, "Simplifies it into levels of detail."),
    PC_TABLE_ROW(growth, pc_growth_fields, "Makes it a tree or a flower, in place of all the above.",
                 .presets = &pc_growth_presets),
};
static const pc_field_table shape_fields = PC_TABLE("shape", shape_rows);
#undef PC_FIELD_OWNER

static void shape_defaults(void *desc) {
    pc_shape *shape = &((shape_desc *)desc)->shape;
    *shape = pc_shape_torus(0.5f, 0.125f);
    shape->kind = PC_SHAPE_BOX;
    shape->size = (pc_vec3){1, 1, 1};
    shape->height = 1;
    pc_growth_desc *growth = &((shape_desc *)desc)->growth;
    *growth = pc_growth_defaults(PC_SPECIES_CONIFER);
    growth->height = 0;
}

static bool create_shape(pc_script *script, pc_object *object, pc_error *err) {
    const shape_desc *desc = object->desc;
    if (desc->growth.height > 0) return pc_mesh_grow(script->engine, &desc->growth, &object->made.mesh, err);
    pc_shape shape = desc->shape, usual = shape.kind == PC_SHAPE_PLANE ? pc_shape_plane(1, 1) : shape;
    shape.segments = desc->segments ? desc->segments : usual.segments;
    shape.rings = desc->rings ? desc->rings : usual.rings;
    return pc_mesh_from_shape(script->engine, &shape, &object->made.mesh, err)
           && (!desc->makes_levels || pc_mesh_make_levels(script->engine, object->made.mesh, err));
}

static void destroy_shape(pc_script *script, pc_object *object) { pc_mesh_destroy(script->engine, object->made.mesh); }

#define PC_FIELD_OWNER pc_mesh_level
static const pc_field level_rows[] = {
    PC_ROW_AS("shape", mesh, PC_FIELD_HANDLE, PC_RANGE(0, 0, ""), .help = "One that comes earlier.",
              .section = "shapes"),
    PC_ROW(error, NUMBER, 0, PC_FAR, "m", "How far it lies from the full shape."),
};
static const pc_field_table level_fields = PC_TABLE("level", level_rows);
#undef PC_FIELD_OWNER

// Gives the shape this level and those before it, which are the objects between them.
static bool create_level(pc_script *script, pc_object *object, pc_error *err) {
    const pc_object *shape = &script->objects.items[object->parent];
    pc_mesh_level levels[PC_MAX_LEVELS];
    uint32_t count = (uint32_t)(object - shape);
    if (count > PC_MAX_LEVELS) return pc_fail(err, PC_ERROR_FORMAT, "a shape has at most %d levels", PC_MAX_LEVELS);
    for (uint32_t i = 0; i < count; i++) levels[i] = *(const pc_mesh_level *)shape[1 + i].desc;
    return pc_mesh_set_levels(script->engine, shape->made.mesh, levels, count, err);
}

static const pc_section level_section = {
    "levels",
    "Simpler shapes that take its place in the distance, with rising errors.",
    PC_LAYOUT_LIST,
    &level_fields,
    sizeof(pc_mesh_level),
    .create = create_level,
};

const pc_section pc_shape_section = {
    "shapes",
    "Simple solids and surfaces, by name.",
    PC_LAYOUT_NAMED,
    &shape_fields,
    sizeof(shape_desc),
    {&level_section},
    .defaults = shape_defaults,
    .create = create_shape,
    .destroy = destroy_shape,
};

// --- Models

typedef struct model_desc {
    const char *file;
    bool makes_levels;
} model_desc;

#define PC_FIELD_OWNER model_desc
static const pc_field model_rows[] = {
    PC_TEXT_ROW(file, "A glTF, GLB or OBJ file, relative to the scene."),
    PC_FLAG_ROW(makes_levels, "Simplifies its meshes into levels of detail."),
};
static const pc_field_table model_fields = PC_TABLE("model", model_rows);
#undef PC_FIELD_OWNER

static void model_defaults(void *desc) { *(model_desc *)desc = (model_desc){.file = ""}; }

static bool create_model(pc_script *script, pc_object *object, pc_error *err) {
    const model_desc *desc = object->desc;
    const char *path;
    return pc_script_locate(script, desc->file, &path, err)
           && pc_model_load(script->engine, path, &object->made.model, err)
           && (!desc->makes_levels || pc_model_make_levels(script->engine, object->made.model, err));
}

static void destroy_model(pc_script *script, pc_object *object) {
    pc_model_destroy(script->engine, object->made.model);
}

const pc_section pc_model_section = {
    "models",
    "Model files, by name. Each is loaded once, however often it is placed.",
    PC_LAYOUT_NAMED,
    &model_fields,
    sizeof(model_desc),
    .defaults = model_defaults,
    .create = create_model,
    .destroy = destroy_model,
};
