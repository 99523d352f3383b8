// What the engine asks of the operating system, apart from files and threads.
#pragma once

#include <petrichor/base.h>

// Seconds on a clock that never goes back. For measuring only: no picture may depend on it.
double pc_system_seconds(void);
// The cores that this process may use, given its affinity and its container's quota. At least 1.
uint32_t pc_system_core_count(void);
// A block for free(), or NULL.
void *pc_system_allocate(size_t size, size_t alignment);

// A shared library by its file name, or NULL.
void *pc_system_open_library(const char *name);
void *pc_system_find_symbol(void *library, const char *name);

// A shared library that was loaded from memory. {0} is none.
typedef struct pc_loaded_code {
    void *library;
    int file;
} pc_loaded_code;

bool pc_system_load_code(const void *bytes, size_t size, pc_loaded_code *out, pc_error *err);
void pc_system_unload_code(pc_loaded_code *code);
