#include "render/order.h"

#include <string.h>

uint32_t pc_order_key(float value) {
    const uint32_t sign = 1u << 31;
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits & sign ? ~bits : bits | sign;
}

static bool comes_before(const pc_order_entry *a, const pc_order_entry *b) {
    size_t i = 0;
    while (i + 1 < PC_COUNT_OF(a->keys) && a->keys[i] == b->keys[i]) i++;
    return a->keys[i] < b->keys[i];
}

static void merge(const pc_order_entry *from, pc_order_entry *to, size_t start, size_t middle, size_t end) {
    for (size_t left = start, right = middle, out = start; out < end; out++) {
        bool takes_right = left == middle || (right < end && comes_before(&from[right], &from[left]));
        to[out] = from[takes_right ? right++ : left++];
    }
}

// A merge sort, because qsort() may allocate and differs between systems.
bool pc_order_sort(const pc_allocator *allocator, pc_order *order, pc_error *err) {
    if (!pc_array_reserve(allocator, &order->scratch, order->entries.capacity, err)) return false;
    size_t count = order->entries.count;
    pc_order_entry *from = order->entries.items, *to = order->scratch.items;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t start = 0; start < count; start += 2 * run) {
            size_t middle = count - start > run ? start + run : count;
            merge(from, to, start, middle, count - middle > run ? middle + run : count);
        }
        pc_order_entry *merged = to;
        to = from;
        from = merged;
    }
    if (from != order->entries.items) memcpy(order->entries.items, from, count * sizeof *from);
    return true;
}

void pc_order_release(const pc_allocator *allocator, pc_order *order) {
    pc_release(allocator, order->entries.items);
    pc_release(allocator, order->scratch.items);
}
