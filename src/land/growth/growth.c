// From a species to a mesh whose levels of detail share one array of vertices.
#include "land/growth/grower.h"

#include "scene/levels.h"

static const char *const species_names[] = {"conifer", "aspen", "flower", NULL};

// The errors are shares of the height: how small a detail must look before the next level can stand in.
static const struct {
    void (*grow)(pc_grower *g);
    float height, errors[PC_GROWTH_LEVELS];
    uint32_t color, stem_color;
} SPECIES[] = {
    [PC_SPECIES_CONIFER] = {pc_grow_conifer, 14, {0, 0.0016f, 0.0036f, 0.008f}, 0x34502f, 0x52412f},
    [PC_SPECIES_ASPEN] = {pc_grow_aspen, 14, {0, 0.0018f, 0.004f, 0.009f}, 0x7d9a38, 0xcfccb8},
    [PC_SPECIES_FLOWER] = {pc_grow_flower, 0.45f, {0, 0.018f, 0.04f, 0.07f}, 0xf4f2e8, 0x55782c},
};

static void fill_preset(uint32_t species, void *desc) { *(pc_growth_desc *)desc = pc_growth_defaults(species); }
const pc_field_presets pc_growth_presets = {species_names, fill_preset};

#define PC_FIELD_OWNER pc_growth_desc
static const pc_field growth_rows[] = {
    PC_CHOICE_ROW(species, species_names, "Its form. Name it as the preset, to get its usual size and colours too."),
    PC_ROW(seed, WHOLE, 0, UINT32_MAX, "", "Chooses one plant of the species."),
    PC_ROW(height, NUMBER, 0, 1000, "m", "At 0, the shape is not a plant."),
    PC_ROW(spread, NUMBER, 0.25, 4, "", "Multiplies its width."),
    PC_ROW(color, RGB, 0, 1, "", "Of the needles, the leaves or the petals."),
    PC_ROW(stem_color, RGB, 0, 1, "", "Of the bark or the stalks."),
};
const pc_field_table pc_growth_fields = PC_TABLE("growth", growth_rows);

// An unknown species is kept, for pc_mesh_grow() to refuse.
pc_growth_desc pc_growth_defaults(pc_species species) {
    size_t known = (size_t)species < PC_COUNT_OF(SPECIES) ? species : PC_SPECIES_CONIFER;
    return (pc_growth_desc){PC_STAMP,
                            species,
                            .height = SPECIES[known].height,
                            .spread = 1,
                            .color = pc_rgb_from_hex(SPECIES[known].color),
                            .stem_color = pc_rgb_from_hex(SPECIES[known].stem_color)};
}

static void scale_to_size(pc_grower *g) {
    float height = g->desc->height, spread = g->desc->spread;
    for (size_t i = 0; i < g->positions.count; i++) {
        pc_vec3 *position = &g->positions.items[i], *normal = &g->normals.items[i];
        *position = (pc_vec3){position->x * height * spread, position->y * height, position->z * height * spread};
        *normal = pc_unit_or_up((pc_vec3){normal->x, normal->y * spread, normal->z});
    }
}

// `ends` says where each level's corners end.
static bool make_mesh(pc_engine *engine, const pc_grower *g, const uint32_t *ends, pc_mesh *out, pc_error *err) {
    const pc_mesh_desc desc = {.stamp = PC_STAMP,
                               .vertex_count = (uint32_t)g->positions.count,
                               .positions = g->positions.items,
                               .normals = g->normals.items,
                               .colors = g->colors.items,
                               .index_count = ends[0],
                               .indices = g->corners.items};
    bool ok = pc_mesh_create(engine, &desc, out, err);
    for (int level = 1; ok && level < PC_GROWTH_LEVELS; level++)
        ok = pc_levels_append(engine, pc_mesh_find(engine, *out, NULL), g->corners.items + ends[level - 1],
                              ends[level] - ends[level - 1], SPECIES[g->desc->species].errors[level] * g->desc->height,
                              err);
    return ok;
}

bool pc_mesh_grow(pc_engine *engine, const pc_growth_desc *desc, pc_mesh *out, pc_error *err) {
    pc_mesh mesh = *out = (pc_mesh){0};
    if (!pc_check_stamp(desc->stamp, "growth", err) || !pc_fields_check(&pc_growth_fields, desc, "growth", err))
        return false;
    if (desc->height == 0) return pc_fail(err, PC_ERROR_ARGUMENT, "growth height is 0");
    pc_grower g = {desc, &engine->context.allocator, .err = err};
    uint32_t ends[PC_GROWTH_LEVELS];
    for (; g.level < PC_GROWTH_LEVELS; g.level++) {
        SPECIES[desc->species].grow(&g);
        ends[g.level] = (uint32_t)g.corners.count;
    }
    if (!g.has_failed) scale_to_size(&g);
    bool ok = !g.has_failed && make_mesh(engine, &g, ends, &mesh, err);
    void *blocks[] = {g.positions.items, g.normals.items, g.colors.items, g.corners.items};
    for (size_t i = 0; i < PC_COUNT_OF(blocks); i++) pc_release(g.allocator, blocks[i]);
    if (ok)
        *out = mesh;
    else
        pc_mesh_destroy(engine, mesh);
    return ok;
}
