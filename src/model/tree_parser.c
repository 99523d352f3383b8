// From JSON text to a tree. Jansson does the parsing, after a pass that applies the limits and forgives a typist.
#include "model/tree.h"

#include <jansson.h>

enum { BYTES_PER_VALUE = 128 }; // About what Jansson and the tree take for one, together.

// ---- The first pass

typedef struct survey {
    const uint8_t *at, *end;
    uint8_t *tidy;  // The same place in a copy whose comments and trailing commas are to be blanked, or NULL.
    uint8_t *comma; // In the copy, if only blanks have followed it.
    uint8_t latest; // Of the marks that are not blank.
    uint64_t values, depth, line;
} survey;

static void advance(survey *self, bool blanks) {
    bool ends_line = *self->at == '\n' || (*self->at == '\r' && (self->at + 1 == self->end || self->at[1] != '\n'));
    if (self->tidy) *self->tidy++ = ends_line ? '\n' : blanks ? ' ' : *self->at;
    self->line += ends_line;
    self->at++;
}

static bool is_next(const survey *self, const char mark[2]) {
    return self->end - self->at >= 2 && memcmp(self->at, mark, 2) == 0;
}

static void pass_string(survey *self) {
    const uint8_t *end = self->at + 1;
    while (end < self->end && *end != '"') end += *end == '\\' && end + 1 < self->end ? 2 : 1;
    size_t length = (size_t)(end - self->at) + (end < self->end);
    if (self->tidy) self->tidy = (uint8_t *)memcpy(self->tidy, self->at, length) + length;
    self->at += length;
}

static bool pass_comment(survey *self, pc_error *err) {
    const uint64_t first_line = self->line;
    if (is_next(self, "//")) {
        while (self->at < self->end && self->line == first_line) advance(self, true);
        return true;
    }
    for (int i = 0; i < 2; i++) advance(self, true);
    while (self->at < self->end && !is_next(self, "*/")) advance(self, true);
    if (self->at == self->end)
        return pc_fail(err, PC_ERROR_FORMAT, "line %.0f: the comment that starts there has no end", (double)first_line);
    for (int i = 0; i < 2; i++) advance(self, true);
    return true;
}

static void pass_mark(survey *self) {
    const uint8_t mark = *self->at;
    bool opens = mark == '[' || mark == '{', closes = mark == ']' || mark == '}';
    if (closes && self->comma) *self->comma = ' ';
    bool follows_value = self->latest != ',' && self->latest != '[' && self->latest != '{';
    self->comma = mark == ',' && follows_value ? self->tidy : NULL;
    self->values += opens || mark == ',';
    self->depth += opens - (closes && self->depth > 0);
    self->latest = mark;
    if (mark == '"')
        pass_string(self);
    else
        advance(self, false);
}

static bool survey_text(pc_reading *reading, pc_bytes text, uint8_t *tidy, pc_error *err) {
    const uint64_t most_depth = reading->options.limits.nesting;
    survey self = {text.data, text.data + text.size, tidy, .line = 1};
    while (self.at < self.end) {
        if (*self.at == ' ' || *self.at == '\n' || *self.at == '\r' || *self.at == '\t')
            advance(&self, false);
        else if (!tidy || (!is_next(&self, "//") && !is_next(&self, "/*")))
            pass_mark(&self);
        else if (!pass_comment(&self, err))
            return false;
        if (self.depth > most_depth)
            return pc_fail(err, PC_ERROR_LIMIT, "line %.0f: the JSON passes the limit on nesting, which is %u",
                           (double)self.line, (unsigned)most_depth);
    }
    return pc_reading_take_bytes(reading, text.size + self.values * BYTES_PER_VALUE, err);
}

// ---- Flattening

static void measure(json_t *json, size_t *values, size_t *text) {
    const char *key;
    json_t *member;
    ++*values;
    if (json_is_string(json)) *text += json_string_length(json) + 1;
    for (size_t i = 0; i < json_array_size(json); i++) measure(json_array_get(json, i), values, text);
    json_object_foreach(json, key, member) {
        *text += strlen(key) + 1;
        measure(member, values, text);
    }
}

// What a value of the tree is made from.
typedef struct source {
    const char *key; // Or NULL.
    json_t *json;
} source;

typedef struct flattening {
    pc_value *values;
    source *sources; // One for each value.
    size_t count;    // Of those whose sources are known.
    char *text;      // Where the next goes.
} flattening;

static uint32_t put_text(flattening *self, const pc_value *owner, const char *text) {
    char *start = self->text;
    size_t room = strlen(text) + 1;
    self->text = (char *)memcpy(start, text, room) + room;
    return (uint32_t)(start - (const char *)owner);
}

static void put_items(flattening *self, pc_value *value, json_t *json) {
    const size_t first = self->count;
    const char *key;
    json_t *member;
    for (size_t i = 0; i < json_array_size(json); i++)
        self->sources[self->count++] = (source){NULL, json_array_get(json, i)};
    json_object_foreach(json, key, member) self->sources[self->count++] = (source){key, member};
    value->count = (uint32_t)(self->count - first);
    value->offset = (uint32_t)((size_t)(self->values + first - value) * sizeof *value);
}

static void put_value(flattening *self, size_t index) {
    static const pc_value_kind kinds[] = {
        [JSON_OBJECT] = PC_VALUE_OBJECT, [JSON_ARRAY] = PC_VALUE_LIST, [JSON_STRING] = PC_VALUE_TEXT,
        [JSON_REAL] = PC_VALUE_NUMBER,   [JSON_TRUE] = PC_VALUE_TRUE,  [JSON_FALSE] = PC_VALUE_FALSE,
        [JSON_NULL] = PC_VALUE_NULL};
    const source from = self->sources[index];
    pc_value *value = &self->values[index];
    *value = (pc_value){.kind = kinds[json_typeof(from.json)], .number = json_real_value(from.json)};
    if (from.key) value->key = put_text(self, value, from.key);
    if (value->kind == PC_VALUE_TEXT) value->offset = put_text(self, value, json_string_value(from.json));
    if (value->kind >= PC_VALUE_LIST) put_items(self, value, from.json);
}

static bool flatten(const pc_allocator *allocator, json_t *root, pc_tree *out, pc_error *err) {
    size_t count = 0, text_size = 0;
    measure(root, &count, &text_size);
    const size_t size = count * sizeof(pc_value) + text_size;
    if (size > UINT32_MAX) return pc_fail(err, PC_ERROR_UNSUPPORTED, "the JSON holds more than 4 GiB");
    flattening self = {pc_allocate(allocator, size, 1, err), .count = 1};
    self.sources = self.values ? pc_allocate(allocator, count, sizeof(source), err) : NULL;
    if (!self.sources) return pc_release(allocator, self.values), false;
    self.sources[0] = (source){NULL, root};
    self.text = (char *)(self.values + count);
    for (size_t i = 0; i < self.count; i++) put_value(&self, i);
    pc_release(allocator, self.sources);
    *out = (pc_tree){self.values, size, self.values};
    return true;
}

// ---- Parsing

static bool fail_as(const json_error_t *problem, pc_error *err) {
    enum json_error_code code = json_error_code(problem);
    if (code == json_error_out_of_memory || !problem->text[0])
        return pc_fail(err, PC_ERROR_MEMORY, "out of memory while parsing JSON");
    return pc_fail(err, PC_ERROR_FORMAT, "line %d, column %d: the JSON is %s: %s", problem->line, problem->column,
                   code == json_error_premature_end_of_input ? "truncated"
                   : code == json_error_invalid_utf8         ? "not in UTF-8, and must be saved as that"
                                                             : "not valid",
                   problem->text);
}

bool pc_tree_parse(pc_reading *reading, pc_bytes text, pc_tree_origin origin, pc_tree *out, pc_error *err) {
    // JSON has one kind of number: 1.0 may be an index, and 100000000000000000000 a distance.
    const size_t flags =
        JSON_DECODE_ANY | JSON_DECODE_INT_AS_REAL | (origin == PC_TREE_TYPED ? JSON_REJECT_DUPLICATES : 0);
    *out = (pc_tree){0};
    uint8_t *tidy = NULL;
    if (origin == PC_TREE_TYPED && !(tidy = pc_allocate(reading->allocator, text.size, 1, err))) return false;
    json_error_t problem;
    bool ok = survey_text(reading, text, tidy, err);
    json_t *root = ok ? json_loadb((const char *)(tidy ? tidy : text.data), text.size, flags, &problem) : NULL;
    pc_release(reading->allocator, tidy);
    ok = ok && (root ? flatten(reading->allocator, root, out, err) : fail_as(&problem, err));
    json_decref(root);
    return ok;
}
