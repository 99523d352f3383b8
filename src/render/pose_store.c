#include "render/pose_store.h"

#include <string.h>

enum { SMALL_GAP = 16 }; // Sending this many vectors again costs less than one more write.

_Static_assert(sizeof(pc_active_target) == sizeof(pc_vec4), "An active target is uploaded as one texel.");

bool pc_pose_store_request(const pc_allocator *allocator, pc_pose_store *store, const pc_node_record *node,
                           const pc_mesh_record *mesh, pc_error *err) {
    pc_skin *skin = pc_skin_of(node, mesh);
    pc_morph *morph = pc_morph_of(node, mesh);
    if (!pc_array_reserve(allocator, &store->requests, store->requests.count + 2, err)) return false;
    if (skin) {
        size_t size = PC_COUNT_OF(skin->matrices->rows) * skin->joint_count;
        store->requests.items[store->requests.count++] =
            (pc_pose_request){&skin->slot, skin->version, skin->matrices, size, size};
    }
    if (morph)
        store->requests.items[store->requests.count++] =
            (pc_pose_request){&morph->slot, morph->version, morph->lists.items, morph->lists.count, morph->list_length};
    return true;
}

// New places are taken from the end, even past the end of the texture.
static void give_places(pc_pose_store *store) {
    for (size_t i = 0; i < store->requests.count; i++) {
        const pc_pose_request *request = &store->requests.items[i];
        if (request->slot->epoch == store->epoch && request->slot->size >= request->size) continue;
        *request->slot = (pc_pose_slot){.epoch = store->epoch, .start = store->used, .size = request->size};
        store->used += request->size;
    }
}

static void start_afresh(pc_pose_store *store) {
    store->epoch++;
    store->used = 0;
}

// At least half is left free, so that starting afresh is rare.
static bool grow(pc_engine *engine, pc_pose_store *store, pc_error *err) {
    size_t most_rows = pc_device_capabilities(engine->device)->max_texture_side;
    if (store->used > most_rows * PC_LIST_WIDTH)
        return pc_fail(err, PC_ERROR_UNSUPPORTED,
                       "the joints and weights in view take %zu vectors; the device holds %zu", store->used,
                       most_rows * PC_LIST_WIDTH);
    size_t rows = 1;
    while (rows * PC_LIST_WIDTH < 2 * store->used) rows *= 2;
    if (rows > most_rows) rows = most_rows;
    size_t size = rows * PC_LIST_WIDTH;
    if (size <= store->copy.count) return true;
    const pc_device_texture_desc desc = {PC_TEXTURE_2D, PC_FORMAT_RGBA32F, PC_LIST_WIDTH, (uint32_t)rows, 1, 1};
    pc_device_texture *grown = NULL;
    if (!pc_array_reserve(&engine->context.allocator, &store->copy, size, err)
        || !pc_device_create_texture(engine->device, &desc, &grown, err))
        return false;
    memset(store->copy.items, 0, size * sizeof(pc_vec4));
    pc_device_destroy_texture(engine->device, store->texture);
    store->texture = grown;
    store->copy.count = size;
    return true;
}

static bool make_room(pc_engine *engine, pc_pose_store *store, pc_error *err) {
    give_places(store);
    if (store->used <= store->copy.count) return true;
    start_afresh(store);
    give_places(store);
    return grow(engine, store, err);
}

// There is room for a change for every piece.
static void copy_changes(pc_pose_store *store, const pc_pose_request *request) {
    pc_pose_slot *slot = request->slot;
    if (slot->version == request->version) return;
    for (size_t done = 0; done < request->size; done += request->piece) {
        size_t start = slot->start + done, bytes = request->piece * sizeof(pc_vec4);
        const char *from = (const char *)request->vectors + done * sizeof(pc_vec4);
        char *to = (char *)&store->copy.items[start];
        if (slot->version && memcmp(to, from, bytes) == 0) continue;
        memcpy(to, from, bytes);
        store->changes.entries.items[store->changes.entries.count++] =
            (pc_order_entry){.keys = {start, start + request->piece}};
    }
    slot->version = request->version;
}

static bool find_changes(const pc_allocator *allocator, pc_pose_store *store, pc_error *err) {
    size_t pieces = 0;
    for (size_t i = 0; i < store->requests.count; i++)
        pieces += store->requests.items[i].size / store->requests.items[i].piece;
    store->changes.entries.count = 0;
    if (!pc_array_reserve(allocator, &store->changes.entries, pieces, err)) return false;
    for (size_t i = 0; i < store->requests.count; i++) copy_changes(store, &store->requests.items[i]);
    return pc_order_sort(allocator, &store->changes, err);
}

// It takes up to three writes: the end of a row, whole rows, and the start of a row.
static bool write_range(pc_device *device, const pc_pose_store *store, size_t start, size_t end, pc_error *err) {
    while (start < end) {
        size_t x = start % PC_LIST_WIDTH, left = end - start;
        size_t width = left < PC_LIST_WIDTH - x ? left : PC_LIST_WIDTH - x;
        size_t height = width == PC_LIST_WIDTH ? left / PC_LIST_WIDTH : 1;
        const pc_rect rect = {(int32_t)x, (int32_t)(start / PC_LIST_WIDTH), (int32_t)width, (int32_t)height};
        if (!pc_device_write_texture(device, (pc_surface){.texture = store->texture}, &rect, &store->copy.items[start],
                                     err))
            return false;
        start += width * height;
    }
    return true;
}

static bool write_changes(pc_device *device, const pc_pose_store *store, pc_error *err) {
    const pc_order_entry *changes = store->changes.entries.items;
    for (size_t i = 0, count = store->changes.entries.count; i < count;) {
        size_t start = changes[i].keys[0], end = start;
        for (; i < count && changes[i].keys[0] <= end + SMALL_GAP; i++) end = changes[i].keys[1];
        if (!write_range(device, store, start, end, err)) return false;
    }
    return true;
}

bool pc_pose_store_upload(pc_engine *engine, pc_pose_store *store, pc_error *err) {
    bool ok = !store->requests.count
              || (make_room(engine, store, err) && find_changes(&engine->context.allocator, store, err)
                  && write_changes(engine->device, store, err));
    if (!ok) start_afresh(store); // Some slots claim what the texture does not hold.
    store->requests.count = 0;
    return ok;
}

void pc_pose_store_release(pc_engine *engine, pc_pose_store *store) {
    const pc_allocator *allocator = &engine->context.allocator;
    pc_device_destroy_texture(engine->device, store->texture);
    pc_release(allocator, store->copy.items);
    pc_release(allocator, store->requests.items);
    pc_order_release(allocator, &store->changes);
}
