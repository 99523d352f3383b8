// An engine for each test, and short ways to load a scene and ask about it. In all text, ' stands for ".
#pragma once

#include "support/check.h"

#include <petrichor/element.h>
#include <petrichor/petrichor.h>

extern pc_engine *engine;
extern test_heap heap;
extern pc_scene_file file; // The last that was loaded.

int set_up(void **state);
int tear_down(void **state); // Fails if the engine leaked.
#define SCENE_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

#define SIDE(members) "{'version': 1, 'kind': 'side', " members "}"
#define SOLID(members) "{'version': 1, 'kind': '3d', " members "}"
#define TRIANGLE_OBJ "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"

test_path write_json(const char *name, const char *text);
// `override` may be NULL. It destroys the file before.
bool try_load(const char *text, const char *override, pc_error *err);
#define load(text) assert_ok(try_load(text, NULL, &err))
#define refuse(text, words) assert_fails(try_load(text, NULL, &err), PC_ERROR_FORMAT, words)

pc_scene_file_info info(void);
double value(const char *path);
double value_at(double seconds, const char *path);
// As the engine has it, by pc_element_find().
pc_element_desc element(const char *name);
// Of a still, as 0xRRGGBB.
uint32_t pixel(uint32_t x, uint32_t y);

int test_values(void), test_keys(void), test_groups(void), test_changes(void), test_assets(void), test_robustness(void),
    test_animation(void);
