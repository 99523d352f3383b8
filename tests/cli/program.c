#include "program.h"

#include "image/bitmap.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

contents out, errors;

bool exists(const char *name) { return access(name, F_OK) == 0; }

void read_file(const char *name, contents *into) {
    FILE *file = fopen(name, "rb");
    if (!file) fail_test("%s is missing", name);
    into->size = fread(into->text, 1, sizeof into->text - 1, file);
    into->text[into->size] = '\0';
    require(feof(file) && fclose(file) == 0);
}

void read_picture(const char *name, uint32_t width, uint32_t height, pc_rgba8 *pixels) {
    static contents file;
    read_file(name, &file);
    pc_allocator allocator = pc_system_allocator();
    pc_bitmap bitmap;
    assert_ok(pc_bitmap_decode(&allocator, (pc_bytes){(const uint8_t *)file.text, file.size}, &bitmap, &err));
    require(bitmap.width == width && bitmap.height == height);
    memcpy(pixels, bitmap.levels[0], sizeof *pixels * width * height);
    pc_bitmap_release(&allocator, &bitmap);
}

void expect(int status, const char *arguments, const char *words) {
    char line[LONGEST_CALL];
    snprintf(line, sizeof line, "'%s' >out.txt 2>errors.txt %s", PROGRAM, arguments);
    int result = system(line);
    read_file("out.txt", &out);
    read_file("errors.txt", &errors);
    if (!WIFEXITED(result) || WEXITSTATUS(result) != status || (words ? !strstr(errors.text, words) : errors.size > 0))
        fail_test("petrichor %s: wanted exit %d and \"%s\"; got %d and \"%s\"", arguments, status, words ? words : "",
                  WEXITSTATUS(result), errors.text);
}

json_t *printed_json(void) {
    json_t *value = json_loads(out.text, 0, NULL);
    if (!value) fail_test("not JSON: %s", out.text);
    return value;
}
