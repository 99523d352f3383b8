// Random poses, against rigid meshes whose vertices were moved here by the formulas of the glTF specification.
#include "figures.h"

#include "base/random.h"
#include "scene/deform.h"

#include <string.h>

enum { VERTICES = 6, JOINTS = 7, SETS = 3, TARGETS = 3, ROUNDS = 24 };

typedef struct shape {
    pc_vec3 positions[VERTICES], normals[VERTICES];
    pc_vec4 tangents[VERTICES];
    pc_vec2 uvs[VERTICES];
} shape;

typedef struct figure {
    shape rest;
    pc_influences influences[VERTICES][SETS];
    pc_vec3 shifts[TARGETS][3][VERTICES];
    pc_morph_target targets[TARGETS];
    pc_node joints[JOINTS];
    pc_mat4 inverse_binds[JOINTS];
} figure;

static float around_zero(pc_random *random, float reach) { return pc_random_between(random, -reach, reach); }

static pc_vec3 near_to(pc_random *random, pc_vec3 middle, float reach) {
    float x = around_zero(random, reach), y = around_zero(random, reach), z = around_zero(random, reach);
    return pc_vec3_add(middle, (pc_vec3){x, y, z});
}

static pc_transform random_transform(pc_random *random) {
    pc_vec3 move = near_to(random, ZERO, 0.2f), turn = near_to(random, ZERO, 0.2f), scale = near_to(random, ONE, 0.3f);
    return (pc_transform){move, {turn.x, turn.y, turn.z, sqrtf(1 - pc_vec3_dot(turn, turn))}, scale};
}

static void make_vertex(figure *f, int v, pc_random *random) {
    pc_mesh_desc square = square_desc();
    f->rest.positions[v] = pc_vec3_scale(square.positions[square.indices[v]], 0.6f);
    f->rest.uvs[v] = square.uvs[0][square.indices[v]];
    f->rest.normals[v] = near_to(random, (pc_vec3){0, 0, 1}, 0.3f);
    f->rest.tangents[v] = (pc_vec4){1, around_zero(random, 0.3f), 0, 1};
    for (int i = 0; i < 4 * SETS; i++) {
        f->influences[v][i / 4].joints[i % 4] = (uint16_t)pc_random_below(random, JOINTS);
        f->influences[v][i / 4].weights[i % 4] = i == v ? 1 : pc_max(around_zero(random, 1) + 0.4f * (v - 2), 0);
    }
    for (int i = 0; i < 3 * TARGETS; i++) f->shifts[i / 3][i % 3][v] = near_to(random, ZERO, 0.15f);
}

// The round decides which of normals and tangents the targets move.
static void make_figure(figure *f, int round, pc_random *random) {
    for (int v = 0; v < VERTICES; v++) make_vertex(f, v, random);
    for (int t = 0; t < TARGETS; t++)
        f->targets[t] = (pc_morph_target){NULL, f->shifts[t][0], round & 1 && t ? f->shifts[t][1] : NULL,
                                          round & 2 ? f->shifts[t][2] : NULL, around_zero(random, 1.5f)};
    for (int j = 0; j < JOINTS; j++) {
        f->joints[j] = add_joint(j ? f->joints[(j - 1) / 2] : (pc_node){0}, ZERO);
        pc_transform transform = random_transform(random);
        if (j == 0 && round & 4) transform.scale.x *= -1;
        assert_ok(pc_node_set_transform(stage.engine, f->joints[j], transform, &err));
        f->inverse_binds[j] = pc_transform_matrix(random_transform(random));
    }
}

static pc_mat4 blend_joints(const figure *f, int v) {
    pc_mat4 sum = {0};
    for (int i = 0; i < 4 * SETS; i++) {
        const pc_influences *set = &f->influences[v][i / 4];
        pc_mat4 world;
        assert_ok(pc_node_world_matrix(stage.engine, f->joints[set->joints[i % 4]], &world, &err));
        pc_mat4 joint = pc_mat4_multiply(&world, &f->inverse_binds[set->joints[i % 4]]);
        for (int k = 0; k < 16; k++) sum.m[k] += set->weights[i % 4] * joint.m[k];
    }
    for (int k = 0; k < 16; k++) sum.m[k] /= sum.m[15];
    return sum;
}

static pc_vec3 plus(pc_vec3 v, const pc_vec3 *shifts, int i, float weight) {
    return shifts ? pc_vec3_add(v, pc_vec3_scale(shifts[i], weight)) : v;
}

// A mirrored figure has its triangles wound the other way.
static shape bake(const figure *f) {
    shape baked;
    for (int v = 0; v < VERTICES; v++) {
        pc_vec3 p = f->rest.positions[v], n = f->rest.normals[v], t = {1, f->rest.tangents[v].y, 0};
        for (const pc_morph_target *target = f->targets; target < f->targets + TARGETS; target++) {
            p = plus(p, target->positions, v, target->rest_weight);
            n = plus(n, target->normals, v, target->rest_weight);
            t = plus(t, target->tangents, v, target->rest_weight);
        }
        pc_mat4 m = blend_joints(f, v), inverse;
        require(pc_mat4_invert(&m, &inverse));
        int to = pc_mat4_mirrors(&m) ? VERTICES - 1 - v : v;
        t = pc_mat4_direction(&m, t);
        baked.positions[to] = pc_mat4_point(&m, p);
        baked.normals[to] =
            (pc_vec3){pc_vec3_dot(pc_mat4_column(&inverse, 0), n), pc_vec3_dot(pc_mat4_column(&inverse, 1), n),
                      pc_vec3_dot(pc_mat4_column(&inverse, 2), n)};
        baked.tangents[to] = (pc_vec4){t.x, t.y, t.z, to == v ? 1 : -1};
        baked.uvs[to] = f->rest.uvs[v];
    }
    return baked;
}

static pc_mesh_desc mesh_of(const shape *s) {
    return (pc_mesh_desc){PC_STAMP,   PC_TOPOLOGY_TRIANGLES, VERTICES,       s->positions,
                          s->normals, s->tangents,           .uvs = {s->uvs}};
}

static pc_node add_figure(const figure *f, pc_material_desc material) {
    pc_mesh_desc mesh = mesh_of(&f->rest);
    mesh.influence_sets = SETS;
    mesh.influences = (const pc_influences *)f->influences;
    mesh.target_count = TARGETS;
    mesh.targets = f->targets;
    pc_node node = add_mesh(mesh, material);
    assert_ok(
        pc_node_set_skin(stage.engine, node, &(pc_skin_desc){PC_STAMP, JOINTS, f->joints, f->inverse_binds}, &err));
    return node;
}

// Rounding may move an edge across a pixel's centre.
static void assert_looks_like(pc_rgba expected[STAGE_SIDE][STAGE_SIDE]) {
    int differing = 0;
    for (int y = 0; y < STAGE_SIDE; y++)
        for (int x = 0; x < STAGE_SIDE; x++) differing += !(fabsf(stage.pixels[y][x].r - expected[y][x].r) < 0.005f);
    assert_in_range(differing, 0, 2);
}

static void check_positions(pc_node node, const shape *baked, bool mirrored) {
    pc_bounds bounds = scene_bounds();
    const pc_node_record *record = pc_node_lookup(stage.engine, node, NULL);
    pc_vec3 posed[VERTICES];
    pc_deform_positions(record, pc_mesh_find(stage.engine, record->parts[0].mesh, NULL), 0, posed);
    for (int v = 0; v < VERTICES; v++) {
        pc_vec3 p = baked->positions[mirrored ? VERTICES - 1 - v : v];
        assert_near(pc_vec3_length(pc_vec3_subtract(pc_mat4_point(&record->world, posed[v]), p)), 0, 1e-5);
        pc_bounds with = pc_bounds_with(bounds, p);
        assert_memory_equal(&with, &bounds, sizeof bounds);
    }
}

TEST(a_posed_mesh_is_placed_lit_and_bounded_like_a_baked_one) {
    stage.view.plain = true; // Shadow maps are fitted to bounds, which are looser around a posed mesh.
    add_light(sunlight(PC_PI), ZERO, (pc_vec3){-0.48f, -0.36f, -0.8f});
    pc_material_desc material = physical(1, 0, 1);
    material.normal_map.texture = stage_texture(1, 1, PC_PIXEL_FLOAT, &(pc_rgba){0.75f, 0.7f, 0.85f, 1});
    pc_random random = {5};
    int covered = 0;
    for (int round = 0; round < ROUNDS; round++) {
        figure f;
        make_figure(&f, round, &random);
        shape baked = bake(&f);
        pc_node node = add_mesh(mesh_of(&baked), material);
        covered += count_covered();
        pc_rgba expected[STAGE_SIDE][STAGE_SIDE];
        memcpy(expected, stage.pixels, sizeof expected);
        pc_node_destroy(stage.engine, node);

        node = add_figure(&f, material);
        assert_ok(pc_node_set_transform(stage.engine, node, random_transform(&random), &err));
        const pc_mat4 as_it_is = pc_mat4_identity();
        if (round & 8) assert_ok(pc_node_set_instances(stage.engine, node, &as_it_is, 1, &err));
        draw();
        assert_looks_like(expected);
        check_positions(node, &baked, round & 4);
        pc_node_destroy(stage.engine, node);
    }
    require(covered > ROUNDS * 100);
}

int main(void) {
    const struct CMUnitTest tests[] = {STAGE_TEST(a_posed_mesh_is_placed_lit_and_bounded_like_a_baked_one)};
    return run_on_stage(tests);
}
