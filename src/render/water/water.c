// The public functions, and water as a drawable. Its item in a list is there to be found and picked: passes of its own
// draw it.
#include "render/water/water.h"

#include "render/water/fields.h"

#define PC_FIELD_OWNER pc_water_desc
static const pc_field water_rows[] = {PC_WATER_ROWS()};
static const pc_field_table water_fields = PC_TABLE("water", water_rows);
#undef PC_FIELD_OWNER

pc_water_desc pc_water_defaults(void) {
    return (pc_water_desc){.stamp = PC_STAMP,
                           .size = {10, 10},
                           .depth = 10,
                           .color = {0.008f, 0.03f, 0.032f},
                           .extinction = {0.55f, 0.24f, 0.26f},
                           .refraction = 1,
                           .chop = 0.3f,
                           .mirror_size = 0.5f,
                           .wave_speed = 1,
                           .damping = 0.5f,
                           .cell_size = 0.06f,
                           .max_cells = 256};
}

// ---- As a drawable

static bool check_level(const pc_node_record *node, pc_error *err) {
    const float most_lean = 1e-4f;
    const float *m = node->world.m;
    const float x = fabsf(m[0]) + fabsf(m[2]), z = fabsf(m[8]) + fabsf(m[10]);
    return (fabsf(m[1]) < most_lean * x && fabsf(m[9]) < most_lean * z && fabsf(m[4]) + fabsf(m[6]) < most_lean * m[5]
            && m[0] * m[10] != m[2] * m[8])
           || pc_fail(err, PC_ERROR_ARGUMENT, "node %u (\"%s\") is tilted or flattened, and its water must be level",
                      node->handle.slot, node->name ? node->name : "");
}

static bool gather(pc_drawable *self, pc_gathering *gathering, pc_error *err) {
    const pc_water_record *water = (pc_water_record *)self;
    if (gathering->eye->glass.enabled) return true;
    pc_engine *engine = gathering->shot->engine;
    const pc_mesh_record *outline = pc_mesh_find(engine, water->outline, err);
    const pc_draw_item item = {.instance_count = 1, .is_two_handed = true, .kind_data = water};
    return outline && check_level(water->node, err)
           && pc_gather_item(gathering, item, pc_level_of(engine, outline, 0),
                             pc_bounds_transform(self->bounds, &water->node->world), err);
}

static bool restyle(const pc_draw_item *item, pc_pass_role role, pc_pipeline_key *key) {
    (void)item, (void)key;
    return role == PC_ROLE_IDENTITY || role == PC_ROLE_CASTER; // It shelters its bed.
}

static void bind(pc_engine *engine, const pc_draw_item *item, pc_vec3 origin, uint32_t sample, pc_draw *draw) {
    (void)engine, (void)item, (void)origin, (void)sample, (void)draw;
}

static uint64_t fingerprint(const pc_drawable *self, const pc_shot *shot) {
    (void)self, (void)shot;
    return 0;
}

static const pc_drawable_kind water_kind = {gather, restyle, bind, fingerprint};

pc_water_record *pc_water_of(const pc_node_record *node) {
    return node->drawable && node->drawable->kind == &water_kind ? (pc_water_record *)node->drawable : NULL;
}

static void step(pc_drawable *self) {
    pc_water_record *water = (pc_water_record *)self;
    pc_swell_step(&water->swell, &water->desc);
}

static void destroy(pc_engine *engine, pc_drawable *self) {
    pc_water_record *water = (pc_water_record *)self;
    pc_swell_release(engine, &water->swell);
    pc_mesh_destroy(engine, water->outline);
    pc_release(&engine->context.allocator, water);
}

// ---- Making and changing

static pc_water_record *create(pc_engine *engine, pc_node_record *node, const pc_water_desc *desc, pc_error *err) {
    pc_water_record *water = pc_allocate(&engine->context.allocator, 1, sizeof *water, err);
    if (!water) return NULL;
    *water = (pc_water_record){{.kind = &water_kind, .lets_light_through = true, .destroy = destroy, .step = step},
                               node,
                               *desc,
                               .swell = pc_swell_for(desc)};
    const float x = desc->size.x / 2, y = pc_swell_highest(&water->swell), z = desc->size.y / 2;
    water->drawable.bounds = (pc_bounds){{-x, -y, -z}, {x, y, z}};
    const pc_vec3 corners[] = {{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {-x, 0, -z}, {x, 0, z}, {x, 0, -z}};
    pc_mesh_desc outline = pc_mesh_defaults();
    outline.positions = corners, outline.vertex_count = PC_COUNT_OF(corners);
    if (pc_mesh_create(engine, &outline, &water->outline, err)) return water;
    destroy(engine, &water->drawable);
    return NULL;
}

static bool keeps_its_grid(const pc_water_record *water, const pc_water_desc *desc) {
    const pc_waves old = water->swell.grid, fresh = pc_swell_for(desc).grid;
    return water->desc.size.x == desc->size.x && water->desc.size.y == desc->size.y && old.spacing == fresh.spacing
           && old.count == fresh.count && old.rows == fresh.rows;
}

bool pc_node_set_water(pc_engine *engine, pc_node node, const pc_water_desc *desc, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record
        || (desc && !(pc_check_stamp(desc->stamp, "water", err) && pc_fields_check(&water_fields, desc, "water", err))))
        return false;
    pc_water_record *old = pc_water_of(record);
    if (!old && !desc) return true;
    if (!old && record->drawable)
        return pc_fail(err, PC_ERROR_ARGUMENT, "the node draws a terrain or plants, so it cannot have water too");
    if (old && desc && keeps_its_grid(old, desc)) return old->desc = *desc, true;
    pc_water_record *fresh = desc ? create(engine, record, desc, err) : NULL;
    if (desc && !fresh) return false;
    pc_node_set_drawable(record, fresh ? &fresh->drawable : NULL);
    if (old) destroy(engine, &old->drawable);
    return true;
}

// ---- Splashing and sampling

typedef struct spot {
    pc_water_record *water;
    pc_mat4 to_node;
    pc_vec2 place; // In the node's space.
    bool is_inside;
} spot;

static bool find_spot(const pc_engine *engine, pc_node node, float x, float z, spot *out, pc_error *err) {
    pc_node_record *record = pc_node_lookup(engine, node, err);
    if (!record) return false;
    out->water = pc_water_of(record);
    if (!out->water) return pc_fail(err, PC_ERROR_ARGUMENT, "node %u has no water", node.slot);
    if (!isfinite(x) || !isfinite(z)) return pc_fail(err, PC_ERROR_ARGUMENT, "the place %g, %g is not finite", x, z);
    pc_node_refresh(record);
    if (!check_level(record, err)) return false;
    pc_mat4_invert(&record->world, &out->to_node);
    const pc_vec3 place =
        pc_mat4_direction(&out->to_node, (pc_vec3){x - record->world.m[12], 0, z - record->world.m[14]});
    out->place = (pc_vec2){place.x, place.z};
    out->is_inside = fabsf(place.x) <= out->water->desc.size.x / 2 && fabsf(place.z) <= out->water->desc.size.y / 2;
    return true;
}

bool pc_water_splash(pc_engine *engine, pc_node node, float x, float z, float width, float speed, pc_error *err) {
    spot at;
    if (!find_spot(engine, node, x, z, &at, err) || !pc_check_range(width, 0, PC_FAR, "splash width", err)
        || !pc_check_range(speed, -PC_FAR, PC_FAR, "splash speed", err))
        return false;
    if (!at.is_inside || width == 0 || speed == 0) return true;
    const float *m = at.to_node.m, narrowing = sqrtf(fabsf(m[0] * m[10] - m[2] * m[8]));
    const float push = pc_splash_push(pc_clamp(speed * m[5], -PC_HARDEST_SPLASH, PC_HARDEST_SPLASH));
    return pc_swell_push(engine, &at.water->swell, at.place, width * narrowing, push, err);
}

bool pc_water_sample(pc_engine *engine, pc_node node, float x, float z, pc_water_point *out, pc_error *err) {
    const pc_vec3 up = {0, 1, 0};
    *out = (pc_water_point){.normal = up};
    spot at;
    if (!find_spot(engine, node, x, z, &at, err)) return false;
    const pc_wave_point wave = at.is_inside ? pc_swell_at(&at.water->swell, at.place) : (pc_wave_point){0};
    const pc_vec3 own = {-wave.slope.x, 1, -wave.slope.y};
    const pc_vec3 normal = {pc_vec3_dot(pc_mat4_column(&at.to_node, 0), own),
                            pc_vec3_dot(pc_mat4_column(&at.to_node, 1), own),
                            pc_vec3_dot(pc_mat4_column(&at.to_node, 2), own)};
    const float *to_world = at.water->node->world.m;
    *out = (pc_water_point){at.is_inside, to_world[13] + to_world[5] * wave.height, pc_vec3_normalize_or(normal, up)};
    return true;
}
