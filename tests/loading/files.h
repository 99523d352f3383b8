// Small files for the tests of loading.
#pragma once

#include "support/stage.h"

#include <string.h>

#define TEXT(text) ((pc_bytes){(const uint8_t *)(text), strlen(text)})

// It fills the stage's view, and shows the material "paint" of "square.mtl".
extern const char square_obj[];
// A TGA file of one pixel, which lasts until the next call with the same `which`, 0 or 1.
pc_bytes one_pixel(int which, uint8_t red, uint8_t green, uint8_t blue);

// Replaces the stage's scene, and draws it unlit by any light: only what glows shows.
void show_model(const char *path, const pc_load_options *options);
pc_load_options in_memory(const pc_memory_file *files);
test_path write_bytes(const char *name, pc_bytes bytes);
void make_folder(const char *name);
