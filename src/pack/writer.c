#include "pack/pack.h"

#include <assert.h>

typedef struct pc_pack_piece {
    pc_place place;
    pc_bytes bytes;
} piece;

pc_pack_writer pc_pack_start(const pc_allocator *allocator, pc_error *err) {
    return (pc_pack_writer){.arena.allocator = allocator, .heap_size = PC_PACK_SLACK, .err = err};
}

void pc_pack_append(pc_pack_writer *pack, const char *tag, const void *data, size_t size) {
    size_t index = 0;
    while (pack->sections[index].tag && strcmp(pack->sections[index].tag, tag) != 0) index++;
    assert(index + 1 < PC_PACK_MAX_SECTIONS);
    pack->sections[index].tag = tag;
    __typeof__(pack->sections[0].bytes) *bytes = &pack->sections[index].bytes;
    if (pack->has_failed || !size) return;
    pack->has_failed = !pc_array_reserve(pack->arena.allocator, bytes, bytes->count + size, pack->err);
    if (pack->has_failed) return;
    memcpy(bytes->items + bytes->count, data, size);
    bytes->count += size;
}

static pc_place put(pc_pack_writer *pack, const void *data, size_t size, size_t alignment) {
    if (!data || !size || pack->has_failed) return 0;
    uint8_t *copy = pc_arena_allocate(&pack->arena, size, 1, pack->err);
    const piece added = {(pack->heap_size + alignment - 1) / alignment * alignment, {copy, size}};
    pack->has_failed = !copy || !pc_array_push(pack->arena.allocator, &pack->pieces, added, pack->err);
    if (pack->has_failed) return 0;
    memcpy(copy, data, size);
    pack->heap_size = added.place + size;
    return added.place;
}

pc_place pc_pack_put(pc_pack_writer *pack, const void *items, size_t count, size_t size) {
    return put(pack, items, count * size, PC_PACK_ALIGNMENT);
}

pc_place pc_pack_put_text(pc_pack_writer *pack, const char *text) {
    return text && text[0] ? put(pack, text, strlen(text) + 1, 1) : 0;
}

// The heap comes last, so that the records lie together in the first pages.
static pc_pack_header lay_out(const pc_pack_writer *pack, pc_pack_entry *entries) {
    pc_pack_header header = {.version = PC_PACK_VERSION, .section_count = 1};
    memcpy(header.signature, PC_PACK_SIGNATURE, sizeof header.signature);
    while (pack->sections[header.section_count - 1].tag) header.section_count++;
    header.size = sizeof header + header.section_count * sizeof *entries;
    for (uint32_t i = 0; i < header.section_count; i++) {
        const char *tag = pack->sections[i].tag;
        entries[i] = (pc_pack_entry){.offset = pc_round_up((size_t)header.size, PC_PACK_ALIGNMENT),
                                     .size = tag ? pack->sections[i].bytes.count : pack->heap_size + PC_PACK_SLACK};
        memcpy(entries[i].tag, tag ? tag : PC_PACK_HEAP, sizeof entries[i].tag);
        header.size = entries[i].offset + entries[i].size;
    }
    return header;
}

bool pc_pack_finish(pc_pack_writer *pack, pc_file *out) {
    const pc_allocator *allocator = pack->arena.allocator;
    pc_pack_entry entries[PC_PACK_MAX_SECTIONS];
    const pc_pack_header header = lay_out(pack, entries);
    uint8_t *block = pack->has_failed ? NULL : pc_allocate_zeroed(allocator, (size_t)header.size + 1, 1, pack->err);
    *out = (pc_file){.bytes = {block, block ? (size_t)header.size : 0}, .allocator = allocator, .block = block};
    if (block) {
        memcpy(block, &header, sizeof header);
        memcpy(block + sizeof header, entries, header.section_count * sizeof *entries);
        const uint32_t heap = header.section_count - 1;
        for (uint32_t i = 0; i < heap; i++)
            if (entries[i].size)
                memcpy(block + entries[i].offset, pack->sections[i].bytes.items, (size_t)entries[i].size);
        for (size_t i = 0; i < pack->pieces.count; i++) {
            const piece *each = &pack->pieces.items[i];
            memcpy(block + entries[heap].offset + each->place, each->bytes.data, each->bytes.size);
        }
    }
    pc_pack_abandon(pack);
    return block;
}

void pc_pack_abandon(pc_pack_writer *pack) {
    const pc_allocator *allocator = pack->arena.allocator;
    for (size_t i = 0; i < PC_PACK_MAX_SECTIONS; i++) pc_release(allocator, pack->sections[i].bytes.items);
    pc_release(allocator, pack->pieces.items);
    pc_arena_release(&pack->arena);
    *pack = pc_pack_start(allocator, pack->err);
}
