// A street at night in the rain. The program lists what is there and moves a walker; the light, the rain and the
// reflections are the engine's.
#include <petrichor/petrichor.h>

#include <math.h>
#include <stdio.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

static const float pi = 3.14159265f;
static const uint32_t iron = 0x191b24, stone = 0xa09a92;
static const pc_element no_parent;

// The first failure is kept, and makes all later calls do nothing.
typedef struct street {
    pc_engine *engine;
    pc_side side;
    pc_texture bricks, brick_bumps;
    pc_element walker, legs[2];
    pc_error err;
} street;

#define TRY(s, function, ...) ((void)((s)->err.code || function((s)->engine, __VA_ARGS__, &(s)->err)))

static pc_rgba opaque(uint32_t hex) {
    pc_rgb color = pc_rgb_from_hex(hex);
    return (pc_rgba){color.r, color.g, color.b, 1};
}

static pc_texture paint(street *s, pc_pattern pattern) {
    pc_texture texture = {0};
    TRY(s, pc_texture_from_pattern, &pattern, &texture);
    return texture;
}

static pc_element add(street *s, pc_element parent, pc_element_desc desc) {
    pc_element element = {0};
    desc.parent = parent;
    TRY(s, pc_element_create, s->side, &desc, &element);
    return element;
}

// A rectangle that stands on x, y.
static pc_element_desc block(float x, float y, float width, float height, uint32_t color) {
    pc_element_desc desc = pc_element_defaults();
    desc.kind = PC_ELEMENT_RECTANGLE;
    desc.position = (pc_vec2){x, y};
    desc.size = (pc_vec2){width, height};
    desc.anchor.y = 0;
    desc.color = opaque(color);
    return desc;
}

static pc_element_desc polygon(const pc_vec2 *points, size_t count, uint32_t color) {
    pc_element_desc desc = block(0, 0, 1, 1, color);
    desc.kind = PC_ELEMENT_POLYGON;
    desc.points = points;
    desc.point_count = (uint32_t)count;
    return desc;
}

// It shows as it is painted, from its own colour at the bottom to `top`, whatever light falls on it.
static pc_element_desc shining(pc_element_desc desc, float emission, uint32_t top) {
    desc.emission = emission;
    desc.gradient.kind = PC_GRADIENT_LINEAR;
    desc.gradient.color = opaque(top);
    return desc;
}

static pc_element_desc lamp(float x, float y, uint32_t color, float intensity, float range) {
    pc_element_desc desc = pc_element_defaults();
    desc.position = (pc_vec2){x, y};
    desc.light.kind = PC_LAMP_POINT;
    desc.light.color = pc_rgb_from_hex(color);
    desc.light.intensity = intensity;
    desc.light.range = range;
    return desc;
}

// Towers are given at their real size, and depth makes them small.
static void add_distance(street *s) {
    pc_element_desc sky = shining(block(0, -0.5f, 4, 1, 0x8ea2c4), 1, 0x2c3a5e);
    pc_pattern clouds = pc_pattern_noise(opaque(0x6a7488), opaque(0xffffff), 21);
    clouds.cells = 4;
    clouds.contrast = 2.5f;
    sky.texture = paint(s, clouds);
    sky.texture_size = (pc_vec2){2, 0.7f};
    sky.pinned = true;
    sky.depth = -100;
    add(s, no_parent, sky);

    static const float heights[] = {14, 22, 9, 17, 27, 12, 19};
    for (int i = 0; i < 42; i++) {
        bool is_far = i % 2;
        pc_element_desc tower = block((float)(i - 21) * (is_far ? 5 : 2.2f), -12, is_far ? 9 : 4,
                                      12 + heights[i % COUNT(heights)] * (is_far ? 1.1f : 0.35f), 0x5c7090);
        tower.depth = is_far ? -10 : -4;
        add(s, no_parent, shining(tower, 1, is_far ? 0x3a4a68 : 0x222e48));
    }
}

static void add_ground(street *s) {
    pc_pattern setts = pc_pattern_masonry(opaque(0x62646c), opaque(0x929090), 11);
    setts.cells_down = 10;
    setts.masonry.mortar_color = opaque(0x24252a);
    setts.masonry.rounding = setts.masonry.stagger = 0.6f;
    pc_element_desc road = block(0, -10.5f, 60, 10.5f, 0xffffff), film = road;
    road.flat = true;
    road.texture = paint(s, setts);
    road.normal_map = paint(s, pc_pattern_normals(setts, 1));
    road.texture_size = (pc_vec2){1.6f, 1.6f};
    add(s, no_parent, road);

    film.water.enabled = true;
    film.water.depth = 0.1f;
    film.water.roughness = 0.5f;
    film.water.reflectivity = 1.7f;
    add(s, no_parent, film);

    static const pc_vec3 puddles[] = {{-1.2f, 0.88f, 3.2f}, {2.2f, 0.68f, 3.6f}, {-5, 0.5f, 3}}; // x, depth and width.
    for (size_t i = 0; i < COUNT(puddles); i++) {
        pc_element_desc puddle = pc_element_defaults();
        puddle.kind = PC_ELEMENT_ELLIPSE;
        puddle.position.x = puddles[i].x;
        puddle.depth = puddles[i].y;
        puddle.size = (pc_vec2){puddles[i].z, 1.9f};
        puddle.water.enabled = true;
        puddle.water.reflectivity = 2.5f;
        puddle.water.chop = 0.4f;
        add(s, no_parent, puddle);
    }
}

static void add_window(street *s, pc_element house, float x, float y, bool is_lit) {
    pc_element frame = add(s, house, block(x, y, 1.04f, 1.56f, stone));
    add(s, frame,
        shining(block(0, 0.06f, 0.86f, 1.42f, is_lit ? 0xffc878 : 0x10182a), 1, is_lit ? 0xc86428 : 0x2b3c58));
    add(s, frame, block(0, 0.06f, 0.05f, 1.42f, iron));
    add(s, frame, block(0, 0.98f, 0.86f, 0.05f, iron));
    pc_element_desc sill = block(0, -0.1f, 1.24f, 0.12f, stone), spill = lamp(0, 0.7f, 0xffa850, 0.7f, 1.8f);
    sill.catcher.enabled = true;
    add(s, frame, sill);
    spill.depth = 0.05f;
    spill.light.radius = 0.01f;
    spill.light.bulb = false;
    if (is_lit) add(s, frame, spill);
}

// Each of `rooms` is a floor, from the ground up: 'D' is a door, '*' a lit window and '.' a dark one.
typedef struct house_plan {
    float x, roof_inset;
    uint32_t color;
    const char *rooms[3];
} house_plan;

static void add_house(street *s, const house_plan *plan) {
    const float bay = 1.6f, storey = 2.5f;
    int floors = plan->rooms[2] ? 3 : 2, bays = 0;
    while (plan->rooms[0][bays]) bays++;
    float half = bay * (float)bays / 2 + 0.2f, height = storey * (float)floors + 0.3f;
    pc_element_desc wall = block(plan->x, 0, 2 * half, height, plan->color);
    wall.texture = s->bricks;
    wall.normal_map = s->brick_bumps;
    wall.texture_size = (pc_vec2){2.4f, 2.4f};
    wall.wetting.enabled = wall.reflection.enabled = true;
    pc_element house = add(s, no_parent, wall);

    float ridge = half - plan->roof_inset;
    const pc_vec2 slope[] = {{-half - 0.2f, 0}, {half + 0.2f, 0}, {ridge, 1.3f}, {-ridge, 1.3f}};
    pc_element_desc roof = polygon(slope, COUNT(slope), 0x464c5c);
    roof.position.y = height;
    roof.catcher.enabled = true;
    add(s, house, block(half / 2, height, 0.6f, 1.8f, 0x5c4440));
    add(s, house, roof);
    add(s, house, block(0, height - 0.1f, 2 * half + 0.4f, 0.14f, stone));

    for (int level = 0; level < floors; level++)
        for (int i = 0; i < bays; i++) {
            float x = bay * ((float)i - (float)(bays - 1) / 2);
            if (plan->rooms[level][i] == 'D')
                add(s, add(s, house, block(x, 0, 1.2f, 2.4f, stone)), block(0, 0.15f, 0.94f, 2.1f, 0x35585c));
            else
                add_window(s, house, x, 0.85f + storey * (float)level, plan->rooms[level][i] == '*');
        }
}

static void add_street_lamp(street *s, float x) {
    static const pc_vec2 cap[] = {{-0.32f, 3.5f}, {0.32f, 3.5f}, {0.1f, 3.72f}, {0, 3.95f}, {-0.1f, 3.72f}};
    pc_element_desc foot = block(x, 0, 0.22f, 0.8f, iron), bulb = lamp(0, 3.36f, 0xffb25c, 7, 6.5f);
    foot.depth = 0.2f;
    foot.reflection.enabled = true;
    bulb.light.radius = 0.15f;
    pc_element post = add(s, no_parent, foot);
    add(s, post, bulb);
    add(s, post, shining(block(0, 0.8f, 0.09f, 2.42f, iron), 1, 0x3a2c26));
    add(s, post, shining(polygon(cap, COUNT(cap), 0x3a2c26), 1, iron));
}

static void add_walker(street *s) {
    static const pc_vec2 leg[] = {{-0.08f, 0},     {-0.05f, -0.88f}, {0.17f, -0.88f},
                                  {0.16f, -0.83f}, {0.05f, -0.78f},  {0.08f, 0}};
    static const pc_vec2 coat[] = {{-0.28f, 0.56f}, {0.22f, 0.58f},  {0.14f, 1.03f},  {0.16f, 1.3f},
                                   {0.08f, 1.5f},   {-0.12f, 1.48f}, {-0.17f, 1.25f}, {-0.15f, 1.03f}};
    pc_element_desc desc = pc_element_defaults();
    desc.depth = 0.5f;
    desc.reflection.enabled = true;
    s->walker = add(s, no_parent, desc);
    desc = polygon(leg, COUNT(leg), 0x2c3140);
    desc.position.y = 0.86f;
    for (size_t i = 0; i < COUNT(s->legs); i++) s->legs[i] = add(s, s->walker, desc);
    desc = block(0.01f, 1.48f, 0.2f, 0.24f, 0x6a4434);
    desc.kind = PC_ELEMENT_ELLIPSE;
    add(s, s->walker, desc);
    add(s, s->walker, block(0.15f, 1.15f, 0.02f, 1.12f, iron));
    add(s, s->walker, polygon(coat, COUNT(coat), 0xffc040));
    add(s, s->walker, block(0.12f, 0.96f, 0.24f, 0.08f, 0xc08424));

    pc_vec2 dome[13];
    for (size_t i = 0, last = COUNT(dome) - 1; i <= last; i++) {
        float angle = pi * (float)i / (float)last;
        dome[i] = (pc_vec2){0.15f + 0.62f * cosf(angle), 1.88f + 0.32f * sinf(angle)};
    }
    pc_element_desc umbrella = polygon(dome, COUNT(dome), 0xff5040), torch = lamp(0.24f, 1, 0xd0e8ff, 14, 5);
    umbrella.catcher = (pc_catcher){.enabled = true, .front = 0.06f, .back = -0.06f};
    add(s, s->walker, umbrella);
    torch.light.kind = PC_LAMP_CONE;
    torch.light.aim = -0.45f;
    torch.light.spread = 0.32f;
    torch.light.radius = 0.02f;
    add(s, s->walker, torch);
}

static void build(street *s) {
    pc_side_desc world = pc_side_defaults();
    world.camera.center.y = 2.2f;
    world.camera.height = 13;
    world.ground.extent = 10;
    world.ground.eye_height = 1.6f;
    world.ground.nearest = 3.7f;
    world.night = (pc_night){.ambient = {0.14f, 0.2f, 0.33f}, .darkness = 0.98f, .glow = 1, .haze = 0.7f};
    world.weather.rain = 14;
    world.weather.wind = -1.3f;
    world.mirror.squash = 0.75f;
    TRY(s, pc_side_create, &world, &s->side);

    pc_pattern bricks = pc_pattern_masonry(opaque(0xa8a09c), opaque(0xfff4ea), 3);
    s->bricks = paint(s, bricks);
    s->brick_bumps = paint(s, pc_pattern_normals(bricks, 1));
    static const house_plan houses[] = {
        {-9.6f, 0.5f, 0xc08c78, {".D*", "*..", "..*"}}, {-5.2f, 1.8f, 0x98b0ac, {"D.", "*."}},
        {3.4f, 0.7f, 0xd08c68, {"**D", ".*."}},         {7.8f, 1.8f, 0xc8ac80, {".D", "..", "*."}},
        {12.2f, 0.3f, 0xb8948c, {"*D.", ".*."}},
    };
    add_distance(s);
    add_ground(s);
    for (size_t i = 0; i < COUNT(houses); i++) add_house(s, &houses[i]);
    add(s, no_parent, block(-1.3f, 0, 4.2f, 0.6f, 0x5c5654));
    add(s, no_parent, block(-1.3f, 1.3f, 4.2f, 0.03f, iron));
    for (int i = 0; i < 20; i++) add(s, no_parent, block(-3.3f + 0.21f * (float)i, 0.6f, 0.03f, 0.9f, iron));
    add_street_lamp(s, -3.6f);
    add_street_lamp(s, 5.6f);
    add_walker(s);
}

static void move(street *s, pc_element element, float x, float rotation) {
    pc_element_desc desc = pc_element_defaults();
    TRY(s, pc_element_get, element, &desc);
    desc.position.x = x;
    desc.rotation = rotation;
    TRY(s, pc_element_set, element, &desc);
}

// What a game does sixty times a second.
static void update(street *s, float seconds) {
    const float stride_time = 1.2f;
    float swing = 0.35f * cosf(2 * pi * seconds / stride_time);
    move(s, s->walker, seconds - 3, 0);
    move(s, s->legs[0], 0, swing);
    move(s, s->legs[1], 0, -swing);
    TRY(s, pc_side_step, s->side);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fprintf(stderr, "usage: rainy_night OUT.png\n");
        return 2;
    }
    pc_side_view_desc view = pc_side_view_defaults();
    view.tonemap = PC_TONEMAP_ACES;
    view.bloom = 0.1f;

    pc_engine_desc setup = pc_engine_defaults();
    street s = {0};
    pc_image image = {0};
    pc_engine_create(&setup, &s.engine, &s.err);
    build(&s);
    for (int step = 1; step <= 110; step++) update(&s, (float)(step * PC_STEP));
    TRY(&s, pc_side_render, s.side, &view, &image);
    TRY(&s, pc_image_save_png, image, argv[1]);
    if (s.err.code) fprintf(stderr, "rainy_night: %s\n", s.err.message);
    pc_engine_destroy(s.engine);
    return s.err.code ? 1 : 0;
}
