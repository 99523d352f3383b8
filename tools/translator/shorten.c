// Shortening the GLSL ES that spirv-cross writes. Spaces go, and so does highp where it is the default. Temporaries,
// which are named for SPIR-V's ids, take the shorthand of device/gl/shorthand.h, in which like code reads alike.
// Together these cut what gzip makes of it to a third.
#include "write.h"

#include "device/gl/shorthand.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct shortener {
    const module *m;
    char *out;
    uint32_t *ids; // Of the temporaries in scope. Each is named for its place here.
    uint32_t id_count, depth;
    uint32_t outer_counts[PC_MAX_GLSL_DEPTH];
} shortener;

static bool is_in_word(char c) { return isalnum((unsigned char)c) || c == '_'; }
static bool starts_with(const char *text, const char *start) { return strncmp(text, start, strlen(start)) == 0; }

// Two words would run together, and "a - -b" would become a decrement.
static void put(shortener *self, const char *token, size_t length) {
    const char last = self->out[-1];
    if ((is_in_word(last) && is_in_word(*token)) || (last == *token && strchr("+-", last))) *self->out++ = ' ';
    self->out = (char *)memcpy(self->out, token, length) + length;
}

static void put_temporary(shortener *self, uint32_t id) {
    uint32_t place = self->id_count;
    while (place > 0 && self->ids[place - 1] != id) place--;
    const uint32_t distance = self->id_count - place;
    char name[16] = "$";
    if (place == 0)
        self->ids[self->id_count++] = id;
    else if (distance <= 'z' - 'a')
        snprintf(name, sizeof name, "@%c", (char)('a' + distance));
    else
        snprintf(name, sizeof name, "_%u", place);
    put(self, name, strlen(name));
}

static const char *take_word(shortener *self, const char *word) {
    const char *end = word;
    while (is_in_word(*end)) end++;
    const char *type = end + (*end == ' ');
    const bool needs_precision = starts_with(type + (*type == 'i' || *type == 'u'), "sampler");
    if (word[0] == '_' && end > word + 1 && word + 1 + strspn(word + 1, "0123456789") == end)
        put_temporary(self, (uint32_t)strtoul(word + 1, NULL, 10));
    else if (!starts_with(word, "highp ") || needs_precision)
        put(self, word, (size_t)(end - word));
    return end;
}

static const char *take_mark(shortener *self, const char *mark) {
    if (*mark == '{' && self->depth == PC_MAX_GLSL_DEPTH) refuse(self->m, "its blocks are nested too deeply");
    if (*mark == '{') self->outer_counts[self->depth++] = self->id_count;
    if (*mark == '}' && self->depth) self->id_count = self->outer_counts[--self->depth];
    const size_t length = strchr("+-", *mark) && mark[1] == *mark ? 2 : 1;
    put(self, mark, length);
    return mark + length;
}

static const char *keep_line(shortener *self, const char *line) {
    const size_t length = strcspn(line, "\n");
    if (self->out[-1] != '\n') *self->out++ = '\n';
    put(self, line, length);
    *self->out++ = '\n';
    return line + length;
}

const char *shortened_glsl(const module *m, const char *glsl) {
    const size_t size = strlen(glsl);
    char *start = allocate(m, size, 2);
    shortener self = {m, start, allocate(m, size, sizeof *self.ids), .depth = 0};
    *self.out++ = '\n'; // So that there is always a last character.
    for (const char *next = glsl; *next;) {
        if (*next == '#' || (next > glsl && next[-1] == '\n' && starts_with(next, "precision ")))
            next = keep_line(&self, next);
        else if (isspace((unsigned char)*next))
            next++;
        else
            next = is_in_word(*next) ? take_word(&self, next) : take_mark(&self, next);
    }
    *self.out = '\0';
    return start + 1;
}
