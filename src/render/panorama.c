// Panoramas and cube maps as light sources.
#include "render/environment.h"

#include "frame/texture.h"

typedef struct pictures {
    const pc_pixels *pixels;
    float decoded[256]; // Of each sRGB byte.
} pictures;

// NaN and negative light become none, and infinite light becomes finite, so that no texel can poison a blur.
static float sanitize(float light) {
    const float brightest = 1e12f;
    return pc_clamp(light, 0, brightest);
}

static pc_vec3 fetch(const pictures *p, const pc_pixels *pixels, int32_t x, int32_t y) {
    size_t index = 4 * ((size_t)y * pixels->width + (size_t)x);
    if (pixels->format == PC_PIXEL_FLOAT) {
        const float *texel = (const float *)pixels->data + index;
        return (pc_vec3){sanitize(texel[0]), sanitize(texel[1]), sanitize(texel[2])};
    }
    const uint8_t *texel = (const uint8_t *)pixels->data + index;
    if (pixels->format == PC_PIXEL_SRGB8)
        return (pc_vec3){p->decoded[texel[0]], p->decoded[texel[1]], p->decoded[texel[2]]};
    return pc_vec3_scale((pc_vec3){texel[0], texel[1], texel[2]}, 1.0f / 255);
}

static pc_vec3 blend(pc_vec3 a, pc_vec3 b, float t) {
    return pc_vec3_add(pc_vec3_scale(a, 1 - t), pc_vec3_scale(b, t));
}

// Bilinear, for u and v from 0 to 1.
static pc_vec3 sample(const pictures *p, const pc_pixels *pixels, float u, float v, bool wraps) {
    int32_t last_x = (int32_t)pixels->width - 1, last_y = (int32_t)pixels->height - 1;
    float x = u * (float)pixels->width - 0.5f, y = v * (float)pixels->height - 0.5f;
    int32_t left = (int32_t)(x + 1) - 1, top = (int32_t)(y + 1) - 1; // Floors, as neither is below -1.
    int32_t x0 = left >= 0 ? left : wraps ? last_x : 0, x1 = left < last_x ? left + 1 : wraps ? 0 : last_x;
    int32_t y0 = pc_max_i32(top, 0), y1 = pc_min_i32(top + 1, last_y);
    x -= (float)left;
    return blend(blend(fetch(p, pixels, x0, y0), fetch(p, pixels, x1, y0), x),
                 blend(fetch(p, pixels, x0, y1), fetch(p, pixels, x1, y1), x), y - (float)top);
}

static pc_vec3 panorama_radiance(const void *user, pc_vec3 d) {
    const pictures *p = user;
    float u = pc_atan2(d.z, d.x) / (2 * PC_PI) + 0.5f, v = pc_atan2(sqrtf(d.x * d.x + d.z * d.z), d.y) / PC_PI;
    return sample(p, p->pixels, u, v, true);
}

static pc_vec3 cube_radiance(const void *user, pc_vec3 d) {
    const pictures *p = user;
    float x = fabsf(d.x), y = fabsf(d.y), z = fabsf(d.z);
    uint32_t face = x >= y && x >= z ? (d.x < 0) : y >= z ? 2 + (d.y < 0) : 4 + (d.z < 0);
    const pc_cube_face axes = pc_cube_face_axes(face);
    float scale = 0.5f / pc_vec3_dot(d, axes.forward);
    return sample(p, &p->pixels[face], pc_vec3_dot(d, axes.right) * scale + 0.5f,
                  pc_vec3_dot(d, axes.down) * scale + 0.5f, false);
}

static float peak_of(const pc_pixels *pixels) {
    float peak = 1;
    const pc_vec4 *texels = pixels->format == PC_PIXEL_FLOAT ? pixels->data : NULL;
    for (size_t i = 0; texels && i < (size_t)pixels->width * pixels->height; i++)
        peak = pc_max(texels[i].x, pc_max(texels[i].y, pc_max(texels[i].z, peak)));
    return peak;
}

static bool bake_pictures(pc_engine *engine, const pc_pixels *pixels, uint32_t count, pc_light_source source,
                          pc_environment *out, pc_error *err) {
    pictures p = {.pixels = pixels};
    for (int i = 0; i < 256; i++) p.decoded[i] = pc_srgb_to_linear((float)i / 255);
    for (uint32_t i = 0; i < count; i++) source.peak = pc_max(source.peak, peak_of(&pixels[i]));
    source.user = &p;
    return pc_environment_bake(engine, &source, out, err);
}

bool pc_environment_create(pc_engine *engine, const pc_pixels *panorama, pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    if (!pc_check_pixels(panorama, "panorama", err)) return false;
    // Four faces go round the equator.
    const pc_light_source source = {.radiance = panorama_radiance, .detail = (panorama->width + 3) / 4};
    return bake_pictures(engine, panorama, 1, source, out, err);
}

bool pc_environment_create_cube(pc_engine *engine, const pc_pixels faces[6], pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    uint32_t side = faces[0].width;
    for (uint32_t i = 0; i < PC_CUBE_FACES; i++) {
        if (!pc_check_pixels(&faces[i], "cube face", err)) return false;
        if (faces[i].width != side || faces[i].height != side)
            return pc_fail(err, PC_ERROR_ARGUMENT, "cube face %u is %ux%u; all must be %ux%u", i, faces[i].width,
                           faces[i].height, side, side);
    }
    return bake_pictures(engine, faces, PC_CUBE_FACES, (pc_light_source){.radiance = cube_radiance, .detail = side},
                         out, err);
}

bool pc_environment_load(pc_engine *engine, const char *path, pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    pc_image image = {0};
    pc_pixels pixels;
    if (!pc_image_load(engine, path, &image, err)) return false;
    bool ok = pc_image_pixels(engine, image, &pixels, err) && pc_environment_create(engine, &pixels, out, err);
    pc_image_destroy(engine, image);
    return ok || pc_fail_within(err, "%s", path);
}
