// Writing small models to the scratch folder, and loading them.
#pragma once

#include "support/check.h"

#include "image/pixel.h"
#include "model/document.h"

extern test_heap model_heap;

// Turns each ' into ".
void swap_quotes(char *text);
// A TGA of one pixel.
test_path write_picture(const char *name, pc_rgba8 color);

// The document lasts until the next load. Every load checks that the one before left no memory behind.
const pc_document *load_model(const char *path);
bool try_model(const char *path, pc_error *err);
void drop_model(void);

bool has_omission(const pc_document *document, const char *words);
// `corners` spells out the list by the corners of a unit square, which are found again from their positions.
void expect_corners(const pc_geometry *geometry, const char *corners);

// Refuses each allocation of a load in turn. Every one must be reported, and nothing may leak.
void expect_survives_lack_of_memory(const char *path);
// Loads `model` with the file `name` holding each beginning of `contents`, and returns how many of them loaded.
size_t count_loadable_cuts(const char *model, const char *name, pc_bytes contents);
// Loads it with single bytes changed. Each load fails cleanly or gives a document that keeps its promises.
void expect_survives_damage(const char *model, const char *name, pc_bytes contents);

#define assert_vec3(actual, x_, y_, z_) \
    assert_near(pc_vec3_length(pc_vec3_subtract(actual, (pc_vec3){x_, y_, z_})), 0, 1e-5)
