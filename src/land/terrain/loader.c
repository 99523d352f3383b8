#include "land/terrain/loader.h"

#include "base/system.h"

size_t pc_parcel_bytes(const pc_relief *relief) {
    const size_t side = pc_tile_side(relief), color_side = pc_color_tile_side(relief);
    return side * side * sizeof(uint16_t) + color_side * color_side * sizeof(pc_rgba8);
}

bool pc_parcel_create(const pc_allocator *allocator, const pc_relief *relief, pc_parcel *out, pc_error *err) {
    const size_t side = pc_tile_side(relief);
    out->heights = pc_allocate(allocator, pc_parcel_bytes(relief), 1, err);
    if (out->heights) out->colors = (pc_rgba8 *)(out->heights + side * side);
    return out->heights;
}

void pc_parcel_release(const pc_allocator *allocator, pc_parcel *parcel) { pc_release(allocator, parcel->heights); }

void pc_parcel_fill(const pc_allocator *allocator, const pc_relief *relief, uint32_t tile, pc_parcel *parcel) {
    parcel->is_whole = pc_relief_tile(allocator, relief, tile, parcel->heights, parcel->colors, &parcel->fault);
}

// The jobs are a ring. Those from `collected` to `finished` are the engine's to take, and those from there to `asked`
// are the thread's to fill. The engine's thread alone changes `collected`, `asked` and each parcel's `tile`.
struct pc_loader {
    const pc_allocator *allocator;
    const pc_relief *relief;
    pc_thread thread;
    pc_lock lock;
    pc_condition changed;
    bool is_running;
    uint64_t collected, finished, asked;
    pc_parcel jobs[PC_LOADER_JOBS];
};

static void *work(void *argument) {
    pc_loader *self = argument;
    pc_lock_enter(&self->lock);
    while (self->is_running) {
        if (self->finished == self->asked) {
            pc_condition_wait(&self->changed, &self->lock);
            continue;
        }
        pc_parcel *job = &self->jobs[self->finished % PC_LOADER_JOBS];
        pc_lock_leave(&self->lock);
        pc_parcel_fill(self->allocator, self->relief, job->tile, job);
        pc_lock_enter(&self->lock);
        self->finished++;
    }
    pc_lock_leave(&self->lock);
    return NULL;
}

static void release(pc_loader *self) {
    for (int i = 0; i < PC_LOADER_JOBS; i++) pc_parcel_release(self->allocator, &self->jobs[i]);
    pc_condition_destroy(&self->changed);
    pc_lock_destroy(&self->lock);
    pc_release(self->allocator, self);
}

bool pc_loader_create(const pc_allocator *allocator, const pc_relief *relief, pc_loader **out, pc_error *err) {
    pc_loader *self = pc_allocate_zeroed(allocator, 1, sizeof *self, err);
    if (!self) return false;
    self->allocator = allocator, self->relief = relief, self->is_running = true;
    pc_lock_init(&self->lock);
    pc_condition_init(&self->changed);
    bool ok = true;
    for (int i = 0; ok && i < PC_LOADER_JOBS; i++) ok = pc_parcel_create(allocator, relief, &self->jobs[i], err);
    if (ok && !pc_thread_start(&self->thread, work, self))
        ok = pc_fail(err, PC_ERROR_MEMORY, "the system refused to start a thread for the terrain's tiles");
    if (!ok) release(self);
    *out = ok ? self : NULL;
    return ok;
}

void pc_loader_destroy(pc_loader *loader) {
    if (!loader) return;
    pc_lock_enter(&loader->lock);
    loader->is_running = false;
    pc_condition_wake_all(&loader->changed);
    pc_lock_leave(&loader->lock);
    pc_thread_join(&loader->thread);
    release(loader);
}

void pc_loader_ask(pc_loader *loader, uint32_t tile) {
    if (loader->asked - loader->collected == PC_LOADER_JOBS) return;
    for (uint64_t job = loader->collected; job < loader->asked; job++)
        if (loader->jobs[job % PC_LOADER_JOBS].tile == tile) return;
    pc_lock_enter(&loader->lock);
    loader->jobs[loader->asked++ % PC_LOADER_JOBS].tile = tile;
    pc_condition_wake_all(&loader->changed);
    pc_lock_leave(&loader->lock);
}

const pc_parcel *pc_loader_collect(pc_loader *loader) {
    pc_lock_enter(&loader->lock);
    bool has_one = loader->collected < loader->finished;
    pc_lock_leave(&loader->lock);
    return has_one ? &loader->jobs[loader->collected++ % PC_LOADER_JOBS] : NULL;
}
