// The texel of border around each surface.
#include "base/scalar.h"
#include "device/cpu/texture.h"

#include <string.h>

static void copy_texel(const pc_cpu_surface *to, int32_t x, int32_t y, const uint8_t *from) {
    memcpy(pc_surface_texel(to, x, y), from, to->texel_size);
}

// Only repeating samplers reach the border: the others keep their coordinates half a texel inside.
static void wrap_around(const pc_cpu_surface *s) {
    for (int32_t y = 0; y < s->height; y++) {
        copy_texel(s, -1, y, pc_surface_texel(s, s->width - 1, y));
        copy_texel(s, s->width, y, pc_surface_texel(s, 0, y));
    }
    size_t row_size = (size_t)(s->width + 2) * s->texel_size;
    memcpy(pc_surface_texel(s, -1, -1), pc_surface_texel(s, -1, s->height - 1), row_size);
    memcpy(pc_surface_texel(s, -1, s->height), pc_surface_texel(s, -1, 0), row_size);
}

// For each face, the directions of growing x, of growing y, and of its centre (OpenGL ES 3.0, table 3.21).
enum { ACROSS, DOWN, OUT };
static const int8_t face_axes[6][3][3] = {
    {{0, 0, -1}, {0, -1, 0}, {1, 0, 0}}, {{0, 0, 1}, {0, -1, 0}, {-1, 0, 0}}, {{1, 0, 0}, {0, 0, 1}, {0, 1, 0}},
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{1, 0, 0}, {0, -1, 0}, {0, 0, 1}},  {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}},
};

static int32_t along(const int32_t point[3], int face, int axis) {
    const int8_t *direction = face_axes[face][axis];
    return point[0] * direction[0] + point[1] * direction[1] + point[2] * direction[2];
}

// The texel of another face that lies just over an edge. In half texels the cube reaches from -side to side, and
// the centre of a border texel sticks out by one more, which tells the face that it belongs to.
static const uint8_t *across_edge(const pc_cpu_surface faces[6], int face, int32_t x, int32_t y) {
    int32_t side = faces[0].width, point[3];
    for (int i = 0; i < 3; i++)
        point[i] = (2 * x + 1 - side) * face_axes[face][ACROSS][i] + (2 * y + 1 - side) * face_axes[face][DOWN][i]
                   + side * face_axes[face][OUT][i];
    int other = 0;
    while (along(point, other, OUT) <= side) other++;
    return pc_surface_texel(&faces[other], (along(point, other, ACROSS) + side - 1) / 2,
                            (along(point, other, DOWN) + side - 1) / 2);
}

static float read_channel(pc_storage storage, const uint8_t *texel, uint32_t channel) {
    switch (storage) {
    case PC_STORE_BYTES: return texel[channel];
    case PC_STORE_SHORTS: return ((const uint16_t *)texel)[channel];
    case PC_STORE_HALVES: return pc_half_to_float(((const uint16_t *)texel)[channel]);
    default: return ((const float *)texel)[channel];
    }
}

static void write_channel(pc_storage storage, uint8_t *texel, uint32_t channel, float value) {
    switch (storage) {
    case PC_STORE_BYTES: texel[channel] = (uint8_t)rintf(value); break;
    case PC_STORE_SHORTS: ((uint16_t *)texel)[channel] = (uint16_t)rintf(value); break;
    case PC_STORE_HALVES: ((uint16_t *)texel)[channel] = pc_float_to_half(value); break;
    default: ((float *)texel)[channel] = value;
    }
}

// Three faces meet at a corner, and no fourth. Their mean stands in for it, so that all three agree there.
static void fill_corner(const pc_cpu_surface *face, int32_t x, int32_t y) {
    int32_t inner_x = x < 0 ? 0 : x - 1, inner_y = y < 0 ? 0 : y - 1;
    pc_storage storage = face->texture->storage;
    for (uint32_t channel = 0; channel < (storage == PC_STORE_WORD ? 1 : 4); channel++) {
        float sum = read_channel(storage, pc_surface_texel(face, inner_x, inner_y), channel)
                    + read_channel(storage, pc_surface_texel(face, x, inner_y), channel)
                    + read_channel(storage, pc_surface_texel(face, inner_x, y), channel);
        write_channel(storage, pc_surface_texel(face, x, y), channel, sum / 3);
    }
}

static void join_faces(const pc_cpu_texture *texture, uint32_t level) {
    pc_cpu_surface faces[6];
    for (int face = 0; face < 6; face++) faces[face] = pc_cpu_texture_surface(texture, (uint32_t)face, level);
    const int32_t side = faces[0].width, edges[2] = {-1, side};
    for (int face = 0; face < 6; face++) {
        for (int end = 0; end < 2; end++) {
            for (int32_t i = 0; i < side; i++) {
                copy_texel(&faces[face], edges[end], i, across_edge(faces, face, edges[end], i));
                copy_texel(&faces[face], i, edges[end], across_edge(faces, face, i, edges[end]));
            }
        }
        for (int corner = 0; corner < 4; corner++) fill_corner(&faces[face], edges[corner & 1], edges[corner >> 1]);
    }
}

void pc_cpu_texture_fill_borders(const pc_cpu_texture *texture, uint32_t level) {
    if (texture->desc.kind == PC_TEXTURE_CUBE) {
        join_faces(texture, level);
        return;
    }
    for (uint32_t layer = 0; layer < texture->desc.layers; layer++) {
        pc_cpu_surface surface = pc_cpu_texture_surface(texture, layer, level);
        wrap_around(&surface);
    }
}
