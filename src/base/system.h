// What the engine asks of the operating system, apart from files. A port rewrites system.c and file.c.
#pragma once

#include <petrichor/base.h>

// Seconds on a clock that never goes back. For measuring only: no picture may depend on it.
double pc_system_seconds(void);
// The cores that this process may use, given its affinity and its container's quota. At least 1.
uint32_t pc_system_core_count(void);
// Gives NULL if there is no memory.
void *pc_system_allocate(size_t size, size_t alignment);
void pc_system_release(void *block);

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

// ---- Threads. Each of these is room for the system's own object, which must stay in place once it is set up.

typedef struct pc_thread {
    uint64_t opaque[1];
} pc_thread;

typedef struct pc_lock {
    uint64_t opaque[8];
} pc_lock;

typedef struct pc_condition {
    uint64_t opaque[8];
} pc_condition;

// False if the system refuses.
bool pc_thread_start(pc_thread *thread, void *(*run)(void *argument), void *argument);
void pc_thread_join(pc_thread *thread);
void pc_thread_yield(void);

void pc_lock_init(pc_lock *lock);
void pc_lock_destroy(pc_lock *lock);
void pc_lock_enter(pc_lock *lock);
void pc_lock_leave(pc_lock *lock);

void pc_condition_init(pc_condition *condition);
void pc_condition_destroy(pc_condition *condition);
// Leaves `lock` while it sleeps. It may wake for no reason.
void pc_condition_wait(pc_condition *condition, pc_lock *lock);
void pc_condition_wake_all(pc_condition *condition);
