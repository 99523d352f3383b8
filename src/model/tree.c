#include "model/tree.h"

#include "model/reader.h"
#include "pack/pack.h"

#include <math.h>

const pc_value *pc_value_member(const pc_value *object, const char *key) {
    const pc_value *member;
    for (size_t i = 0; (member = pc_value_member_at(object, i)); i++)
        if (strcmp(pc_value_key(member), key) == 0) break;
    return member;
}

bool pc_tree_check_top(const pc_value *top, pc_error *err) {
    return pc_value_is(top, PC_VALUE_OBJECT)
           || pc_fail(err, PC_ERROR_FORMAT, "the JSON is %s, not an object",
                      pc_value_is(top, PC_VALUE_LIST) ? "an array" : "a single value");
}

bool pc_tree_of_text(const pc_allocator *allocator, const char *text, pc_tree *out, pc_error *err) {
    size_t room = strlen(text) + 1;
    pc_value *value = pc_allocate(allocator, sizeof *value + room, 1, err);
    *out = (pc_tree){value, sizeof *value + room, value};
    if (!value) return false;
    *value = (pc_value){.kind = PC_VALUE_TEXT, .offset = sizeof *value};
    memcpy(value + 1, text, room);
    return true;
}

pc_tree pc_tree_of_flag(bool flag) {
    static const pc_value flags[] = {{.kind = PC_VALUE_FALSE}, {.kind = PC_VALUE_TRUE}};
    return (pc_tree){&flags[flag], sizeof *flags, NULL};
}

// ---- Checking a tree from a pack. Only the parser's own layout is accepted, so nothing is shared or circular.

typedef struct walk {
    pc_bytes bytes;
    size_t value_count; // That have been promised so far.
    size_t next_text;   // Where it must start, or 0 before the first.
    size_t first_text;
} walk;

static bool check_text(walk *self, size_t at) {
    if (!self->next_text) self->next_text = self->first_text = at;
    const uint8_t *end =
        at == self->next_text && at < self->bytes.size ? memchr(self->bytes.data + at, 0, self->bytes.size - at) : NULL;
    if (end) self->next_text = (size_t)(end - self->bytes.data) + 1;
    return end;
}

static bool check_items(walk *self, const pc_value *value, size_t at) {
    if (at + value->offset != self->value_count * sizeof *value
        || value->count > self->bytes.size / sizeof *value - self->value_count)
        return false;
    self->value_count += value->count;
    const pc_value *items = value + value->offset / sizeof *value;
    for (uint32_t i = 0; i < value->count; i++)
        if ((items[i].key != 0) != (value->kind == PC_VALUE_OBJECT)) return false;
    return true;
}

static bool check_value(walk *self, size_t index) {
    const size_t at = index * sizeof(pc_value);
    const pc_value *value = (const void *)(self->bytes.data + at);
    if (value->key && !check_text(self, at + value->key)) return false;
    switch (value->kind) {
    case PC_VALUE_NUMBER: return isfinite(value->number);
    case PC_VALUE_TEXT: return check_text(self, at + value->offset);
    case PC_VALUE_LIST:
    case PC_VALUE_OBJECT: return check_items(self, value, at);
    default: return value->kind <= PC_VALUE_TRUE;
    }
}

static bool read_pack(const pc_reading *reading, pc_bytes bytes, pc_tree *out, pc_error *err) {
    pc_pack_reader pack;
    if (!pc_pack_open(bytes, &pack, err)) return false;
    walk self = {.bytes = pc_pack_section(&pack, PC_PACK_TREE), .value_count = 1};
    if (self.bytes.size < sizeof(pc_value)) return pc_fail(err, PC_ERROR_FORMAT, "it is a pack of something else");
    uint64_t depth = 0;
    for (size_t i = 0, level_end = 1; i < self.value_count; i++) {
        if (i == level_end) depth++, level_end = self.value_count;
        if (!check_value(&self, i)) return pc_pack_fail(&pack, "value %zu of its tree is not valid", i);
    }
    if (self.first_text && self.first_text != self.value_count * sizeof(pc_value))
        return pc_pack_fail(&pack, "the text of its tree is out of its place");
    if (depth > reading->options.limits.nesting)
        return pc_fail(err, PC_ERROR_LIMIT, "its values pass the limit on nesting, which is %u",
                       (unsigned)reading->options.limits.nesting);
    *out = (pc_tree){(const void *)self.bytes.data, self.bytes.size, NULL};
    return true;
}

bool pc_tree_read(pc_reading *reading, pc_file *file, pc_tree *out, pc_error *err) {
    *out = (pc_tree){0};
    if (pc_is_pack(file->bytes)) return read_pack(reading, file->bytes, out, err);
    return pc_text_normalize(file, err) && pc_tree_parse(reading, file->bytes, PC_TREE_TYPED, out, err);
}
