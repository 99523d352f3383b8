// The layout of a shader bundle, which the translator writes and bundle.c reads. docs/custom-shaders.md has it too.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define PC_BUNDLE_MAGIC "PCSHADER"
enum { PC_BUNDLE_MAGIC_SIZE = sizeof PC_BUNDLE_MAGIC - 1, PC_BUNDLE_VERSION = 1 };

// What shaders/petrichor.glsl keeps for a user's own.
enum { PC_PARAMETER_BLOCK = 7, PC_FIRST_USER_SAMPLER = 10, PC_USER_SAMPLERS = 4 };
enum { PC_MAX_PARAMETER_BYTES = 1024 };

#if defined(__x86_64__)
#define PC_BUNDLE_MACHINE "x86-64"
#elif defined(__aarch64__)
#define PC_BUNDLE_MACHINE "arm64"
#else
#define PC_BUNDLE_MACHINE "other"
#endif

// FNV-1a. It catches damage, which native code would turn into a crash; it is no defence against malice.
static inline uint32_t pc_bundle_checksum(const uint8_t *bytes, size_t size) {
    uint32_t hash = 0x811c9dc5;
    for (size_t i = 0; i < size; i++) hash = (hash ^ bytes[i]) * 0x01000193;
    return hash;
}
