// The rules of OpenGL ES 3.0 that several tests share, written plainly in C.
#pragma once

#include "fixture.h"

bool passes(pc_compare compare, double left, double right);
int wrap_texel(pc_wrap wrap, int index, int size);

enum { MODEL_LEVELS = 8, MODEL_LAYERS = 6 };

// A texture on the device, and the values that it holds.
typedef struct texture_model {
    pc_device_texture *texture;
    pc_device_texture_desc desc;
    picture images[MODEL_LEVELS][MODEL_LAYERS];
} texture_model;

// Filled with random texels: floats from 0 to 1, and integers that a float holds exactly. Depths are drawn, and are
// eighths offset by a sixteenth.
texture_model make_random_texture(pc_device_texture_desc desc, uint64_t seed);
// Every texel of level N is N / 8.
pc_device_texture *make_level_ramp(pc_texture_kind kind, uint32_t side, uint32_t levels);

// The tolerance for a filtered lookup, whose weights and results may have only 8 bits each.
#define FILTERED 0.015

// Section 3.8.10: one image filtered at (u, v), after moving by whole texels.
pc_vec4 filter_image(picture image, pc_filter filter, pc_sampling wraps, double u, double v, int dx, int dy);
// Table 3.21: the face that a direction meets, and the place on it.
int cube_face(pc_vec4 direction, double *u, double *v);

// ---- Drawing with lookup.frag

#include "lookup_shader.h"

#define LOOKUP(name, expression) LOOKUP_##name,
typedef enum lookup {
#include "shaders/lookups.inc"
} lookup;
#undef LOOKUP

enum { PROBE_SIDE = 16 };

// Runs a lookup for a square of pixels. `bindings` has an entry for each sampler.
picture run_lookup_with(lookup which, const pc_texture_binding bindings[PC_MAX_SAMPLERS], pc_probe_block probe);
// The same with one texture, and NULL for the other samplers.
picture run_lookup(lookup which, uint32_t sampler, pc_texture_binding binding, pc_probe_block probe);
pc_vec4 probe_at(const pc_probe_block *probe, int x, int y);
