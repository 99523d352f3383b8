#include "base/arena.h"

#include <string.h>

// For fuzzing, AddressSanitizer is told where each piece ends, and a fence that nothing may touch follows it.
#ifdef PC_FENCED_ARENAS
#include <sanitizer/asan_interface.h>
enum { FENCE = 16 };
#else
#define ASAN_POISON_MEMORY_REGION(start, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(start, size) ((void)0)
enum { FENCE = 0 };
#endif

enum { PIECE_ALIGNMENT = 16, SMALLEST_BLOCK = 16 * 1024, LARGEST_SPARE_ROOM = 4 * 1024 * 1024 };

typedef struct pc_arena_block {
    struct pc_arena_block *older;
    size_t capacity, used;
    _Alignas(PIECE_ALIGNMENT) unsigned char bytes[];
} block;

static bool add_block(pc_arena *arena, size_t capacity, pc_error *err) {
    block *added = pc_allocate(arena->allocator, 1, sizeof(block) + capacity, err);
    if (!added) return false;
    *added = (block){.older = arena->newest, .capacity = capacity};
    ASAN_POISON_MEMORY_REGION(added->bytes, capacity);
    arena->newest = added;
    return true;
}

void *pc_arena_allocate(pc_arena *arena, size_t count, size_t size, pc_error *err) {
    if (size && count > PTRDIFF_MAX / 2 / size) {
        pc_error_set(err, PC_ERROR_MEMORY, "out of memory for %zu items of %zu bytes", count, size);
        return NULL;
    }
    size_t bytes = pc_round_up(count * size, PIECE_ALIGNMENT) + FENCE;
    if (!arena->newest || arena->newest->capacity - arena->newest->used < bytes) {
        size_t spare = arena->used < LARGEST_SPARE_ROOM ? arena->used + SMALLEST_BLOCK : LARGEST_SPARE_ROOM;
        if (!add_block(arena, bytes + spare, err)) return NULL;
    }
    void *piece = arena->newest->bytes + arena->newest->used;
    arena->newest->used += bytes;
    arena->used += bytes;
    ASAN_UNPOISON_MEMORY_REGION(piece, count * size);
    return piece;
}

void *pc_arena_allocate_zeroed(pc_arena *arena, size_t count, size_t size, pc_error *err) {
    void *piece = pc_arena_allocate(arena, count, size, err);
    return piece ? memset(piece, 0, count * size) : NULL;
}

char *pc_arena_copy_text(pc_arena *arena, const char *text, size_t length, pc_error *err) {
    char *copy = pc_arena_allocate(arena, length + 1, 1, err);
    if (!copy) return NULL;
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

void pc_arena_reset(pc_arena *arena) {
    if (!arena->newest) return;
    size_t used = arena->used;
    arena->used = arena->newest->used = 0;
    ASAN_POISON_MEMORY_REGION(arena->newest->bytes, arena->newest->capacity);
    if (!arena->newest->older) return;
    pc_arena_release(arena);
    add_block(arena, 2 * used, NULL); // If this fails, the next allocation tries again and reports it.
}

void pc_arena_release(pc_arena *arena) {
    while (arena->newest) {
        block *older = arena->newest->older;
        pc_release(arena->allocator, arena->newest);
        arena->newest = older;
    }
    arena->used = 0;
}
