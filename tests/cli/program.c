#include "program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

contents out, errors;

void read_file(const char *name, contents *into) {
    FILE *file = fopen(name, "rb");
    if (!file) fail_test("%s is missing", name);
    into->size = fread(into->text, 1, sizeof into->text - 1, file);
    into->text[into->size] = '\0';
    require(feof(file) && fclose(file) == 0);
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
