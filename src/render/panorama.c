// Panoramas and cube maps as light sources.
#include "render/environment.h"

#include "frame/texture.h"

#include <float.h>

static const float brightest = 1e12f;

typedef struct pictures {
    const pc_pixels *pixels;
    float ceiling;      // Sampling sees no more than this in a float texel.
    float decoded[256]; // Of each sRGB byte.
} pictures;

// NaN and negative light become none, and infinite light becomes finite, so that no texel can poison a blur.
static pc_vec3 limit(const float *texel, float ceiling) {
    return (pc_vec3){pc_clamp(texel[0], 0, ceiling), pc_clamp(texel[1], 0, ceiling), pc_clamp(texel[2], 0, ceiling)};
}

static inline pc_vec3 fetch(const pictures *p, const pc_pixels *pixels, int32_t x, int32_t y) {
    size_t index = 4 * ((size_t)y * pixels->width + (size_t)x);
    if (pixels->format == PC_PIXEL_FLOAT) return limit((const float *)pixels->data + index, p->ceiling);
    const uint8_t *texel = (const uint8_t *)pixels->data + index;
    if (pixels->format == PC_PIXEL_SRGB8)
        return (pc_vec3){p->decoded[texel[0]], p->decoded[texel[1]], p->decoded[texel[2]]};
    return pc_vec3_scale((pc_vec3){texel[0], texel[1], texel[2]}, 1.0f / 255);
}

static pc_vec3 blend(pc_vec3 a, pc_vec3 b, float t) {
    return pc_vec3_add(pc_vec3_scale(a, 1 - t), pc_vec3_scale(b, t));
}

// Bilinear, for u and v from 0 to 1.
static inline pc_vec3 sample(const pictures *p, const pc_pixels *pixels, float u, float v, bool wraps) {
    int32_t last_x = (int32_t)pixels->width - 1, last_y = (int32_t)pixels->height - 1;
    float x = u * (float)pixels->width - 0.5f, y = v * (float)pixels->height - 0.5f;
    int32_t left = (int32_t)(x + 1) - 1, top = (int32_t)(y + 1) - 1; // Floors, as neither is below -1.
    int32_t x0 = left >= 0 ? left : wraps ? last_x : 0, x1 = left < last_x ? left + 1 : wraps ? 0 : last_x;
    int32_t y0 = pc_max_i32(top, 0), y1 = pc_min_i32(top + 1, last_y);
    x -= (float)left;
    return blend(blend(fetch(p, pixels, x0, y0), fetch(p, pixels, x1, y0), x),
                 blend(fetch(p, pixels, x0, y1), fetch(p, pixels, x1, y1), x), y - (float)top);
}

// As pc_atan2(), in a third of the time and to 2e-5 radians, which is a twentieth of a texel of the largest panorama.
// The polynomial is Hastings's (1955) for the arctangent from 0 to 1.
static float quick_angle(float y, float x) {
    const float across = fabsf(x), up = fabsf(y), t = pc_min(across, up) / pc_max(pc_max(across, up), FLT_MIN),
                s = t * t;
    float angle = t * (0.9998660f + s * (-0.3302995f + s * (0.1801410f + s * (-0.0851330f + s * 0.0208351f))));
    if (up > across) angle = PC_PI / 2 - angle;
    return copysignf(x < 0 ? PC_PI - angle : angle, y);
}

static pc_vec3 panorama_radiance(const void *user, pc_vec3 d) {
    const pictures *p = user;
    float u = quick_angle(d.z, d.x) / (2 * PC_PI) + 0.5f, v = quick_angle(sqrtf(d.x * d.x + d.z * d.z), d.y) / PC_PI;
    return sample(p, p->pixels, u, v, true);
}

// A panorama's texel goes onto the cube in pieces, each about half the size of the cube's smallest texel.
static uint32_t pieces_across(float angle, const pc_canvas *canvas) {
    const float most = 256;
    return (uint32_t)pc_min(ceilf(2 * angle * (float)canvas->side), most);
}

static void add_texel(const pc_canvas *canvas, const pc_pixels *panorama, uint32_t x, uint32_t y, pc_vec3 radiance) {
    float width = 2 * PC_PI / (float)panorama->width, height = PC_PI / (float)panorama->height;
    uint32_t columns = pieces_across(width, canvas), rows = pieces_across(height, canvas);
    for (uint32_t row = 0; row < rows; row++) {
        float dip = ((float)y + ((float)row + 0.5f) / (float)rows) * height, ring = pc_sin(dip), up = pc_cos(dip);
        pc_vec3 flux = pc_vec3_scale(radiance, ring * width * height / (float)(rows * columns));
        for (uint32_t column = 0; column < columns; column++) {
            float turn = ((float)x + ((float)column + 0.5f) / (float)columns) * width - PC_PI;
            pc_canvas_add_spark(canvas, (pc_vec3){ring * pc_cos(turn), up, ring * pc_sin(turn)}, flux);
        }
    }
}

// A sun may hold most of a panorama's light in a texel or two, which sampling would hit or miss by luck. So what is
// above the ceiling is carried over texel by texel.
static void add_panorama_sparks(const void *user, const pc_canvas *canvas) {
    const pictures *p = user;
    const float *texel = p->pixels->data;
    for (uint32_t y = 0; y < p->pixels->height; y++)
        for (uint32_t x = 0; x < p->pixels->width; x++, texel += 4)
            if (texel[0] > p->ceiling || texel[1] > p->ceiling || texel[2] > p->ceiling)
                add_texel(canvas, p->pixels, x, y, pc_vec3_subtract(limit(texel, brightest), limit(texel, p->ceiling)));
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

// Of each texel's strongest channel.
typedef struct brightness {
    float peak, mean;
} brightness;

static brightness measure(const pc_pixels *pixels) {
    if (pixels->format != PC_PIXEL_FLOAT) return (brightness){1, 1}; // At most.
    size_t count = (size_t)pixels->width * pixels->height;
    float peak = 0;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        pc_vec3 light = limit((const float *)pixels->data + 4 * i, brightest);
        float strongest = pc_vec3_greatest(light);
        peak = pc_max(peak, strongest);
        sum += strongest;
    }
    return (brightness){peak, (float)(sum / (double)count)};
}

static pictures pictures_of(const pc_pixels *pixels, float ceiling) {
    pictures p = {.pixels = pixels, .ceiling = ceiling};
    for (int i = 0; i < 256; i++) p.decoded[i] = pc_srgb_to_linear((float)i / 255);
    return p;
}

bool pc_environment_create(pc_engine *engine, const pc_pixels *panorama, pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    if (!pc_check_pixels(panorama, "panorama", err)) return false;
    const float spark_ratio = 64; // To the mean. At most one texel in this many can be brighter.
    brightness light = measure(panorama);
    const pictures p = pictures_of(panorama, pc_min(spark_ratio * light.mean, brightest));
    const pc_light_source source = {
        .radiance = panorama_radiance,
        .add_sparks = light.peak > p.ceiling ? add_panorama_sparks : NULL,
        .user = &p,
        .detail = (panorama->width + 3) / 4, // Four faces go round the equator.
        .peak = light.peak,
    };
    return pc_environment_bake(engine, &source, out, err);
}

bool pc_environment_from_faces(pc_engine *engine, const pc_pixels faces[6], pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    uint32_t side = faces[0].width;
    const pictures p = pictures_of(faces, brightest);
    pc_light_source source = {.radiance = cube_radiance, .user = &p, .detail = side};
    for (uint32_t i = 0; i < PC_CUBE_FACES; i++) {
        if (!pc_check_pixels(&faces[i], "cube face", err)) return false;
        if (faces[i].width != side || faces[i].height != side)
            return pc_fail(err, PC_ERROR_ARGUMENT, "cube face %u is %ux%u; all must be %ux%u", i, faces[i].width,
                           faces[i].height, side, side);
        source.peak = pc_max(source.peak, measure(&faces[i]).peak);
    }
    return pc_environment_bake(engine, &source, out, err);
}

bool pc_environment_from_image(pc_engine *engine, pc_image image, uint32_t index, pc_environment *out, pc_error *err) {
    *out = (pc_environment){0};
    pc_image_info info;
    if (!pc_image_describe(engine, image, &info, err)) return false;
    const uint32_t count = info.is_cube ? PC_CUBE_FACES : 1, last = info.layer_count / count - 1;
    if (!pc_check_range(index, 0, last, info.is_cube ? "cube index" : "image layer", err)) return false;
    pc_pixels faces[PC_CUBE_FACES];
    for (uint32_t i = 0; i < count; i++)
        if (!pc_image_level(engine, image, index * count + i, 0, &faces[i], err)) return false;
    return info.is_cube ? pc_environment_from_faces(engine, faces, out, err)
                        : pc_environment_create(engine, faces, out, err);
}

bool pc_environment_load(pc_engine *engine, const char *path, const pc_load_options *options, pc_environment *out,
                         pc_error *err) {
    *out = (pc_environment){0};
    pc_image image = {0};
    if (!pc_image_load(engine, path, options, &image, err)) return false;
    bool ok = pc_environment_from_image(engine, image, 0, out, err);
    pc_image_destroy(engine, image);
    return ok || pc_fail_within(err, "%s", path);
}
