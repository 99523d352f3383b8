#include "base/memory.h"

#include "base/system.h"

#include <string.h>

static void *system_allocate(void *user, size_t size, size_t alignment) {
    (void)user;
    return pc_system_allocate(size, alignment);
}

static void system_release(void *user, void *block) {
    (void)user;
    pc_system_release(block);
}

pc_allocator pc_system_allocator(void) { return (pc_allocator){system_allocate, system_release, NULL}; }

void *pc_allocate(const pc_allocator *allocator, size_t count, size_t size, pc_error *err) {
    bool fits = size == 0 || count <= PTRDIFF_MAX / 2 / size;
    size_t bytes = count * size;
    void *block = fits ? allocator->allocate(allocator->user, bytes ? bytes : 1, PC_ALIGNMENT) : NULL;
    if (!block) pc_error_set(err, PC_ERROR_MEMORY, "out of memory for %.0f bytes", (double)count * (double)size);
    return block;
}

void *pc_allocate_zeroed(const pc_allocator *allocator, size_t count, size_t size, pc_error *err) {
    void *block = pc_allocate(allocator, count, size, err);
    return block ? memset(block, 0, count * size) : NULL;
}

void pc_release(const pc_allocator *allocator, void *block) {
    if (block) allocator->release(allocator->user, block);
}

bool pc_grow(const pc_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size, pc_error *err) {
    enum { SMALLEST_CAPACITY = 8 };
    if (needed <= *capacity) return true;
    size_t doubled = *capacity ? *capacity * 2 : SMALLEST_CAPACITY;
    size_t wanted = needed > doubled ? needed : doubled;
    void *grown = pc_allocate(allocator, wanted, size, err), *old = NULL;
    if (!grown) return false;
    memcpy(&old, items, sizeof old);
    if (old) memcpy(grown, old, *capacity * size);
    pc_release(allocator, old);
    memcpy(items, &grown, sizeof grown);
    *capacity = wanted;
    return true;
}
