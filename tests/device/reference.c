#include "reference.h"

bool passes(pc_compare compare, double left, double right) {
    const bool results[] = {true,          false,         (left < right), left <= right,
                            left == right, left != right, left >= right,  (left > right)};
    return results[compare];
}

int wrap_texel(pc_wrap wrap, int index, int size) {
    if (wrap == PC_WRAP_CLAMP) return pc_min_i32(pc_max_i32(index, 0), size - 1);
    int period = wrap == PC_WRAP_MIRROR ? 2 * size : size, place = (index % period + period) % period;
    return place < size ? place : period - 1 - place;
}

static void store_random_channel(const pc_format_info *info, pc_random *random, void *data, size_t index) {
    uint32_t size = info->texel_size / info->channels, bits = (uint32_t)pc_random_bits(random);
    float real = pc_random_between(random, 0, 1);
    bool is_float = info->scalar == PC_SCALAR_FLOAT;
    if (size == 1)
        ((uint8_t *)data)[index] = (uint8_t)bits;
    else if (size == 2)
        ((uint16_t *)data)[index] = is_float ? pc_float_to_half(real) : (uint16_t)bits;
    else if (is_float)
        ((float *)data)[index] = real;
    else
        ((uint32_t *)data)[index] = bits & 0xffffff00u;
}

static void write_random_texels(pc_surface surface, pc_format format, picture image, pc_random *random) {
    const pc_format_info *info = pc_format_describe(format);
    size_t count = (size_t)image.width * image.height;
    uint8_t *data = scratch(count, info->texel_size);
    for (size_t i = 0; i < count * info->channels; i++) store_random_channel(info, random, data, i);
    for (size_t i = 0; i < count; i++) image.pixels[i] = decode_texel(format, data + i * info->texel_size);
    assert_ok(pc_device_write_texture(device, surface, NULL, data, &err));
}

static void draw_random_depths(pc_surface surface, picture image, pc_random *random) {
    pc_pipeline_desc desc = painting(FLAT_COLOR);
    desc.depth_write = true;
    pc_device_pipeline *pipeline = make_pipeline(desc);
    begin_pass((pc_device_pass){.depth = {.surface = surface, .load = PC_LOAD_ANY}});
    FOR_PIXELS(image, x, y) {
        float depth = ((float)pc_random_below(random, 8) + 0.5f) / 8;
        image.pixels[y * image.width + x] = (pc_vec4){depth, 0, 0, 1};
        draw_rect(pipeline, (pc_rect){x, y, 1, 1}, depth, WHITE);
    }
    end_pass();
}

texture_model make_random_texture(pc_device_texture_desc desc, uint64_t seed) {
    pc_random random = {seed};
    texture_model model = {.texture = make_texture(desc), .desc = desc};
    for (uint32_t i = 0; i < desc.levels * desc.layers; i++) {
        pc_surface surface = {model.texture, i % desc.layers, i / desc.layers};
        picture *image = &model.images[surface.level][surface.layer];
        image->width = (int)pc_max_u32(desc.width >> surface.level, 1);
        image->height = (int)pc_max_u32(desc.height >> surface.level, 1);
        image->pixels = scratch(image->width * image->height, sizeof *image->pixels);
        if (pc_format_describe(desc.format)->depth)
            draw_random_depths(surface, *image, &random);
        else
            write_random_texels(surface, desc.format, *image, &random);
    }
    return model;
}

pc_device_texture *make_level_ramp(pc_texture_kind kind, uint32_t side, uint32_t levels) {
    uint32_t layers = kind == PC_TEXTURE_CUBE ? 6 : 1;
    pc_device_texture *texture =
        make_texture((pc_device_texture_desc){kind, PC_FORMAT_RGBA16F, side, side, layers, levels});
    uint16_t *halves = scratch(side * side * 4, sizeof *halves);
    for (uint32_t level = 0; level < levels; level++) {
        for (uint32_t i = 0; i < side * side * 4; i++) halves[i] = pc_float_to_half((float)level / 8);
        for (uint32_t layer = 0; layer < layers; layer++)
            assert_ok(pc_device_write_texture(device, (pc_surface){texture, layer, level}, NULL, halves, &err));
    }
    return texture;
}

pc_vec4 filter_image(picture image, pc_filter filter, pc_sampling wraps, double u, double v, int dx, int dy) {
    bool linear = filter == PC_FILTER_LINEAR;
    double x = u * image.width + dx - (linear ? 0.5 : 0), y = v * image.height + dy - (linear ? 0.5 : 0);
    double right = linear ? x - floor(x) : 0, up = linear ? y - floor(y) : 0, sum[4] = {0};
    for (int corner = 0; corner < 4; corner++) {
        pc_vec4 texel = pixel_at(image, wrap_texel(wraps.wrap_u, (int)floor(x) + corner % 2, image.width),
                                 wrap_texel(wraps.wrap_v, (int)floor(y) + corner / 2, image.height));
        for (int i = 0; i < 4; i++)
            sum[i] += channel(texel, i) * (corner % 2 ? right : 1 - right) * (corner / 2 ? up : 1 - up);
    }
    return (pc_vec4){sum[0], sum[1], sum[2], sum[3]};
}

int cube_face(pc_vec4 d, double *u, double *v) {
    const double faces[6][3] = {{d.x, -d.z, -d.y}, {-d.x, d.z, -d.y}, {d.y, d.x, d.z},
                                {-d.y, d.x, -d.z}, {d.z, d.x, -d.y},  {-d.z, -d.x, -d.y}};
    int face = 0;
    for (int i = 1; i < 6; i++)
        if (faces[i][0] > faces[face][0]) face = i;
    *u = (faces[face][1] / faces[face][0] + 1) / 2;
    *v = (faces[face][2] / faces[face][0] + 1) / 2;
    return face;
}

picture run_lookup_with(lookup which, const pc_texture_binding bindings[PC_MAX_SAMPLERS], pc_probe_block probe) {
    pc_device_texture *target = make_target(PC_FORMAT_RGBA32F, PROBE_SIDE, PROBE_SIDE);
    pc_pipeline_desc desc = {.shader = &pc_lookup_shader, .constants = {[PC_LOOKUP_CONSTANT_WHICH] = which}};
    pc_draw draw = {.pipeline = make_pipeline(desc), .count = 3, .instance_count = 1};
    memcpy(draw.textures, bindings, sizeof draw.textures);
    begin_cleared(target, NULL);
    draw.uniforms[PC_LOOKUP_BLOCK_PROBE] = pc_device_push_uniforms(device, &probe, sizeof probe);
    issue(draw);
    end_pass();
    return read_picture(target);
}

picture run_lookup(lookup which, uint32_t sampler, pc_texture_binding binding, pc_probe_block probe) {
    pc_texture_binding bindings[PC_MAX_SAMPLERS] = {0};
    bindings[sampler] = binding;
    return run_lookup_with(which, bindings, probe);
}

pc_vec4 probe_at(const pc_probe_block *probe, int x, int y) {
    float p[4];
    for (int i = 0; i < 4; i++)
        p[i] =
            channel(probe->origin, i) + channel(probe->per_x, i) * (x + 0.5f) + channel(probe->per_y, i) * (y + 0.5f);
    return (pc_vec4){p[0], p[1], p[2], p[3]};
}
