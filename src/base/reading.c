#include "base/reading.h"

#include <inttypes.h>

#define GIB (UINT64_C(1) << 30)
enum { MAX_PICTURE_SIDE = 16384, MAX_SECONDS = 1000000 };

pc_load_options pc_load_defaults(void) {
    return (pc_load_options){
        .stamp = PC_STAMP,
        .limits = {.file_bytes = 4 * GIB,
                   .picture_side = MAX_PICTURE_SIDE,
                   .decoded_bytes = 16 * GIB,
                   .elements = 10000000,
                   .vertices = 250000000,
                   .nesting = 256,
                   .seconds = 100000},
    };
}

bool pc_reading_start(const pc_allocator *allocator, const pc_load_options *options, pc_reading *out, pc_error *err) {
    *out = (pc_reading){.allocator = allocator, .options = options ? *options : pc_load_defaults()};
    options = &out->options;
    if (!pc_check_stamp(options->stamp, "load", err)) return false;
    if (options->decoder_count && !options->decoders)
        return pc_fail(err, PC_ERROR_ARGUMENT, "load options count %u decoders but have none", options->decoder_count);
    return pc_check_range((double)options->limits.picture_side, 1, MAX_PICTURE_SIDE, "the limit picture_side", err)
           && pc_check_range((double)options->limits.nesting, 1, PC_MAX_NESTING, "the limit nesting", err)
           && pc_check_range((double)options->limits.seconds, 0, MAX_SECONDS, "the limit seconds", err);
}

static pc_usage *usage_of(pc_reading *reading) {
    return reading->options.usage ? reading->options.usage : &reading->own_usage;
}

pc_load_options pc_reading_share(pc_reading *reading) {
    pc_load_options options = reading->options;
    options.usage = usage_of(reading);
    return options;
}

static bool take(uint64_t *used, uint64_t count, uint64_t limit, const char *name, pc_error *err) {
    if (*used > limit || count > limit - *used)
        return pc_fail(err, PC_ERROR_LIMIT, "%" PRIu64 " more would pass the limit on %s, which is %" PRIu64, count,
                       name, limit);
    *used += count;
    return true;
}

bool pc_reading_take_bytes(pc_reading *reading, uint64_t count, pc_error *err) {
    return take(&usage_of(reading)->decoded_bytes, count, reading->options.limits.decoded_bytes, "decoded_bytes", err);
}

bool pc_reading_take_elements(pc_reading *reading, uint64_t count, pc_error *err) {
    return take(&usage_of(reading)->elements, count, reading->options.limits.elements, "elements", err);
}

bool pc_reading_take_vertices(pc_reading *reading, uint64_t count, pc_error *err) {
    return take(&usage_of(reading)->vertices, count, reading->options.limits.vertices, "vertices", err);
}

static bool open_in_source(const pc_reading *reading, const char *path, pc_file_kind kind, pc_file *out,
                           pc_error *err) {
    const pc_file_source *source = &reading->options.source;
    pc_error cause = {PC_ERROR_FILE, "its source does not have it"};
    pc_bytes bytes = {0};
    if (!source->open(source->user, path, kind, &bytes, &cause)) {
        cause.message[sizeof cause.message - 1] = '\0';
        return pc_fail(err, cause.code == PC_OK ? PC_ERROR_FILE : cause.code, "%s: %s", path, cause.message);
    }
    *out = (pc_file){.bytes = bytes, .allocator = reading->allocator, .source = *source};
    // A pack's numbers are read where they lie.
    bool can_stay = bytes.size && (!pc_is_pack(bytes) || (uintptr_t)bytes.data % PC_PACK_ALIGNMENT == 0);
    if (pc_check_file_size(bytes.size, reading->options.limits.file_bytes, err) && (can_stay || pc_file_own(out, err)))
        return true;
    pc_file_close(out);
    return pc_fail_within(err, "%s", path);
}

bool pc_reading_open(const pc_reading *reading, const char *path, pc_file_kind kind, pc_file *out, pc_error *err) {
    *out = (pc_file){0};
    if (!path) return pc_fail(err, PC_ERROR_ARGUMENT, "the path is NULL");
    const pc_load_options *options = &reading->options;
    return options->source.open
               ? open_in_source(reading, path, kind, out, err)
               : pc_file_open(reading->allocator, path, options->root, options->limits.file_bytes, out, err);
}
