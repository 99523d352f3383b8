// Baking: a light source is painted onto a cube on the worker threads, and blurred on the device.
#include "render/environment.h"

#include "frame/texture.h"
#include "render/renderer.h"

enum { LARGEST_SIDE = 512, MAX_SUBSAMPLES = 8 };

typedef struct painting {
    const pc_allocator *allocator;
    const pc_light_source *source;
    uint32_t side, subsamples; // The second is along each side of a texel.
    float scale;
    pc_bitmap faces[PC_CUBE_FACES];
    pc_error errors[PC_CUBE_FACES];
} painting;

pc_environment_record *pc_environment_find(const pc_engine *engine, pc_environment environment, pc_error *err) {
    return pc_pool_find(&engine->renderer->environments, environment.slot, environment.generation, err);
}

// The solid angle of a texel, relative to one in the middle of the face.
static float texel_weight(const pc_canvas *canvas, uint32_t x, uint32_t y) {
    float s = (float)(2 * x + 1) / (float)canvas->side - 1, t = (float)(2 * y + 1) / (float)canvas->side - 1;
    float distance_squared = 1 + s * s + t * t;
    return 1 / (distance_squared * sqrtf(distance_squared));
}

// It is shared among the four nearest texels.
void pc_canvas_add_spark(const pc_canvas *canvas, pc_vec3 direction, pc_vec3 flux) {
    float ahead = pc_vec3_dot(direction, canvas->axes.forward), half = (float)canvas->side / 2;
    float s = pc_vec3_dot(direction, canvas->axes.right), t = pc_vec3_dot(direction, canvas->axes.down);
    if (!(fabsf(s) < ahead && fabsf(t) < ahead)) return;
    float x = pc_clamp((s / ahead + 1) * half - 0.5f, 0, 2 * half - 1),
          y = pc_clamp((t / ahead + 1) * half - 0.5f, 0, 2 * half - 1);
    uint32_t left = pc_min_u32((uint32_t)x, canvas->side - 2), top = pc_min_u32((uint32_t)y, canvas->side - 2);
    for (uint32_t row = top; row <= top + 1; row++)
        for (uint32_t column = left; column <= left + 1; column++) {
            pc_vec4 *texel = &canvas->texels[row * canvas->side + column];
            float share = (1 - fabsf(x - (float)column)) * (1 - fabsf(y - (float)row));
            pc_vec3 light = pc_vec3_scale(flux, share * canvas->gain * half * half / texel->w);
            *texel = (pc_vec4){texel->x + light.x, texel->y + light.y, texel->z + light.z, texel->w};
        }
}

static pc_vec3 paint_texel(const painting *p, const pc_cube_face *axes, uint32_t x, uint32_t y) {
    uint32_t n = p->subsamples;
    float step = 2 / (float)(p->side * n);
    pc_vec3 sum = {0, 0, 0};
    for (uint32_t row = y * n; row < (y + 1) * n; row++)
        for (uint32_t column = x * n; column < (x + 1) * n; column++) {
            pc_vec3 offset = pc_vec3_add(pc_vec3_scale(axes->right, ((float)column + 0.5f) * step - 1),
                                         pc_vec3_scale(axes->down, ((float)row + 0.5f) * step - 1));
            sum = pc_vec3_add(sum, p->source->radiance(p->source->user, pc_vec3_add(axes->forward, offset)));
        }
    return pc_vec3_scale(sum, 1 / ((float)(n * n) * p->scale));
}

static void paint_face(void *user, uint32_t face, uint32_t worker) {
    (void)worker;
    painting *p = user;
    pc_bitmap *bitmap = &p->faces[face];
    if (!pc_bitmap_create(p->allocator, p->side, p->side, PC_PIXEL_FLOAT, bitmap, &p->errors[face])) return;
    const pc_canvas canvas = {pc_cube_face_axes(face), p->side, 1 / p->scale, bitmap->levels[0]};
    // Mips are weighted by alpha, so with the solid angle there, each level holds the same light.
    pc_vec4 *texel = canvas.texels;
    for (uint32_t y = 0; y < p->side; y++)
        for (uint32_t x = 0; x < p->side; x++) {
            pc_vec3 light = paint_texel(p, &canvas.axes, x, y);
            *texel++ = pc_vec4_of_vec3(light, texel_weight(&canvas, x, y));
        }
    if (p->source->add_sparks) p->source->add_sparks(p->source->user, &canvas);
    if (pc_bitmap_build_mips(p->allocator, bitmap, &p->errors[face])) pc_bitmap_narrow(bitmap);
}

bool pc_cube_create(pc_device *device, uint32_t side, uint32_t last_side, pc_device_texture **out, pc_error *err) {
    pc_device_texture_desc desc = {PC_TEXTURE_CUBE, PC_FORMAT_RGBA16F, side, side, PC_CUBE_FACES, 0};
    while (side >> desc.levels >= last_side) desc.levels++;
    return pc_device_create_texture(device, &desc, out, err);
}

// A cube with levels from `side` down to `last_side`. Those of `last_filled` and above get the painting.
static bool make_cube(pc_device *device, const painting *p, uint32_t side, uint32_t last_side, uint32_t last_filled,
                      pc_device_texture **out, pc_error *err) {
    if (!pc_cube_create(device, side, last_side, out, err)) return false;
    uint32_t skipped = 0;
    while (p->side >> skipped > side) skipped++;
    for (uint32_t level = 0; side >> level >= last_filled; level++)
        for (uint32_t face = 0; face < PC_CUBE_FACES; face++)
            if (!pc_device_write_texture(device, (pc_surface){*out, face, level}, NULL,
                                         p->faces[face].levels[skipped + level], err))
                return false;
    return true;
}

// Through a lobe that falls to half in 17 degrees. A texel's alpha is its solid angle.
static pc_vec3 light_towards(const painting *p, pc_vec3 direction) {
    enum { SIDE = 8, SQUARINGS = 4 };
    uint32_t level = 0;
    while (p->side >> level > SIDE) level++;
    pc_vec3 sum = {0, 0, 0};
    float total = 0;
    for (uint32_t face = 0; face < PC_CUBE_FACES; face++) {
        const uint16_t *texel = p->faces[face].levels[level];
        for (uint32_t i = 0; i < SIDE * SIDE; i++, texel += 4) {
            float weight = pc_max(pc_vec3_dot(pc_cube_texel_direction(face, i % SIDE, i / SIDE, SIDE), direction), 0);
            for (int squaring = 0; squaring < SQUARINGS; squaring++) weight *= weight;
            weight *= pc_half_to_float(texel[3]);
            const pc_vec3 light = {pc_half_to_float(texel[0]), pc_half_to_float(texel[1]), pc_half_to_float(texel[2])};
            sum = pc_vec3_add_scaled(sum, light, weight);
            total += weight;
        }
    }
    return pc_vec3_scale(sum, 1 / total);
}

static void find_horizon(const painting *p, pc_horizon *out) {
    for (int i = 0; i < PC_HORIZON_SAMPLES; i++) {
        float angle = 2 * PC_PI * (float)i / PC_HORIZON_SAMPLES;
        out->light[i] = light_towards(p, (pc_vec3){pc_cos(angle), 0, pc_sin(angle)});
    }
}

static bool blur(pc_engine *engine, pc_environment_record *record, pc_error *err) {
    bool ok = pc_prefilter(engine, record->sharp, record->cube, err);
    pc_device_submit(engine->device); // Frees the device from this thread.
    if (ok) record->epoch = pc_device_epoch(engine->device);
    return ok;
}

bool pc_environment_restore(pc_engine *engine, pc_environment_record *record, pc_error *err) {
    return record->epoch == pc_device_epoch(engine->device) || blur(engine, record, err);
}

static bool bake(pc_engine *engine, const pc_light_source *source, pc_environment_record *record, pc_error *err) {
    // Dividing by more than this, to fit a sun, would lose the night sky around it.
    const float largest_scale = 1024;
    const float headroom = 2; // Sparks land unevenly, so a texel may pass the peak.
    painting p = {.allocator = &engine->context.allocator, .source = source, .side = PC_SMOOTHEST_SIDE};
    while (p.side < source->detail && p.side < LARGEST_SIDE) p.side *= 2;
    p.subsamples = pc_min_u32((source->detail + p.side - 1) / p.side, MAX_SUBSAMPLES);
    p.scale = record->scale = pc_clamp(headroom * source->peak / PC_HALF_MAX, 1, largest_scale);
    pc_workers_run(engine->context.workers, PC_CUBE_FACES, paint_face, &p);

    bool ok = true;
    for (uint32_t face = 0; ok && face < PC_CUBE_FACES; face++)
        if (p.errors[face].code) ok = pc_fail(err, p.errors[face].code, "%s", p.errors[face].message);
    if (ok) find_horizon(&p, &record->horizon);
    uint32_t last_sharp = pc_min_u32(p.side, 2 * PC_SMOOTHEST_SIDE);
    ok = ok && pc_find_beams(p.allocator, p.faces, record->beams, err)
         && make_cube(engine->device, &p, p.side, PC_ROUGHEST_SIDE, last_sharp, &record->cube, err)
         && make_cube(engine->device, &p, PC_SMOOTHEST_SIDE, 1, 1, &record->sharp, err);
    for (uint32_t face = 0; face < PC_CUBE_FACES; face++) pc_bitmap_release(p.allocator, &p.faces[face]);
    return ok && blur(engine, record, err);
}

bool pc_environment_bake(pc_engine *engine, const pc_light_source *source, pc_environment *out, pc_error *err) {
    pc_environment handle = *out = (pc_environment){0};
    pc_environment_record *record = pc_pool_add(&engine->renderer->environments, &handle.slot, &handle.generation, err);
    if (!record || !bake(engine, source, record, err)) {
        pc_environment_destroy(engine, handle);
        return false;
    }
    *out = handle;
    return true;
}

void pc_environment_destroy(pc_engine *engine, pc_environment environment) {
    pc_environment_record *record = pc_environment_find(engine, environment, NULL);
    if (!record) return;
    pc_device_destroy_texture(engine->device, record->cube);
    pc_device_destroy_texture(engine->device, record->sharp);
    pc_pool_remove(&engine->renderer->environments, environment.slot);
}
