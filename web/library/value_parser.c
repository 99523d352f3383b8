// Stands in for model/tree_parser.c. Files come parsed, in packs, so this is for the values of assignments: plain JSON,
// with no comments, and no escapes but those of one letter and of the first plane.
#include "base/utf8.h"
#include "model/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct parser {
    const char *next;
    pc_value *spare_values;
    char *spare_text;
    uint64_t spare_depth;
} parser;

static bool take(parser *self, const char *token) {
    self->next += strspn(self->next, " \t\r\n");
    const bool is_next = strncmp(self->next, token, strlen(token)) == 0;
    if (is_next) self->next += strlen(token);
    return is_next;
}

static bool read_escape(parser *self) {
    enum { DIGITS = 4, FIRST_SURROGATE = 0xd800, LAST_SURROGATE = 0xdfff };
    static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = *self->next ? strchr(letters, *self->next) : NULL;
    if (letter) return self->next++, *self->spare_text++ = meanings[letter - letters];
    if (*self->next != 'u' || strspn(self->next + 1, "0123456789abcdefABCDEF") < DIGITS) return false;
    char digits[DIGITS + 1] = "";
    const uint32_t code = (uint32_t)strtoul(memcpy(digits, self->next + 1, DIGITS), NULL, 16);
    self->next += 1 + DIGITS;
    self->spare_text = (char *)pc_utf8_put((uint8_t *)self->spare_text, code);
    return code && (code < FIRST_SURROGATE || code > LAST_SURROGATE);
}

// After its opening quotation mark.
static bool read_text(parser *self, const pc_value *owner, uint32_t *offset) {
    *offset = (uint32_t)(self->spare_text - (const char *)owner);
    for (char next; (next = *self->next++) != '"';) {
        if (!next || (next == '\\' && !read_escape(self))) return false;
        if (next != '\\') *self->spare_text++ = next;
    }
    *self->spare_text++ = '\0';
    return true;
}

// Items lie side by side, so they are counted before any is read.
static uint32_t count_items(const char *text) {
    uint32_t count = 1, depth = 0;
    for (bool is_quoted = false; *text; text++) {
        if (is_quoted && *text == '\\' && text[1]) {
            text++;
        } else if (is_quoted || *text == '"') {
            is_quoted ^= *text == '"';
        } else {
            count += *text == ',' && depth == 0;
            depth += *text == '[' || *text == '{';
            if ((*text == ']' || *text == '}') && depth-- == 0) break;
        }
    }
    return count;
}

static bool read_value(parser *self, pc_value *value);

static bool read_items(parser *self, pc_value *value, pc_value_kind kind, const char *closing) {
    pc_value *items = self->spare_values;
    value->kind = kind;
    value->offset = (uint32_t)((size_t)(items - value) * sizeof *value);
    if (take(self, closing)) return true;
    if (self->spare_depth-- == 0) return false;
    self->spare_values += value->count = count_items(self->next);
    for (pc_value *item = items; item < items + value->count; item++) {
        if (item > items && !take(self, ",")) return false;
        if (kind == PC_VALUE_OBJECT && !(take(self, "\"") && read_text(self, item, &item->key) && take(self, ":")))
            return false;
        if (!read_value(self, item)) return false;
    }
    self->spare_depth++;
    return take(self, closing);
}

static bool read_value(parser *self, pc_value *value) {
    static const char *const words[] = {[PC_VALUE_NULL] = "null", [PC_VALUE_FALSE] = "false", [PC_VALUE_TRUE] = "true"};
    for (uint32_t kind = 0; kind < PC_COUNT_OF(words); kind++)
        if (take(self, words[kind])) return value->kind = kind, true;
    if (take(self, "[")) return read_items(self, value, PC_VALUE_LIST, "]");
    if (take(self, "{")) return read_items(self, value, PC_VALUE_OBJECT, "}");
    if (take(self, "\"")) return value->kind = PC_VALUE_TEXT, read_text(self, value, &value->offset);
    const size_t length = strspn(self->next, "0123456789+-.eE");
    char *end;
    value->kind = PC_VALUE_NUMBER;
    value->number = strtod(self->next, &end);
    self->next += length;
    return length && end == self->next && isfinite(value->number);
}

// No value is shorter than a byte and no text grows, so the block has room for the values, their texts and the source.
bool pc_tree_parse(pc_reading *reading, pc_bytes text, pc_tree_origin origin, pc_tree *out, pc_error *err) {
    enum { LONGEST = 1 << 20 };
    (void)origin;
    *out = (pc_tree){0};
    const size_t room = text.size + 1;
    if (room > LONGEST)
        return pc_fail(err, PC_ERROR_UNSUPPORTED, "the web build reads no JSON so long; make a pack of it");
    pc_value *values = pc_allocate_zeroed(reading->allocator, room, sizeof *values + 2, err);
    if (!values) return false;
    char *texts = (char *)(values + room), *source = memcpy(texts + room, text.data, text.size);
    parser self = {source, values + 1, texts, reading->options.limits.nesting};
    if (read_value(&self, values) && take(&self, "") && self.next == source + text.size)
        return *out = (pc_tree){values, (size_t)(self.spare_text - (char *)values), values}, true;
    const size_t place = (size_t)(self.next - source);
    pc_release(reading->allocator, values);
    return pc_fail(err, PC_ERROR_FORMAT, "byte %zu: it is not plain JSON; the web build reads files from packs", place);
}
