#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for Linux's own calls.
#include "base/system.h"

#include "base/error.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

double pc_system_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// A container's share of processor time in whole cores, rounded up, or 0 where it has no limit.
static long quota_in_cores(void) {
    FILE *file = fopen("/sys/fs/cgroup/cpu.max", "re"); // "<quota> <period>", or "max <period>".
    if (!file) return 0;
    char line[64], *rest = NULL;
    long quota = fgets(line, sizeof line, file) ? strtol(line, &rest, 10) : 0;
    long period = quota > 0 ? strtol(rest, NULL, 10) : 0;
    fclose(file);
    return period > 0 ? (quota + period - 1) / period : 0;
}

uint32_t pc_system_core_count(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN), quota = quota_in_cores();
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    if (quota > 0 && quota < cores) cores = quota;
    return cores > 1 ? (uint32_t)cores : 1;
}

void *pc_system_allocate(size_t size, size_t alignment) {
    // Textures and targets are read all over, and huge pages spare them most page faults and TLB misses.
    enum { HUGE_PAGE = 2 * 1024 * 1024 };
    bool huge = size >= HUGE_PAGE;
    void *block = NULL;
    if (posix_memalign(&block, huge ? HUGE_PAGE : alignment, size) != 0) return NULL;
#ifdef MADV_HUGEPAGE
    if (huge) madvise(block, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
#endif
    return block;
}

// Once glibc has seen a large block freed, it keeps the next ones in its heap, where a decoded picture would stay
// resident long after its upload.
void pc_system_release(void *block) {
#ifdef __GLIBC__
    enum { LARGE = 512 * 1024, PAGE = 64 * 1024 }; // The second is a multiple of any usual page.
    const size_t size = malloc_usable_size(block), skipped = -(uintptr_t)block % PAGE;
    if (size >= LARGE) madvise((char *)block + skipped, (size - skipped) / PAGE * PAGE, MADV_DONTNEED);
#endif
    free(block);
}

void *pc_system_open_library(const char *name) { return dlopen(name, RTLD_NOW | RTLD_LOCAL); }
void *pc_system_find_symbol(void *library, const char *name) { return dlsym(library, name); }

// The loader knows a library by its path, so the file stays open to keep any other from getting the same one.
bool pc_system_load_code(const void *bytes, size_t size, pc_loaded_code *out, pc_error *err) {
    char path[64];
    int file = memfd_create("petrichor shader", MFD_CLOEXEC);
    bool is_written = file >= 0 && write(file, bytes, size) == (ssize_t)size;
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);
    *out = (pc_loaded_code){is_written ? pc_system_open_library(path) : NULL, file};
    if (out->library) return true;
    pc_error_set(err, PC_ERROR_DEVICE, "its native code cannot be loaded: %s",
                 is_written ? dlerror() : strerror(errno));
    if (file >= 0) close(file);
    return false;
}

void pc_system_unload_code(pc_loaded_code *code) {
    if (!code->library) return;
    dlclose(code->library);
    close(code->file);
    *code = (pc_loaded_code){0};
}

// ---- Threads

#define FITS(theirs, ours) (sizeof(theirs) <= sizeof(ours) && _Alignof(theirs) <= _Alignof(ours))
_Static_assert(FITS(pthread_t, pc_thread), "pc_thread needs more room on this system");
_Static_assert(FITS(pthread_mutex_t, pc_lock), "pc_lock needs more room on this system");
_Static_assert(FITS(pthread_cond_t, pc_condition), "pc_condition needs more room on this system");

bool pc_thread_start(pc_thread *thread, void *(*run)(void *argument), void *argument) {
    return pthread_create((pthread_t *)thread, NULL, run, argument) == 0;
}
void pc_thread_join(pc_thread *thread) { pthread_join(*(pthread_t *)thread, NULL); }
void pc_thread_yield(void) { sched_yield(); }

void pc_lock_init(pc_lock *lock) { pthread_mutex_init((pthread_mutex_t *)lock, NULL); }
void pc_lock_destroy(pc_lock *lock) { pthread_mutex_destroy((pthread_mutex_t *)lock); }
void pc_lock_enter(pc_lock *lock) { pthread_mutex_lock((pthread_mutex_t *)lock); }
void pc_lock_leave(pc_lock *lock) { pthread_mutex_unlock((pthread_mutex_t *)lock); }

void pc_condition_init(pc_condition *condition) { pthread_cond_init((pthread_cond_t *)condition, NULL); }
void pc_condition_destroy(pc_condition *condition) { pthread_cond_destroy((pthread_cond_t *)condition); }
void pc_condition_wait(pc_condition *condition, pc_lock *lock) {
    pthread_cond_wait((pthread_cond_t *)condition, (pthread_mutex_t *)lock);
}
void pc_condition_wake_all(pc_condition *condition) { pthread_cond_broadcast((pthread_cond_t *)condition); }
