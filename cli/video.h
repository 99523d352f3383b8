// YUV4MPEG2: raw video that ffmpeg and most players read.
#pragma once

#include "sequence.h"

#include <stdio.h>

typedef struct video {
    FILE *stream;
    const char *name;
    char target[NAME_ROOM]; // What a file is renamed to once it is whole. Empty for a stream.
    uint8_t *planes;
} video;

// `name` is "-" for standard output. Call video_close() even after a failure. Only one may be open.
bool video_open(video *self, const char *name, uint32_t width, uint32_t height, double fps, pc_error *err);
// `pixels` are PC_PIXEL_SRGB8, of the video's size. What is not opaque is shown over black.
bool video_write(video *self, const pc_pixels *pixels, pc_error *err);
// Keeps a file only if `ok`, and returns whether all went well.
bool video_close(video *self, bool ok, pc_error *err);
