// Typed reading of parsed JSON. A value knows the way to itself, so a failure names its place: "nodes[3].scale: ...".
//
// The getters do not return failure. The first one is kept in the error that all values of a file share, and they
// give their fallback, so a reader takes all of an object's fields and then asks pc_json_ok() once.
#pragma once

#include "model/tree.h"

enum { PC_JSON_DEPTH = 8 }; // Steps that a place can name; deeper ones are left off.

typedef struct pc_json {
    const pc_value *value; // NULL for one that is absent or null. Its members are absent too.
    pc_error *err;         // Its code is PC_OK until something fails.
    uint32_t depth;
    struct {
        const char *key; // NULL for an item of an array.
        size_t index;
    } steps[PC_JSON_DEPTH];
} pc_json;

// The top of a tree, which must be an object. `err` must not be NULL.
bool pc_json_start(const pc_tree *tree, pc_json *root, pc_error *err);
static inline bool pc_json_ok(pc_json json) { return json.err->code == PC_OK; }

// Keeps a failure at this place, unless there is one already.
void pc_json_set_error(pc_json json, pc_error_code code, const char *format, ...) PC_PRINTF(3);
#define pc_json_fail(json, ...) (pc_json_set_error(json, PC_ERROR_FORMAT, __VA_ARGS__), pc_false())
// Writes a place such as "meshes[0].primitives[2]", and returns `text`.
const char *pc_json_place(pc_json json, char *text, size_t size);
#define PC_JSON_PLACE(json) pc_json_place(json, (char[128]){0}, 128)

// Ways down. `key` must outlast the result.
pc_json pc_json_member(pc_json object, const char *key);
pc_json pc_json_required(pc_json object, const char *key);
pc_json pc_json_item(pc_json array, size_t index);

uint32_t pc_json_count(pc_json array);
bool pc_json_flag(pc_json json); // False if absent.
const char *pc_json_text(pc_json json, const char *fallback);
float pc_json_number(pc_json json, float fallback); // Always finite.
// An array of exactly `count` numbers. If it is absent, `out` is left alone and the result is false.
bool pc_json_numbers(pc_json json, float *out, uint32_t count);
// A whole number from 0 to `most`.
uint64_t pc_json_whole(pc_json json, uint64_t fallback, uint64_t most);
// The index of an item of `array`, or UINT32_MAX if it is absent or wrong.
uint32_t pc_json_index(pc_json json, pc_json array);
// The item of `array` that an index refers to.
pc_json pc_json_follow(pc_json json, pc_json array);
