// Grown trees and flowers.
#include "support/stage.h"

#include "scene/levels.h"

#include <string.h>

static pc_mesh_record *grow(pc_growth_desc desc) {
    pc_mesh mesh;
    assert_ok(pc_mesh_grow(stage.engine, &desc, &mesh, &err));
    return pc_mesh_find(stage.engine, mesh, NULL);
}

static bool same_shape(const pc_mesh_record *a, const pc_mesh_record *b) {
    return a->positions.count == b->positions.count
           && memcmp(a->positions.items, b->positions.items, sizeof(pc_vec3) * a->positions.count) == 0;
}

TEST(a_plant_has_the_height_asked_and_follows_its_seed) {
    for (pc_species species = PC_SPECIES_CONIFER; species <= PC_SPECIES_FLOWER; species++) {
        pc_growth_desc desc = pc_growth_defaults(species);
        desc.height = 10;
        const pc_mesh_record *first = grow(desc);
        assert_near(first->bounds.max.y, 10, 0.7);
        require(first->bounds.min.y <= 0.05f && first->bounds.min.y > -1 && same_shape(first, grow(desc)));
        desc.spread = 2;
        assert_near(grow(desc)->bounds.max.x, 2 * first->bounds.max.x, 1e-4);
        desc.spread = 1, desc.seed = 1;
        require(!same_shape(first, grow(desc)));
    }
}

static double covered_area(void) {
    const uint8_t *pixels = render_still();
    double sum = 0;
    for (size_t i = 0; i < (size_t)stage.view.width * stage.view.height; i++) sum += pixels[4 * i + 3];
    return sum;
}

// A pixel here is an 80th of the tree's height, and 40 make a metre.
TEST(a_crown_covers_about_as_much_at_every_level) {
    pc_material_desc paint = unlit(1, 1, 1);
    paint.double_sided = true;
    pc_node node = add_square(paint);
    place(node, (pc_vec3){0, -1, 0}, (pc_vec3){1, 1, 1});
    stage.view.width = stage.view.height = 80;
    stage.view.samples = 4;
    for (pc_species species = PC_SPECIES_CONIFER; species <= PC_SPECIES_ASPEN; species++) {
        pc_growth_desc desc = pc_growth_defaults(species);
        desc.height = 2;
        const pc_mesh_record *tree = grow(desc);
        assert_ok(pc_node_set_parts(stage.engine, node, &(pc_part){tree->handle, make_material(paint)}, 1, &err));
        stage.view.detail_pixels = 0;
        double full = covered_area();
        for (uint32_t number = 1; number < pc_level_count(tree); number++) {
            pc_level level = pc_level_of(stage.engine, tree, number);
            require(2 * level.count < pc_level_of(stage.engine, tree, number - 1).count);
            stage.view.detail_pixels = 1.1f * level.error * 40;
            assert_near(covered_area() / full, 1, 0.2);
        }
    }
}

TEST(bad_values_and_lack_of_memory_are_errors) {
    pc_mesh mesh;
    pc_growth_desc desc = pc_growth_defaults(7);
    assert_fails(pc_mesh_grow(stage.engine, &desc, &mesh, &err), PC_ERROR_ARGUMENT, "growth species");
    desc = pc_growth_defaults(PC_SPECIES_FLOWER);
    for (long refused = 1; !mesh.generation; refused++) {
        pc_error err;
        stage.heap.refused_request = stage.heap.requests + refused;
        require(pc_mesh_grow(stage.engine, &desc, &mesh, &err) || err.code == PC_ERROR_MEMORY);
    }
    stage.heap.refused_request = 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_plant_has_the_height_asked_and_follows_its_seed),
        STAGE_TEST(a_crown_covers_about_as_much_at_every_level),
        STAGE_TEST(bad_values_and_lack_of_memory_are_errors),
    };
    return run_on_stage(tests);
}
