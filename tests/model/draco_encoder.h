// Draco's own encoder, for C.
#pragma once

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum draco_method { DRACO_SEQUENTIAL, DRACO_EDGEBREAKER, DRACO_WITH_METADATA, DRACO_POINTS } draco_method;

// Attribute 0 has three floats for each corner, and attribute 1 has four bytes. Returns the size of the result.
size_t draco_encode(draco_method method, const float *positions, const uint8_t *bytes, uint32_t triangles, uint8_t *out,
                    size_t room);

#ifdef __cplusplus
}
#endif
