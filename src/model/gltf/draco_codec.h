// What the reader needs of Draco, in C. draco_codec.cpp is the only file that knows the library.
#pragma once

#include <petrichor/base.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct pc_draco_geometry pc_draco_geometry;

typedef struct pc_draco_counts {
    uint32_t vertices, triangles; // A cloud of points has no triangles.
} pc_draco_counts;

typedef struct pc_draco_format {
    uint32_t components, component_type; // The second is glTF's number, or 0 if glTF has no such type.
    uint32_t element_size;
    bool normalized;
} pc_draco_format;

// Those that take `err` fill it when they fail. Draco takes its memory from the C++ library.
typedef struct pc_draco_codec {
    // What the header says, which is what decoding will allocate for. Seams may add vertices, up to one a corner.
    bool (*measure)(const uint8_t *data, size_t size, pc_draco_counts *out, pc_error *err);
    pc_draco_geometry *(*decode)(const uint8_t *data, size_t size, pc_draco_counts *out, pc_error *err);
    void (*release)(pc_draco_geometry *geometry); // NULL is allowed.
    void (*copy_indices)(const pc_draco_geometry *geometry, uint32_t *out);
    // False if no attribute has that id.
    bool (*describe_attribute)(const pc_draco_geometry *geometry, uint32_t id, pc_draco_format *out);
    // Writes an element for each vertex. False if one has no value.
    bool (*copy_attribute)(const pc_draco_geometry *geometry, uint32_t id, uint8_t *out);
} pc_draco_codec;

// NULL in a build without Draco.
const pc_draco_codec *pc_draco_codec_get(void);

#ifdef __cplusplus
}
#endif
