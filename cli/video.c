#include "video.h"

#include "files.h"
#include "output.h"
#include "process.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char temporary[NAME_ROOM + 32]; // A signal handler must be able to reach it.

static void remove_and_stop(int number) {
    unlink(temporary);
    signal(number, SIG_DFL);
    raise(number);
}

static bool fail_to_write(const video *self, pc_error *err) {
    return fail(err, "%s: cannot write: %s", self->name,
                errno == EPIPE ? "the reader has closed the pipe" : strerror(errno));
}

// A regular file is written under another name, so that it appears whole or not at all.
static FILE *open_file(video *self, const char *name) {
    if (is_stream(name)) return fopen(name, "wb");
    char *resolved = realpath(name, NULL); // A symbolic link stays a link.
    snprintf(self->target, sizeof self->target, "%s", resolved ? resolved : name);
    free(resolved);
    snprintf(temporary, sizeof temporary, "%s.%ld.part", self->target, (long)getpid());
    catch_endings(remove_and_stop);
    return fopen(temporary, "wbx");
}

bool video_open(video *self, const char *name, uint32_t width, uint32_t height, double fps, pc_error *err) {
    bool is_standard = strcmp(name, "-") == 0;
    *self = (video){.name = is_standard ? "standard output" : name, .planes = malloc((size_t)width * height * 3)};
    if (!self->planes) return fail(err, "out of memory for a frame of video");
    signal(SIGPIPE, SIG_IGN);
    // A stream of its own, so that a failure here is not reported again when the program flushes standard output.
    self->stream = is_standard ? fdopen(dup(STDOUT_FILENO), "wb") : open_file(self, name);
    unsigned seconds = fps == (unsigned)fps ? 1 : 1000;
    return (self->stream
            && fprintf(self->stream, "YUV4MPEG2 W%u H%u F%.0f:%u Ip A1:1 C444 XCOLORRANGE=LIMITED\n", width, height,
                       fps * seconds, seconds)
                   > 0)
           || fail_to_write(self, err);
}

// ITU-R BT.601 in its limited range. The format cannot name a matrix, and this is the one that ffmpeg then assumes.
static void convert(const uint8_t *rgba, size_t count, uint8_t *planes) {
    const double red_share = 0.299, blue_share = 0.114;
    for (size_t i = 0; i < count; i++, rgba += 4) {
        double scale = rgba[3] / (255.0 * 255.0), r = rgba[0] * scale, g = rgba[1] * scale, b = rgba[2] * scale;
        double luma = red_share * r + (1 - red_share - blue_share) * g + blue_share * b;
        planes[i] = (uint8_t)(16.5 + 219 * luma);
        planes[count + i] = (uint8_t)(128.5 + 112 * (b - luma) / (1 - blue_share));
        planes[2 * count + i] = (uint8_t)(128.5 + 112 * (r - luma) / (1 - red_share));
    }
}

bool video_write(video *self, const pc_pixels *pixels, pc_error *err) {
    size_t count = (size_t)pixels->width * pixels->height;
    convert(pixels->data, count, self->planes);
    return (fputs("FRAME\n", self->stream) >= 0 && fwrite(self->planes, 3, count, self->stream) == count
            && fflush(self->stream) == 0)
           || fail_to_write(self, err);
}

bool video_close(video *self, bool ok, pc_error *err) {
    free(self->planes);
    if (!self->stream) return ok;
    if (fclose(self->stream) != 0 && ok) ok = fail_to_write(self, err);
    if (!self->target[0]) return ok;
    if (ok && rename(temporary, self->target) != 0) ok = fail_to_write(self, err);
    if (!ok) unlink(temporary);
    return ok;
}
