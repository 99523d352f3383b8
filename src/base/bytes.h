// Looking into the bytes of a file.
#pragma once

#include <petrichor/load.h>

#include <string.h>

// False unless the part lies within the whole.
static inline bool pc_bytes_part(pc_bytes whole, uint64_t offset, uint64_t size, pc_bytes *out) {
    if (offset > whole.size || size > whole.size - offset) return false;
    *out = (pc_bytes){whole.data + offset, (size_t)size};
    return true;
}

static inline bool pc_bytes_have_at(pc_bytes bytes, size_t offset, const char *text) {
    return bytes.size >= offset + strlen(text) && memcmp(bytes.data + offset, text, strlen(text)) == 0;
}

static inline bool pc_bytes_start_with(pc_bytes bytes, const char *text) { return pc_bytes_have_at(bytes, 0, text); }

// Little-endian numbers at any alignment, which the caller knows to be there.
static inline uint16_t pc_u16_at(const uint8_t *at) { return (uint16_t)(at[0] | at[1] << 8); }
static inline uint32_t pc_u32_at(const uint8_t *at) { return pc_u16_at(at) | (uint32_t)pc_u16_at(at + 2) << 16; }
