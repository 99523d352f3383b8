// Random scenes, against a test of every triangle by another method: meet its plane, then measure areas in it.
#include "base/maths.h"
#include "base/random.h"
#include "support/stage.h"

enum { NODES = 12, PARTS = 2, INSTANCES = 6, TRIANGLES = 40, CORNERS = 3 * TRIANGLES, ROUNDS = 6, RAYS = 200 };

static pc_random dice;
static pc_vec3 positions[PARTS][CORNERS], shifts[PARTS][CORNERS];
static struct {
    pc_node node;
    pc_mat4 world, instances[INSTANCES];
    uint32_t instance_count;
    float weight;
} things[NODES];

static pc_vec3 within(float size) {
    float x = pc_random_between(&dice, -size, size), y = pc_random_between(&dice, -size, size);
    return (pc_vec3){x, y, pc_random_between(&dice, -size, size)};
}

// Half of them mirror.
static pc_mat4 random_matrix(float spread) {
    pc_transform t = {.translation = within(spread), .scale = {1, 1, 1}};
    t.scale = pc_vec3_add(t.scale, within(0.6f));
    if (pc_random_below(&dice, 2)) t.scale.y = -t.scale.y;
    pc_vec3 axis = within(1);
    t.rotation = pc_quat_from_axis_angle(axis, pc_random_between(&dice, 0, 6));
    return pc_transform_matrix(t);
}

// The second part is double-sided.
static pc_part make_part(int part) {
    for (int i = 0; i < CORNERS; i++) {
        positions[part][i] = i % 3 ? pc_vec3_add(positions[part][i - i % 3], within(0.5f)) : within(1);
        shifts[part][i] = pc_vec3_add((pc_vec3){3, 0, 0}, within(0.2f));
    }
    const pc_morph_target target = {.positions = shifts[part]};
    pc_mesh_desc desc = pc_mesh_defaults();
    desc.positions = positions[part];
    desc.vertex_count = CORNERS;
    desc.targets = &target;
    desc.target_count = 1;
    pc_material_desc material = unlit(1, 1, 1);
    material.double_sided = part;
    pc_part made = {.material = make_material(material)};
    assert_ok(pc_mesh_create(stage.engine, &desc, &made.mesh, &err));
    return made;
}

static void rearrange(int i) {
    things[i].world = random_matrix(4);
    things[i].weight = pc_random_below(&dice, 2) ? pc_random_between(&dice, -1, 1) : 0;
    bool is_instanced = pc_random_below(&dice, 2);
    things[i].instance_count = is_instanced ? INSTANCES : 1;
    for (int k = 0; k < INSTANCES; k++) things[i].instances[k] = is_instanced ? random_matrix(3) : pc_mat4_identity();
    pc_node node = things[i].node;
    assert_ok(pc_node_set_matrix(stage.engine, node, &things[i].world, &err));
    assert_ok(pc_node_set_instances(stage.engine, node, is_instanced ? things[i].instances : NULL, INSTANCES, &err));
    assert_ok(pc_node_set_weight(stage.engine, node, 0, things[i].weight, &err));
}

// Gives the distance, the normal of the winding and the barycentric shares.
static bool meets(const pc_ray *ray, const pc_vec3 p[3], pc_ray_hit *out) {
    pc_vec3 u = pc_vec3_subtract(p[1], p[0]), v = pc_vec3_subtract(p[2], p[0]), n = pc_vec3_cross(u, v);
    pc_vec3 start = pc_vec3_subtract(ray->origin, p[0]);
    out->distance = -pc_vec3_dot(start, n) / pc_vec3_dot(ray->direction, n);
    pc_vec3 q = pc_vec3_add(start, pc_vec3_scale(ray->direction, out->distance));
    float b = pc_vec3_dot(pc_vec3_cross(q, v), n) / pc_vec3_dot(n, n);
    float c = pc_vec3_dot(pc_vec3_cross(u, q), n) / pc_vec3_dot(n, n);
    out->barycentric = (pc_vec2){b, c};
    out->normal = pc_vec3_scale(n, 1 / pc_vec3_length(n));
    return out->distance >= 0 && b >= 0 && c >= 0 && b + c <= 1;
}

static void try_instance(const pc_ray *ray, int thing, uint32_t instance, pc_ray_hit *best) {
    const pc_mat4 matrix = pc_mat4_multiply(&things[thing].world, &things[thing].instances[instance]);
    float weight = ray->deformed ? things[thing].weight : 0;
    for (uint32_t part = 0; part < PARTS; part++)
        for (uint32_t triangle = 0; triangle < TRIANGLES; triangle++) {
            pc_vec3 p[3];
            for (uint32_t k = 0, i = 3 * triangle; k < 3; k++, i++)
                p[k] = pc_mat4_point(&matrix, pc_vec3_add(positions[part][i], pc_vec3_scale(shifts[part][i], weight)));
            pc_ray_hit hit = {.node = things[thing].node, .part = part, .instance = instance, .triangle = triangle};
            if (!meets(ray, p, &hit) || hit.distance > best->distance) continue;
            bool faces_away = pc_vec3_dot(hit.normal, ray->direction) > 0;
            if (faces_away != pc_mat4_mirrors(&matrix) && !ray->backs && part == 0) continue;
            if (faces_away) hit.normal = pc_vec3_scale(hit.normal, -1);
            *best = hit;
        }
}

static bool check_ray(const pc_ray *ray) {
    pc_ray_hit expected = {.distance = ray->range}, hit;
    for (int i = 0; i < NODES; i++)
        for (uint32_t k = 0; k < things[i].instance_count; k++) try_instance(ray, i, k, &expected);
    assert_ok(pc_scene_cast_ray(stage.engine, stage.scene, ray, &hit, &err));
    assert_memory_equal(&hit.node, &expected.node, sizeof hit.node);
    if (!hit.node.generation) return false;
    assert_int_equal(hit.part, expected.part);
    assert_int_equal(hit.instance, expected.instance);
    assert_int_equal(hit.triangle, expected.triangle);
    const double tolerance = 2e-3; // The reference works in floats, and some rays graze.
    assert_near(hit.distance, expected.distance, tolerance);
    assert_near(hit.point.y, ray->origin.y + ray->direction.y * expected.distance, tolerance);
    assert_near(pc_vec3_dot(hit.normal, expected.normal), 1, tolerance);
    assert_near(hit.barycentric.x, expected.barycentric.x, tolerance);
    assert_near(hit.barycentric.y, expected.barycentric.y, tolerance);
    return true;
}

TEST(rays_agree_with_brute_force_as_the_scene_changes) {
    dice.state = 11;
    pc_part parts[PARTS];
    for (int part = 0; part < PARTS; part++) parts[part] = make_part(part);
    const pc_node_desc desc = pc_node_defaults();
    for (int i = 0; i < NODES; i++) {
        assert_ok(pc_node_create(stage.engine, stage.scene, &desc, &things[i].node, &err));
        assert_ok(pc_node_set_parts(stage.engine, things[i].node, parts, PARTS, &err));
    }
    int hits = 0;
    for (int round = 0; round < ROUNDS; round++) {
        for (int i = 0; i < NODES; i++)
            if (round == 0 || pc_random_below(&dice, 2)) rearrange(i);
        for (int i = 0; i < RAYS; i++) {
            pc_ray ray = {.stamp = PC_STAMP, .origin = within(7), .backs = i & 1, .deformed = i & 2};
            ray.direction = pc_vec3_normalize_or(pc_vec3_subtract(within(3), ray.origin), (pc_vec3){0, 0, 1});
            if (i % 7 == 0) ray.direction = (pc_vec3){0, ray.origin.y > 0 ? -1 : 1, 0};
            ray.range = i % 5 ? INFINITY : 6;
            hits += check_ray(&ray);
        }
    }
    assert_in_range(hits, ROUNDS * RAYS / 4, ROUNDS * RAYS * 9 / 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(rays_agree_with_brute_force_as_the_scene_changes),
    };
    return run_on_stage(tests);
}
