// Kinds of plant.
#include "image/bitmap.h"
#include "land/impostor/impostor.h"
#include "land/plants/fields.h"
#include "scenefile/script.h"

typedef struct plants_desc {
    pc_plants_desc plants;
    const char *name, *density_file, *impostor_file;
    pc_mesh shape;
    bool visible, casts_shadow;
} plants_desc;

#define PC_FIELD_OWNER plants_desc
static const pc_field plants_rows[] = {
    PC_TEXT_ROW(name, "What paths find it by."),
    PC_HANDLE_ROW(shape, "shapes", "One plant, or a part of one."),
    PC_PLANT_ROWS(plants.),
    PC_TEXT_ROW(density_file, "A picture of the area, with its top at -Z. Its red multiplies the density."),
    PC_TEXT_ROW(impostor_file, "The JSON file of an impostor that was baked beforehand."),
    PC_FLAG_ROW(visible, "Whether they are drawn."),
    PC_FLAG_ROW(casts_shadow, "Blades never do."),
};
static const pc_field_table plants_fields = PC_TABLE("plants", plants_rows);
#undef PC_FIELD_OWNER

#define PC_FIELD_OWNER pc_part
static const pc_field part_rows[] = {
    PC_ROW_AS("shape", mesh, PC_FIELD_HANDLE, PC_RANGE(0, 0, ""), .help = "In the plant's space.", .section = "shapes"),
    PC_HANDLE_ROW(material, "materials", "Of the shape."),
};
static const pc_field_table part_fields = PC_TABLE("plant_part", part_rows);
#undef PC_FIELD_OWNER

static void plants_defaults(void *desc) {
    *(plants_desc *)desc = (plants_desc){pc_plants_defaults(), "", "", "", .visible = true, .casts_shadow = true};
}

// The parts are the objects that follow it. They are made later, so the shapes and materials that they name are
// looked up here.
static bool list_parts(pc_script *script, pc_object *object, pc_plants_desc *plants, pc_error *err) {
    const plants_desc *desc = object->desc;
    const pc_object *objects = script->objects.items, *end = objects + object->end;
    pc_part *parts = pc_arena_allocate(&script->arena, (size_t)(end - object), sizeof *parts, err);
    if (!parts) return false;
    plants->parts = parts;
    if (desc->shape.generation) parts[plants->part_count++] = (pc_part){desc->shape, plants->material};
    for (const pc_object *child = object + 1; child < end; child++) {
        const pc_part *named = child->desc;
        if (!named->mesh.slot) return pc_fail(err, PC_ERROR_FORMAT, "each of its parts needs a shape");
        parts[plants->part_count++] =
            (pc_part){objects[named->mesh.slot - 1].made.mesh,
                      named->material.slot ? objects[named->material.slot - 1].made.material : (pc_material){0}};
    }
    return true;
}

static bool load_files(pc_script *script, const plants_desc *desc, pc_image *picture, pc_impostor *impostor,
                       pc_error *err) {
    const char *path;
    return (!*desc->density_file
            || (pc_script_locate(script, desc->density_file, PC_FILE_PICTURE, &path, err)
                && pc_image_load(script->engine, path, &script->origin->options, picture, err)))
           && (!*desc->impostor_file
               || (pc_script_locate(script, desc->impostor_file, PC_FILE_IMPOSTOR, &path, err)
                   && pc_impostor_load(script->engine, path, &script->origin->options, impostor, err)));
}

// Counts the pictures of an impostor that is to be baked against the load's limits.
static bool take_atlases(pc_script *script, const pc_plant_impostor *wanted, pc_error *err) {
    enum { ATLASES = 3 }; // Albedo, normals and depth.
    if (!wanted->enabled || wanted->baked) return true;
    pc_impostor plan = {wanted->layout, wanted->views, .cell_size = wanted->cell_size};
    if (!pc_impostor_lay_out(&plan, err)) return false;
    const pc_bitmap header = {plan.columns * plan.cell_size, plan.rows * plan.cell_size, .layer_count = ATLASES};
    return pc_bitmap_take(&script->reading, &header, err) || pc_fail_within(err, "its impostor");
}

static bool create_plants(pc_script *script, pc_object *object, pc_error *err) {
    const plants_desc *desc = object->desc;
    pc_engine *engine = script->engine;
    pc_plants_desc plants = desc->plants;
    pc_impostor impostor = {0};
    if (*desc->impostor_file) plants.impostor.enabled = true, plants.impostor.baked = &impostor;
    pc_node *node = &object->made.node;
    bool ok = list_parts(script, object, &plants, err) && take_atlases(script, &plants.impostor, err)
              && load_files(script, desc, &plants.scatter.picture, &impostor, err)
              && pc_plants_create(engine, script->info.scene, &plants, node, err)
              && pc_node_set_visible(engine, *node, desc->visible, err)
              && pc_node_set_casts_shadow(engine, *node, desc->casts_shadow, err);
    pc_image_destroy(engine, plants.scatter.picture);
    pc_impostor_destroy(engine, &impostor);
    script->info.item_count++;
    return ok;
}

static const pc_section part_section = {
    "parts",
    "The shapes of one plant, such as its trunk and its leaves.",
    PC_LAYOUT_LIST,
    &part_fields,
    .size = sizeof(pc_part),
};

const pc_section pc_plants_section = {
    "plants",
    "Kinds of grass, flower and tree, each scattered over the ground.",
    PC_LAYOUT_LIST,
    &plants_fields,
    sizeof(plants_desc),
    {&part_section},
    .defaults = plants_defaults,
    .create = create_plants,
};
