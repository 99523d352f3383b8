// JSON's values in one flat block. A pack holds the block as it is, so that whatever reads a tree needs no parser.
#pragma once

#include "base/reading.h"

typedef enum pc_value_kind {
    PC_VALUE_NULL,
    PC_VALUE_FALSE,
    PC_VALUE_TRUE,
    PC_VALUE_NUMBER,
    PC_VALUE_TEXT,
    PC_VALUE_LIST,
    PC_VALUE_OBJECT
} pc_value_kind;

// Values lie breadth first, and all text follows them. Offsets are in bytes, from the value itself.
typedef struct pc_value {
    uint32_t kind;
    uint32_t key; // Of a member of an object; else 0.
    union {
        double number;
        struct {
            uint32_t count, offset; // Of its items. A text has only the offset.
        };
    };
} pc_value;

// All of these take NULL, for a value that is absent, and give nothing for one of another kind.
static inline bool pc_value_is(const pc_value *value, pc_value_kind kind) { return value && value->kind == kind; }
static inline bool pc_value_is_flag(const pc_value *value) {
    return pc_value_is(value, PC_VALUE_TRUE) || pc_value_is(value, PC_VALUE_FALSE);
}
static inline double pc_value_number(const pc_value *value) {
    return value && value->kind == PC_VALUE_NUMBER ? value->number : 0;
}
static inline const char *pc_value_text(const pc_value *value) {
    return value && value->kind == PC_VALUE_TEXT ? (const char *)value + value->offset : NULL;
}
static inline size_t pc_value_count(const pc_value *list) {
    return list && list->kind == PC_VALUE_LIST ? list->count : 0;
}
static inline const pc_value *pc_value_item(const pc_value *list, size_t index) {
    return index < pc_value_count(list) ? list + list->offset / sizeof *list + index : NULL;
}
static inline const pc_value *pc_value_member_at(const pc_value *object, size_t index) {
    bool exists = pc_value_is(object, PC_VALUE_OBJECT) && index < object->count;
    return exists ? object + object->offset / sizeof *object + index : NULL;
}
static inline const char *pc_value_key(const pc_value *member) { return (const char *)member + member->key; }
const pc_value *pc_value_member(const pc_value *object, const char *key);

// pc_release() `block` at the end. It is NULL for a tree that lies in a pack.
typedef struct pc_tree {
    const pc_value *root;
    size_t size;
    void *block;
} pc_tree;

typedef enum pc_tree_origin {
    PC_TREE_EXPORTED, // By a program. Of two members with one name, the last counts.
    PC_TREE_TYPED,    // By a person: comments and trailing commas are allowed, and two members with one name are not.
} pc_tree_origin;

// From JSON in UTF-8.
bool pc_tree_parse(pc_reading *reading, pc_bytes text, pc_tree_origin origin, pc_tree *out, pc_error *err);
// From a pack, which must outlast the tree, or from JSON in any encoding that pc_text_normalize() knows.
bool pc_tree_read(pc_reading *reading, pc_file *file, pc_tree *out, pc_error *err);
// Fails unless the value at the top of a file is an object.
bool pc_tree_check_top(const pc_value *top, pc_error *err);
// A tree of one text, or of one flag.
bool pc_tree_of_text(const pc_allocator *allocator, const char *text, pc_tree *out, pc_error *err);
pc_tree pc_tree_of_flag(bool flag);

#define PC_PACK_TREE "TREE"
