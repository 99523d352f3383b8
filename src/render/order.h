// Sorting by keys, in memory that is kept for the next time.
#pragma once

#include "base/memory.h"

// Keys are compared first to last. With a serial number among them, the order depends on nothing else.
typedef struct pc_order_entry {
    uint64_t keys[4];
    size_t index; // The caller's own.
} pc_order_entry;

// {0} is empty.
typedef struct pc_order {
    PC_ARRAY(pc_order_entry) entries, scratch;
} pc_order;

// Sorts the entries upwards. It allocates only when they have outgrown their old capacity.
bool pc_order_sort(const pc_allocator *allocator, pc_order *order, pc_error *err);
void pc_order_release(const pc_allocator *allocator, pc_order *order);

// Bits that sort as the float does.
uint32_t pc_order_key(float value);
