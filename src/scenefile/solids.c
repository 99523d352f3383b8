// What the nodes of a 3D scene refer to: materials, shapes and models.
#include "land/growth/grower.h"
#include "model/maps.h"
#include "scene/mesh.h"
#include "scenefile/script.h"

#include <petrichor/detail.h>

// ---- Materials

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
    &pc_material_fields,
    sizeof(pc_material_desc),
    {&pc_parameter_section},
    .defaults = material_defaults,
    .create = create_material,
    .pull = pull_material,
    .push = push_material,
    .destroy = destroy_material,
    .has_files = true,
};

// ---- Shapes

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

// A few words can ask for a great many vertices.
static bool take_vertices(pc_script *script, uint64_t count, pc_error *err) {
    const size_t vertex_size = 2 * sizeof(pc_vec3) + sizeof(pc_vec4) + sizeof(pc_vec2);
    return pc_reading_take_vertices(&script->reading, count, err)
           && pc_reading_take_bytes(&script->reading, count * vertex_size, err);
}

// Its size is known only once it has grown, but no one plant is large.
static bool grow(pc_script *script, const pc_growth_desc *growth, pc_mesh *out, pc_error *err) {
    return pc_mesh_grow(script->engine, growth, out, err)
           && take_vertices(script, pc_mesh_find(script->engine, *out, NULL)->positions.count, err);
}

static bool create_shape(pc_script *script, pc_object *object, pc_error *err) {
    const shape_desc *desc = object->desc;
    if (desc->growth.height > 0) return grow(script, &desc->growth, &object->made.mesh, err);
    pc_shape shape = desc->shape, usual = shape.kind == PC_SHAPE_PLANE ? pc_shape_plane(1, 1) : shape;
    shape.segments = desc->segments ? desc->segments : usual.segments;
    shape.rings = desc->rings ? desc->rings : usual.rings;
    pc_shape_arrays counts = {0};
    return pc_shape_write(&shape, &counts, err) && take_vertices(script, counts.vertex_count, err)
           && pc_mesh_from_shape(script->engine, &shape, &object->made.mesh, err)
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

// ---- Models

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
    return pc_script_locate(script, desc->file, PC_FILE_MODEL, &path, err)
           && pc_model_load(script->engine, path, &script->origin->options, &object->made.model, err)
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
