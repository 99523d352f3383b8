#include "sequence.h"

#include "output.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void shard_frames(const settings *given, uint32_t *first, uint32_t *end) {
    uint64_t count = given->frames ? given->frames : 1;
    *first = (uint32_t)(count * (given->shard - 1) / given->shard_count);
    *end = (uint32_t)(count * given->shard / given->shard_count);
}

double frame_time(const settings *given, uint32_t frame) { return given->time + frame / given->fps; }

// Takes "%d" or "%0Nd" from the front, and gives N.
static bool take_number_mark(const char **text, int *digits) {
    const char *mark = *text + 1;
    bool padded = mark[0] == '0' && mark[1] >= '1' && mark[1] <= '9';
    *digits = padded ? mark[1] - '0' : 1;
    if (padded) mark += 2;
    *text = mark + 1;
    return *mark == 'd';
}

// The name is the user's, so it is never a format for printf().
bool frame_name(const settings *given, uint32_t frame, char name[NAME_ROOM], pc_error *err) {
    enum { LONGEST_NUMBER = 10 };
    size_t length = 0;
    int numbers = 0, digits;
    for (const char *rest = given->output; *rest;) {
        if (length + LONGEST_NUMBER >= NAME_ROOM) return fail(err, "%.40s...: the name is too long", given->output);
        if (*rest != '%' || !given->frames) {
            name[length++] = *rest++;
        } else if (rest[1] == '%') {
            name[length++] = '%';
            rest += 2;
        } else if (take_number_mark(&rest, &digits) && ++numbers == 1) {
            length += (size_t)snprintf(name + length, NAME_ROOM - length, "%0*u", digits, frame);
        } else {
            return fail(err, "-o is \"%s\"; it may hold one %%d or %%04d, and %%%% for a per cent sign", given->output);
        }
    }
    name[length] = 0;
    return numbers == 1 || given->frames <= 1
           || fail(err, "-o is \"%s\"; for a sequence it must hold %%04d, end in .y4m or be -", given->output);
}

bool check_sequence(const settings *given, pc_error *err) {
    const double latest = 1e6;
    char name[NAME_ROOM];
    if (!given->frames && (given->has_fps || given->turntable))
        return fail(err, "%s needs --frames", given->has_fps ? "--fps" : "--turntable");
    if (given->frames && frame_time(given, given->frames - 1) > latest)
        return fail(err, "the last frame would be after %.0f seconds", latest);
    if (given->format != FORMAT_Y4M) return frame_name(given, 0, name, err);
    if (strcmp(given->output, "-") == 0 && isatty(STDOUT_FILENO))
        return fail(err, "-o - writes video, and standard output is a terminal; pipe it into ffmpeg -i - OUT.mp4");
    return true;
}
