// Allocation through a pc_allocator. Every function here checks its sizes for overflow and fills `err` on failure.
#pragma once

#include "base/error.h"

#define PC_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { PC_ALIGNMENT = 64 }; // Of every block: a cache line, and enough for any vector.

pc_allocator pc_system_allocator(void);

// Room for `count` items of `size` bytes. A count of 0 still gives a block, so NULL always means failure.
void *pc_allocate(const pc_allocator *allocator, size_t count, size_t size, pc_error *err);
void *pc_allocate_zeroed(const pc_allocator *allocator, size_t count, size_t size, pc_error *err);
void pc_release(const pc_allocator *allocator, void *block); // NULL is allowed.

// A growing array. {0} is empty; pc_release() its items at the end.
#define PC_ARRAY(type)          \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

// Makes room for `needed` items in all. On failure the array is as it was.
#define pc_array_reserve(allocator, array, needed, err) \
    pc_grow(allocator, &(array)->items, &(array)->capacity, needed, sizeof(__typeof__(*(array)->items)), err)
#define pc_array_push(allocator, array, item, err) \
    (pc_array_reserve(allocator, array, (array)->count + 1, err) && ((array)->items[(array)->count++] = (item), true))

// `items` is the address of the array's pointer. Capacity at least doubles, and old items are kept.
bool pc_grow(const pc_allocator *allocator, void *items, size_t *capacity, size_t needed, size_t size, pc_error *err);

static inline size_t pc_round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }
