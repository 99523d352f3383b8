// Building a small glTF file and its buffer. JSON is written with ' for ", and views and accessors are numbered from 0
// in the order in which they are added.
#pragma once

#include "fixture.h"

enum { BYTE = 5120, UNSIGNED_BYTE, SHORT, UNSIGNED_SHORT, UNSIGNED_INT = 5125, FLOAT };

// Adds bytes to buffers[0], and returns their offset.
size_t add_bytes(const void *data, size_t size);
// These take an object's members, and return its index.
uint32_t add_view(const char *format, ...) PC_PRINTF(1);
uint32_t add_accessor(const char *format, ...) PC_PRINTF(1);
// Adds the bytes and a view of them. `more` is further members, each after a comma.
uint32_t add_plain_view(const void *data, size_t size, const char *more);
// Adds the bytes, a view and an accessor. `type` is "SCALAR" or a "VEC".
uint32_t add_array(const void *data, size_t size, int component, const char *type, const char *more);
#define add_values(c_type, component, type, more, ...) \
    add_array((const c_type[]){__VA_ARGS__}, sizeof((const c_type[]){__VA_ARGS__}), component, type, more)
#define add_floats(type, ...) add_values(float, FLOAT, type, "", __VA_ARGS__)
#define NORMALIZED ",'normalized':true"
// Adds buffers[1].
void add_second_buffer(const char *members);

// Writes sample.gltf and sample.bin with these other members at the top, and starts afresh.
test_path write_sample(const char *format, ...) PC_PRINTF(1);
#define load_sample(...) load_model(write_sample(__VA_ARGS__).text)
#define sample_geometry(...) (&load_sample(__VA_ARGS__)->primitives.items[0].geometry)
// Damages each of the two files that were written last, and refuses each allocation.
void expect_sample_survives(void);

// The members of a file with one node and one primitive.
#define ONE_PRIMITIVE(members) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" members "}]}]"
