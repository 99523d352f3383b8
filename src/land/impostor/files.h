// An impostor on disk: its pictures, and the JSON that docs/impostors.md describes.
#pragma once

#include "land/impostor/impostor.h"

#include <stddef.h>

#define FORMAT "petrichor-impostor"
enum { VERSION = 1, PICTURES = 4 };
enum { LIT_PICTURE = 0 }; // The only one that may be absent.
static const double DEGREES = 180 / 3.14159265358979323846;

static const struct {
    const char *key, *suffix;
    size_t offset;
    pc_pixel_format format;
} pictures[PICTURES] = {
    {"color", "", offsetof(pc_impostor, color), PC_PIXEL_SRGB8},
    {"albedo", "-albedo", offsetof(pc_impostor, albedo), PC_PIXEL_SRGB8},
    {"normal", "-normal", offsetof(pc_impostor, normal), PC_PIXEL_RGBA8},
    {"depth", "-depth", offsetof(pc_impostor, depth), PC_PIXEL_RGBA8},
};

static inline pc_image *picture_of(pc_impostor *impostor, int index) {
    return (pc_image *)((char *)impostor + pictures[index].offset);
}
