// The container of packs: a header, a directory of sections, and a heap that records point into. docs/packs.md has the
// layout. What the sections mean is the business of the layers that own it.
#pragma once

#include "base/arena.h"
#include "base/reading.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "packs are used in place, and are little-endian");

enum {
    PC_PACK_VERSION = 1,
    PC_PACK_SLACK = 64,        // Bytes at each end of the heap that nothing lies in. Vector loads may run into them.
    PC_PACK_MAX_SECTIONS = 16, // That this version writes.
};

#define PC_PACK_HEAP "HEAP"

typedef struct pc_pack_header {
    char signature[PC_PACK_SIGNATURE_SIZE];
    uint32_t version, section_count;
    uint64_t size, unused;
} pc_pack_header;

typedef struct pc_pack_entry {
    char tag[4];
    uint32_t unused;
    uint64_t offset, size;
} pc_pack_entry;

// A place in the heap. 0 is none.
typedef uint64_t pc_place;

// ---- Reading
//
// The getters do not return failure. The first one is kept in `err`, and they give nothing, so a reader takes all of
// a record's fields and then asks pc_pack_ok() once.

typedef struct pc_pack_reader {
    pc_bytes bytes, heap;
    const pc_pack_entry *entries;
    uint32_t entry_count;
    // Bytes of the heap. Records may not claim more in all than it has, so checking takes time in step with its size.
    uint64_t unclaimed;
    pc_error *err;
    bool has_failed;
} pc_pack_reader;

// Checks the header and the directory. There is nothing to release.
bool pc_pack_open(pc_bytes bytes, pc_pack_reader *out, pc_error *err);
// Fails for a file that is named as a pack and is none, which a reader of text would only make nonsense of.
bool pc_pack_check_name(const char *path, pc_bytes bytes, pc_error *err);
static inline bool pc_pack_ok(const pc_pack_reader *pack) { return !pack->has_failed; }
void pc_pack_set_error(pc_pack_reader *pack, const char *format, ...) PC_PRINTF(2);
#define pc_pack_fail(pack, ...) (pc_pack_set_error(pack, __VA_ARGS__), pc_false())

// It has no data if the pack lacks it.
pc_bytes pc_pack_section(const pc_pack_reader *pack, const char *tag);
// A section of records of one size. One that is absent has none.
const void *pc_pack_records(pc_pack_reader *pack, const char *tag, size_t size, uint32_t *count);
// NULL for none.
const void *pc_pack_optional(pc_pack_reader *pack, pc_place place, uint64_t count, uint64_t size);
// The same, but none is a failure unless `count` is 0.
const void *pc_pack_array(pc_pack_reader *pack, pc_place place, uint64_t count, uint64_t size);
const char *pc_pack_text(pc_pack_reader *pack, pc_place place); // "" for none.

// ---- Writing
//
// Lack of memory is kept in the same way, until pc_pack_finish().

typedef struct pc_pack_writer {
    pc_arena arena; // Holds the pieces of the heap.
    PC_ARRAY(struct pc_pack_piece) pieces;
    uint64_t heap_size;
    struct {
        const char *tag;
        PC_ARRAY(uint8_t) bytes;
    } sections[PC_PACK_MAX_SECTIONS];
    pc_error *err;
    bool has_failed;
} pc_pack_writer;

pc_pack_writer pc_pack_start(const pc_allocator *allocator, pc_error *err);
// Adds to the end of a section, which is made when it is first named.
void pc_pack_append(pc_pack_writer *pack, const char *tag, const void *data, size_t size);
// Each copies into the heap. NULL gives none.
pc_place pc_pack_put(pc_pack_writer *pack, const void *items, size_t count, size_t size);
pc_place pc_pack_put_text(pc_pack_writer *pack, const char *text);
// Gives the whole pack in a block, and releases the writer whether it succeeds or not.
bool pc_pack_finish(pc_pack_writer *pack, pc_file *out);
void pc_pack_abandon(pc_pack_writer *pack);
