#include "parcel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char MARK[] = "\n#file ";
enum { MARK_SIZE = sizeof MARK - 1 };

pc_bytes exact_copy(pc_bytes bytes) {
    uint8_t *copy = malloc(bytes.size ? bytes.size : 1);
    if (!copy) abort();
    if (bytes.size) memcpy(copy, bytes.data, bytes.size);
    return (pc_bytes){copy, bytes.size};
}

// These give `end` if there is none.
static const uint8_t *next_line_break(const uint8_t *at, const uint8_t *end) {
    const uint8_t *found = memchr(at, '\n', (size_t)(end - at));
    return found ? found : end;
}

static const uint8_t *next_mark(const uint8_t *at, const uint8_t *end) {
    for (; (at = next_line_break(at, end)) < end; at++)
        if (end - at >= MARK_SIZE && memcmp(at, MARK, MARK_SIZE) == 0) break;
    return at;
}

static void add(parcel *self, const void *name, size_t name_length, const uint8_t *start, const uint8_t *end) {
    char *path = self->names[self->count];
    snprintf(path, PARCEL_NAME_ROOM, "%.*s", (int)name_length, (const char *)name);
    self->files[self->count++] = (pc_memory_file){path, exact_copy((pc_bytes){start, (size_t)(end - start)})};
}

void parcel_open(pc_bytes input, const char *default_name, parcel *out) {
    *out = (parcel){0};
    const uint8_t *end = input.data + input.size, *mark = next_mark(input.data, end);
    if (mark > input.data || mark == end) add(out, default_name, strlen(default_name), input.data, mark);
    while (mark < end && out->count < PARCEL_MAX_FILES) {
        const uint8_t *name = mark + MARK_SIZE, *name_end = next_line_break(name, end);
        const uint8_t *start = name_end + (name_end < end);
        mark = next_mark(start, end);
        add(out, name, (size_t)(name_end - name), start, mark);
    }
}

void parcel_close(parcel *self) {
    for (size_t i = 0; i < self->count; i++) free((void *)self->files[i].bytes.data);
}

pc_bytes parcel_find(const parcel *self, const char *name) {
    for (size_t i = 0; i < self->count; i++)
        if (strcmp(self->names[i], name) == 0) return self->files[i].bytes;
    return (pc_bytes){0};
}
