// Most changes to a text's bytes only break its syntax. So half of the time, a whole number is exchanged instead.
#include "base/random.h"

#include <stdbool.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);

// Small indices, the edges of each type, and values of other kinds.
static const char *const VALUES[] = {
    "0",    "1",        "2",          "3",          "4",          "5",     "6",     "7",     "8",
    "12",   "16",       "255",        "256",        "4096",       "16384", "65535", "65536", "1000000",
    "-1",   "-1000000", "2147483647", "2147483648", "4294967295", "0.5",   "0.001", "1e-40", "1e20",
    "3e38", "-3e38",    "1e308",      "null",       "true",       "[]",    "{}",    "\"\"",
};

static bool is_in(uint8_t c, const char *set) { return c && strchr(set, c); }

// The first that starts at or after `at`, or `size`.
static size_t next_number(const uint8_t *data, size_t size, size_t at) {
    while (at < size && !(at > 0 && is_in(data[at], "-0123456789") && is_in(data[at - 1], " :,[=/"))) at++;
    return at;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    const uint64_t place = pc_hash(seed), choice = pc_hash(place);
    const size_t start = size && seed % 2 ? next_number(data, size, place % size) : size;
    size_t end = start;
    while (end < size && is_in(data[end], "-+.e0123456789")) end++;
    const char *value = VALUES[choice % (sizeof VALUES / sizeof *VALUES)];
    const size_t length = strlen(value), new_size = size - (end - start) + length;
    if (start == size || new_size > room) return LLVMFuzzerMutate(data, size, room);
    memmove(data + start + length, data + end, size - end);
    for (size_t i = 0; i < length; i++) data[start + i] = (uint8_t)value[i];
    return new_size;
}
