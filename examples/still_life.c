// A still life made of nothing but shapes and patterns: no file is read.
#include <petrichor/petrichor.h>

#include <math.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const float pi = 3.14159265f;
static const float table_side = 4;

// The first failure is kept, and makes all later steps do nothing.
typedef struct studio {
    pc_engine *engine;
    pc_scene scene;
    pc_node reflection;   // Whatever is put under it appears upside down, below the table.
    pc_vec4 blockers[80]; // Balls (centre and radius) that keep light from the table.
    size_t blocker_count;
    pc_error err;
} studio;

#define TRY(s, function, ...) ((void)((s)->err.code || function((s)->engine, __VA_ARGS__, &(s)->err)))

static pc_rgba opaque(uint32_t hex) {
    pc_rgb color = pc_rgb_from_hex(hex);
    return (pc_rgba){color.r, color.g, color.b, 1};
}

static pc_material_desc finish(uint32_t hex, float metallic, float roughness) {
    pc_material_desc material = pc_material_defaults();
    material.base_color = pc_rgb_from_hex(hex);
    material.metallic = metallic;
    material.roughness = roughness;
    return material;
}

static pc_texture paint(studio *s, pc_pattern pattern, pc_pixel_format format, uint32_t side) {
    pc_texture texture = {0};
    pattern.format = format;
    pattern.width = pattern.height = side;
    TRY(s, pc_texture_from_pattern, &pattern, &texture);
    return texture;
}

static pc_transform at(float x, float y, float z) {
    pc_transform transform = pc_transform_identity();
    transform.translation = (pc_vec3){x, y, z};
    return transform;
}

static pc_node_desc describe(studio *s, pc_shape shape, pc_material_desc material, pc_transform transform) {
    pc_node_desc desc = pc_node_defaults();
    desc.transform = transform;
    TRY(s, pc_mesh_from_shape, &shape, &desc.mesh);
    TRY(s, pc_material_create, &material, &desc.material);
    return desc;
}

// Puts a thing on the table, and its reflection under it. `instances` may be NULL.
static void put(studio *s, pc_node_desc desc, const pc_mat4 *instances, uint32_t count) {
    for (int copy = 0; copy < 2; copy++) {
        pc_node node = {0};
        TRY(s, pc_node_create, s->scene, &desc, &node);
        TRY(s, pc_node_set_instances, node, instances, count);
        desc.parent = s->reflection;
    }
}

static void block_light(studio *s, float x, float y, float z, float radius) {
    if (s->blocker_count < COUNT(s->blockers)) s->blockers[s->blocker_count++] = (pc_vec4){x, y, z, radius};
}

static void add_ball(studio *s, float x, float z, float radius, pc_material_desc material) {
    pc_shape ball = pc_shape_sphere(radius);
    ball.segments = 96;
    ball.rings = 48;
    pc_transform place = at(x, radius, z);
    place.rotation = pc_quat_from_axis_angle((pc_vec3){1, 0, 1}, 0.5f);
    put(s, describe(s, ball, material, place), NULL, 0);
    block_light(s, x, radius, z, radius);
}

// Rounds a polygon by cutting its corners (Chaikin, 1974). It doubles the count.
static uint32_t round_corners(pc_vec2 *points, uint32_t count) {
    points[2 * count - 1] = points[count - 1];
    for (uint32_t i = count - 1; i > 0; i--) {
        pc_vec2 a = points[i - 1], b = points[i];
        points[2 * i] = (pc_vec2){0.25f * a.x + 0.75f * b.x, 0.25f * a.y + 0.75f * b.y};
        points[2 * i - 1] = (pc_vec2){0.75f * a.x + 0.25f * b.x, 0.75f * a.y + 0.25f * b.y};
    }
    return 2 * count;
}

// `outline` has at most 16 points.
static void add_turned(studio *s, const pc_vec2 *outline, uint32_t count, pc_material_desc material, float x, float z) {
    enum { ROUNDINGS = 3 };
    pc_vec2 profile[16 << ROUNDINGS];
    for (uint32_t i = 0; i < count; i++) profile[i] = outline[i];
    for (int i = 0; i < ROUNDINGS; i++) count = round_corners(profile, count);
    pc_shape shape = pc_shape_lathe(profile, count);
    shape.segments = 96;
    shape.crease_angle = pi / 2;
    put(s, describe(s, shape, material, at(x, 0, z)), NULL, 0);
}

static void add_vase(studio *s, float x, float z) {
    static const pc_vec2 outline[] = {{0, 0},          {0.095f, 0},     {0.095f, 0.015f}, {0.08f, 0.03f},
                                      {0.19f, 0.17f},  {0.185f, 0.32f}, {0.05f, 0.41f},   {0.035f, 0.52f},
                                      {0.08f, 0.585f}, {0.07f, 0.595f}, {0.025f, 0.53f},  {0, 0.45f}};
    pc_pattern streaks = pc_pattern_noise(opaque(0x05323f), opaque(0x2fa39c), 5);
    streaks.octaves = 6;
    pc_material_desc glaze = finish(0xffffff, 0, 0.12f);
    glaze.base_color_map.texture = paint(s, streaks, PC_PIXEL_SRGB8, 512);
    glaze.base_color_map.scale = (pc_vec2){3, 0.4f};
    add_turned(s, outline, COUNT(outline), glaze, x, z);
    block_light(s, x, 0.2f, z, 0.18f);
    block_light(s, x, 0.04f, z, 0.085f);
}

// A normal map of shallow dents in a honeycomb.
static pc_rgba hammer_marks(void *user, pc_vec2 uv) {
    (void)user;
    pc_vec2 a = {uv.x - 0.5f, (uv.y - 0.5f) * sqrtf(3)};
    pc_vec2 b = {uv.x - roundf(uv.x), (uv.y - roundf(uv.y)) * sqrtf(3)};
    pc_vec2 from_middle = a.x * a.x + a.y * a.y < b.x * b.x + b.y * b.y ? a : b;
    return (pc_rgba){0.5f - 0.5f * from_middle.x, 0.5f + 0.5f * from_middle.y, 1, 1};
}

static void add_cup(studio *s, float x, float z) {
    static const pc_vec2 outline[] = {{0, 0},           {0.075f, 0},     {0.075f, 0.012f}, {0.06f, 0.02f},
                                      {0.13f, 0.06f},   {0.155f, 0.15f}, {0.15f, 0.2f},    {0.158f, 0.21f},
                                      {0.142f, 0.212f}, {0.145f, 0.15f}, {0.12f, 0.06f},   {0, 0.03f}};
    pc_material_desc copper = finish(0xf2a582, 1, 0.24f);
    copper.normal_map.texture = paint(s, pc_pattern_custom(hammer_marks, NULL), PC_PIXEL_RGBA8, 64);
    copper.normal_map.scale = (pc_vec2){36, 15};
    copper.normal_scale = 0.22f;
    add_turned(s, outline, COUNT(outline), copper, x, z);
    block_light(s, x, 0.135f, z, 0.145f);
}

static void add_pearls(studio *s, float x, float z) {
    enum { PEARLS = 34 };
    const float radius = 0.0145f;
    pc_mat4 places[PEARLS];
    float heading = -0.9f;
    for (int i = 0; i < PEARLS; i++) {
        places[i] = pc_transform_matrix(at(x, radius, z));
        block_light(s, x, radius, z, radius);
        heading += 0.2f * sinf(0.27f * (float)i + 0.7f);
        x += 2 * radius * cosf(heading);
        z += 2 * radius * sinf(heading);
    }
    put(s, describe(s, pc_shape_sphere(radius), finish(0xfff3e6, 0.35f, 0.2f), at(0, 0, 0)), places, PEARLS);
}

// A ball hides (r / d)^2 of the sky from a point, weighted by the cosine of its direction.
static pc_rgba table_occlusion(void *user, pc_vec2 uv) {
    const studio *s = user;
    float open = 1;
    for (const pc_vec4 *ball = s->blockers; ball < s->blockers + s->blocker_count; ball++) {
        float dx = (uv.x - 0.5f) * table_side - ball->x, dz = (uv.y - 0.5f) * table_side - ball->z;
        float squared = dx * dx + ball->y * ball->y + dz * dz;
        open *= fmaxf(1 - ball->w * ball->w * ball->y / (squared * sqrtf(squared)), 0);
    }
    return (pc_rgba){open * open, 0, 0, 1}; // Squared, since most of the light comes from above.
}

// A pool of light in the middle, fading to nothing well before the edge.
static pc_rgba table_color(void *user, pc_vec2 uv) {
    (void)user;
    float x = 2 * uv.x - 1, z = 2 * uv.y - 1, inside = fmaxf(1 - x * x - z * z, 0);
    const float opacity = 0.9f; // The rest lets the reflections through.
    return (pc_rgba){inside, inside, inside, opacity * inside * inside * (3 - 2 * inside)};
}

static void add_table(studio *s) {
    pc_material_desc stone = finish(0x6e6a67, 0, 1);
    stone.alpha_mode = PC_ALPHA_BLEND;
    stone.base_color_map.texture = paint(s, pc_pattern_custom(table_color, NULL), PC_PIXEL_FLOAT, 128);
    stone.occlusion_map.texture = paint(s, pc_pattern_custom(table_occlusion, s), PC_PIXEL_RGBA8, 768);
    pc_node_desc desc = describe(s, pc_shape_plane(table_side, table_side), stone, at(0, 0, 0));
    pc_node table = {0};
    TRY(s, pc_node_create, s->scene, &desc, &table);
}

static void arrange(studio *s) {
    pc_node_desc mirror = pc_node_defaults();
    mirror.transform.scale.y = -1;
    TRY(s, pc_scene_create, &s->scene);
    TRY(s, pc_node_create, s->scene, &mirror, &s->reflection);

    add_vase(s, -0.13f, -0.2f);
    add_cup(s, 0.29f, -0.17f);
    add_ball(s, -0.36f, 0.2f, 0.105f, finish(0xffd28c, 1, 0.1f));
    add_ball(s, 0.47f, 0.0f, 0.05f, finish(0xb3160f, 0, 0.15f));
    pc_material_desc inlay = finish(0xffffff, 0, 0.25f);
    inlay.base_color_map.texture =
        paint(s, pc_pattern_checker(opaque(0xeee4d0), opaque(0x1c2230)), PC_PIXEL_SRGB8, 1024);
    inlay.base_color_map.scale.x = 2;
    add_ball(s, 0.12f, 0.08f, 0.075f, inlay);
    add_pearls(s, -0.2f, 0.4f);
    add_table(s);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: still_life OUT.png\n");
        return 2;
    }
    pc_view_desc view = pc_view_defaults();
    view.viewpoint = PC_VIEWPOINT_LOOK_AT;
    view.position = (pc_vec3){0.75f, 0.72f, 2.1f};
    view.target = (pc_vec3){0.03f, 0.215f, 0};
    view.camera.vertical_fov = 23.5f * pi / 180;
    view.background_color = pc_rgb_from_hex(0x30353f);
    view.samples = 8;

    pc_engine_desc setup = pc_engine_defaults();
    studio s = {0};
    pc_image image = {0};
    pc_engine_create(&setup, &s.engine, &s.err);
    arrange(&s);
    TRY(&s, pc_scene_render, s.scene, &view, &image);
    TRY(&s, pc_image_save_png, image, argv[1]);
    if (s.err.code) fprintf(stderr, "still_life: %s\n", s.err.message);
    pc_engine_destroy(s.engine);
    return s.err.code ? 1 : 0;
}
