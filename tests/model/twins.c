// The corpus's awkward files against their clean twins, before anything is drawn: the same surface, facing the same
// way, in the same colours.
#include "fixture.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Integrals over the surface, which do not depend on how it is cut into triangles or nodes.
enum { AREA, MOMENT, FACING = MOMENT + 3, COLOR = FACING + 1, MEASURES = COLOR + 4 };

static void add_primitive(const pc_document *document, const pc_document_primitive *primitive, const pc_mat4 *world,
                          double *sums) {
    const pc_geometry *geometry = &primitive->geometry;
    const pc_material_desc *desc = &document->materials.items[primitive->material].desc;
    for (const uint32_t *t = geometry->indices; t < geometry->indices + geometry->index_count; t += 3) {
        pc_vec3 p[3];
        for (int i = 0; i < 3; i++) p[i] = pc_mat4_point(world, geometry->positions[t[i]]);
        pc_vec3 twice = pc_vec3_cross(pc_vec3_subtract(p[1], p[0]), pc_vec3_subtract(p[2], p[0]));
        double share = pc_vec3_length(twice) / 6;
        sums[FACING] += (pc_mat4_mirrors(world) ? -1 : 1) * pc_vec3_dot(twice, p[0]) / 6;
        for (int i = 0; i < 3; i++) {
            pc_rgba c = geometry->colors ? geometry->colors[t[i]] : (pc_rgba){1, 1, 1, 1};
            const double values[MEASURES] = {1,
                                             p[i].x,
                                             p[i].y,
                                             p[i].z,
                                             0,
                                             c.r * desc->base_color.r,
                                             c.g * desc->base_color.g,
                                             c.b * desc->base_color.b,
                                             c.a * desc->alpha};
            for (int k = 0; k < MEASURES; k++) sums[k] += share * values[k];
        }
    }
}

// False for one that deforms or is animated. The corpus's checker compares their pictures.
static bool measure(const char *path, double *sums) {
    const pc_document *document = load_model(path);
    if (document->clips.count || document->skins.count || document->meshes.items[0].target_count) return false;
    if (has_omission(document, "texture") || has_omission(document, "material"))
        fail_test("%s: %s", path, document->omissions.items[0]);
    pc_mat4 world[64];
    require(document->nodes.count <= PC_COUNT_OF(world));
    for (size_t i = 0; i < document->nodes.count; i++) {
        const pc_document_node *node = &document->nodes.items[i];
        world[i] = node->has_matrix ? node->matrix : pc_transform_matrix(node->transform);
        if (node->parent != PC_NO_INDEX) world[i] = pc_mat4_multiply(&world[node->parent], &world[i]);
        const pc_document_mesh *mesh = node->mesh == PC_NO_INDEX ? NULL : &document->meshes.items[node->mesh];
        for (uint32_t k = 0; mesh && k < mesh->primitive_count; k++)
            add_primitive(document, &document->primitives.items[mesh->first_primitive + k], &world[i], sums);
    }
    return true;
}

TEST(test_twins_have_the_same_surface) {
    const char *corpus = getenv("PETRICHOR_CORPUS");
    char path[1024];
    glob_t odds, cleans;
    snprintf(path, sizeof path, "%s/twins/*/odd.[go][lb]*", corpus);
    require(glob(path, 0, NULL, &odds) == 0);
    snprintf(path, sizeof path, "%s/twins/*/clean.[go][lb]*", corpus);
    require(glob(path, 0, NULL, &cleans) == 0 && cleans.gl_pathc == odds.gl_pathc);
    size_t compared = 0;
    for (size_t i = 0; i < odds.gl_pathc; i++) {
        const char *odd = odds.gl_pathv[i];
        double odd_sums[MEASURES] = {0}, clean_sums[MEASURES] = {0};
        if (!measure(odd, odd_sums) || !measure(cleans.gl_pathv[i], clean_sums)) continue;
        compared++;
        require(clean_sums[AREA] > 0);
        for (int k = 0; k < MEASURES; k++)
            if (fabs(odd_sums[k] - clean_sums[k]) > 0.002 * clean_sums[AREA]) // Room for 8-bit colours and weights.
                fail_test("%s: measure %d is %g, not %g", odd, k, odd_sums[k], clean_sums[k]);
    }
    require(compared > 0);
    globfree(&odds);
    globfree(&cleans);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_twins_have_the_same_surface),
    };
    return getenv("PETRICHOR_CORPUS") ? cmocka_run_group_tests(tests, NULL, NULL) : 77;
}
