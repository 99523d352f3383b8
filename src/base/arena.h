// Memory that is handed out piece by piece and taken back all at once. Not for several threads without a lock.
#pragma once

#include "base/memory.h"

// Set `allocator` and leave the rest zero.
typedef struct pc_arena {
    const pc_allocator *allocator;
    struct pc_arena_block *newest;
    size_t used; // Bytes handed out since the last reset, over all blocks.
} pc_arena;

// Room for `count` items of `size` bytes, at a multiple of 16 and not cleared. NULL means failure.
void *pc_arena_allocate(pc_arena *arena, size_t count, size_t size, pc_error *err);
void *pc_arena_allocate_zeroed(pc_arena *arena, size_t count, size_t size, pc_error *err);
// A terminated copy of `length` bytes of text.
char *pc_arena_copy_text(pc_arena *arena, const char *text, size_t length, pc_error *err);

// Takes everything back. An arena that spilled into several blocks trades them for one with room to spare, so
// that doing the same work again, in any order, allocates nothing.
void pc_arena_reset(pc_arena *arena);
void pc_arena_release(pc_arena *arena);
