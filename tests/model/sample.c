#include "sample.h"

#include <stdio.h>
#include <string.h>

typedef struct text {
    char bytes[8192];
    size_t length;
    uint32_t item_count;
} text;

typedef struct sample {
    uint8_t data[4096];
    size_t size;
    text views, accessors, second_buffer, whole;
} sample;

static sample draft, written;

PC_PRINTF(2) static void append(text *to, const char *format, ...);

__attribute__((format(printf, 2, 0))) static void append_list(text *to, const char *format, va_list arguments) {
    to->length += (size_t)vsnprintf(to->bytes + to->length, sizeof to->bytes - to->length, format, arguments);
    require(to->length < sizeof to->bytes);
}

static void append(text *to, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append_list(to, format, arguments);
    va_end(arguments);
}

__attribute__((format(printf, 2, 0))) static uint32_t add_item(text *list, const char *format, va_list arguments) {
    append(list, "%s{", list->item_count ? "," : "");
    append_list(list, format, arguments);
    append(list, "}");
    return list->item_count++;
}

uint32_t add_view(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    uint32_t index = add_item(&draft.views, format, arguments);
    va_end(arguments);
    return index;
}

uint32_t add_accessor(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    uint32_t index = add_item(&draft.accessors, format, arguments);
    va_end(arguments);
    return index;
}

size_t add_bytes(const void *data, size_t size) {
    size_t offset = pc_round_up(draft.size, 4);
    draft.size = offset + size;
    require(draft.size <= sizeof draft.data);
    memcpy(draft.data + offset, data, size);
    return offset;
}

uint32_t add_plain_view(const void *data, size_t size, const char *more) {
    return add_view("'buffer':0,'byteOffset':%zu,'byteLength':%zu%s", add_bytes(data, size), size, more);
}

uint32_t add_array(const void *data, size_t size, int component, const char *type, const char *more) {
    size_t width = type[0] == 'V' ? (size_t)(type[3] - '0') : 1;
    size_t component_size = component >= UNSIGNED_INT ? 4 : component >= SHORT ? 2 : 1;
    return add_accessor("'bufferView':%u,'componentType':%d,'type':'%s','count':%zu%s", add_plain_view(data, size, ""),
                        component, type, size / width / component_size, more);
}

void add_second_buffer(const char *members) { append(&draft.second_buffer, ",{%s}", members); }

test_path write_sample(const char *format, ...) {
    text *json = &draft.whole;
    append(json, "{'asset':{'version':'2.0'},'buffers':[{'uri':'sample.bin','byteLength':%zu}%s],", draft.size,
           draft.second_buffer.bytes);
    append(json, "'bufferViews':[%s],'accessors':[%s],", draft.views.bytes, draft.accessors.bytes);
    va_list arguments;
    va_start(arguments, format);
    append_list(json, format, arguments);
    va_end(arguments);
    append(json, "}");
    swap_quotes(json->bytes);
    written = draft;
    memset(&draft, 0, sizeof draft);
    write_scratch_file("sample.bin", written.data, written.size);
    return write_text("sample.gltf", written.whole.bytes);
}

void expect_sample_survives(void) {
    expect_survives_lack_of_memory(scratch_path("sample.gltf").text);
    expect_survives_damage("sample.gltf", "sample.gltf",
                           (pc_bytes){(const uint8_t *)written.whole.bytes, written.whole.length});
    expect_survives_damage("sample.gltf", "sample.bin", (pc_bytes){written.data, written.size});
}
