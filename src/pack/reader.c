#include "base/format.h"
#include "base/path.h"
#include "pack/pack.h"

#include <inttypes.h>

void pc_pack_set_error(pc_pack_reader *pack, const char *format, ...) {
    if (pack->has_failed) return;
    char cause[256];
    PC_FORMAT_ARGUMENTS(cause, format);
    pc_error_set(pack->err, PC_ERROR_FORMAT, "the pack is damaged: %s", cause);
    pack->has_failed = true;
}

static bool check_header(pc_bytes bytes, pc_error *err) {
    if (!pc_is_pack(bytes)) return pc_fail(err, PC_ERROR_FORMAT, "it does not start as a pack does");
    if (bytes.size < sizeof(pc_pack_header))
        return pc_fail(err, PC_ERROR_FORMAT, "the pack is truncated in its header");
    if ((uintptr_t)bytes.data % PC_PACK_ALIGNMENT)
        return pc_fail(err, PC_ERROR_FORMAT, "a pack must start at a multiple of %d bytes", PC_PACK_ALIGNMENT);
    const pc_pack_header *header = (const void *)bytes.data;
    if (header->version != PC_PACK_VERSION)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "it is in version %u of the pack format, and Petrichor %s reads version %d", header->version,
                       PC_VERSION, PC_PACK_VERSION);
    if (header->size > bytes.size)
        return pc_fail(err, PC_ERROR_FORMAT,
                       "the pack is truncated: its header gives %" PRIu64 " bytes, and it has %zu", header->size,
                       bytes.size);
    return true;
}

bool pc_pack_check_name(const char *path, pc_bytes bytes, pc_error *err) {
    return pc_is_pack(bytes) || !pc_name_ends_with(path, ".pcpack")
           || pc_fail(err, PC_ERROR_FORMAT, "it does not start as a pack does; it may have been saved or sent as text");
}

bool pc_pack_open(pc_bytes bytes, pc_pack_reader *out, pc_error *err) {
    *out = (pc_pack_reader){.bytes = bytes, .err = err, .has_failed = !check_header(bytes, err)};
    if (out->has_failed) return false;
    const pc_pack_header *header = (const void *)bytes.data;
    uint64_t end = sizeof *header + (uint64_t)header->section_count * sizeof(pc_pack_entry);
    if (end > header->size)
        return pc_pack_fail(out, "its directory of %u sections does not fit", header->section_count);
    out->entries = (const void *)(header + 1);
    for (uint32_t i = 0; i < header->section_count; i++) {
        const pc_pack_entry *entry = &out->entries[i];
        if (entry->offset < end || entry->offset % PC_PACK_ALIGNMENT || entry->offset > header->size
            || entry->size > header->size - entry->offset)
            return pc_pack_fail(out, "section %u is out of its place", i);
        end = entry->offset + entry->size;
    }
    out->entry_count = header->section_count;
    out->heap = pc_pack_section(out, PC_PACK_HEAP);
    out->heap.size = out->heap.size > PC_PACK_SLACK ? out->heap.size - PC_PACK_SLACK : 0;
    out->unclaimed = out->heap.size;
    return true;
}

pc_bytes pc_pack_section(const pc_pack_reader *pack, const char *tag) {
    for (uint32_t i = 0; i < pack->entry_count; i++) {
        const pc_pack_entry *entry = &pack->entries[i];
        if (memcmp(entry->tag, tag, sizeof entry->tag) == 0)
            return (pc_bytes){pack->bytes.data + entry->offset, (size_t)entry->size};
    }
    return (pc_bytes){0};
}

const void *pc_pack_records(pc_pack_reader *pack, const char *tag, size_t size, uint32_t *count) {
    pc_bytes section = pc_pack_section(pack, tag);
    if (section.size % size || section.size / size >= UINT32_MAX)
        pc_pack_set_error(pack, "section %s has %zu bytes, and its records have %zu each", tag, section.size, size);
    *count = pack->has_failed ? 0 : (uint32_t)(section.size / size);
    return section.data;
}

static const void *claim(pc_pack_reader *pack, pc_place place, uint64_t bytes) {
    if (bytes > pack->unclaimed) pc_pack_set_error(pack, "its records claim more bytes than its heap has");
    if (pack->has_failed) return NULL;
    pack->unclaimed -= bytes;
    return pack->heap.data + place;
}

const void *pc_pack_optional(pc_pack_reader *pack, pc_place place, uint64_t count, uint64_t size) {
    uint64_t bytes = 0;
    if (!place) return NULL;
    if (__builtin_mul_overflow(count, size, &bytes) || place % PC_PACK_ALIGNMENT || place > pack->heap.size
        || bytes > pack->heap.size - place)
        pc_pack_set_error(pack, "%" PRIu64 " items of %" PRIu64 " bytes at %" PRIu64 " are not within its heap", count,
                          size, place);
    return claim(pack, place, bytes);
}

const void *pc_pack_array(pc_pack_reader *pack, pc_place place, uint64_t count, uint64_t size) {
    if (!place && count) pc_pack_set_error(pack, "an array of %" PRIu64 " items is absent", count);
    return pc_pack_optional(pack, place, count, size);
}

const char *pc_pack_text(pc_pack_reader *pack, pc_place place) {
    if (!place || pack->has_failed) return "";
    const uint8_t *end =
        place < pack->heap.size ? memchr(pack->heap.data + place, 0, pack->heap.size - (size_t)place) : NULL;
    if (!end) pc_pack_set_error(pack, "the text at %" PRIu64 " is not within its heap", place);
    const char *text = end ? claim(pack, place, (uint64_t)(end - pack->heap.data) - place + 1) : NULL;
    return text ? text : "";
}
