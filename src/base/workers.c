#include "base/workers.h"

#include "base/system.h"

#include <stdatomic.h>
#include <string.h>

// Waking a sleeping thread takes longer than the gap between two runs of a frame, so a thread that waits yields
// this many times, some 100 microseconds, before it sleeps.
enum { YIELDS_BEFORE_SLEEP = 300 };

// Each worker starts on a stretch of the jobs that is its own, and then helps with the others'. Neighbouring tiles,
// and the same tile in the next pass, then stay with one core and its caches.
typedef struct member {
    _Alignas(PC_ALIGNMENT) atomic_uint next_job;
    uint32_t end_of_jobs, number;
    pc_workers *team;
    pc_thread thread; // The first member is the caller, and has none.
} member;

struct pc_workers {
    const pc_allocator *allocator;
    pc_lock sleep_lock, job_lock;
    pc_condition changed;
    atomic_uint runs_started, runs_finished, helpers_busy;
    pc_job *job; // NULL tells the helpers to end.
    void *user;
    uint32_t count;
    member members[];
};

static void wait_until(pc_workers *team, atomic_uint *counter, unsigned value) {
    for (int i = 0; i < YIELDS_BEFORE_SLEEP; i++) {
        if (atomic_load(counter) == value) return;
        pc_thread_yield();
    }
    pc_lock_enter(&team->sleep_lock);
    while (atomic_load(counter) != value) pc_condition_wait(&team->changed, &team->sleep_lock);
    pc_lock_leave(&team->sleep_lock);
}

static unsigned advance(pc_workers *team, atomic_uint *counter) {
    pc_lock_enter(&team->sleep_lock);
    unsigned value = atomic_fetch_add(counter, 1) + 1;
    pc_condition_wake_all(&team->changed);
    pc_lock_leave(&team->sleep_lock);
    return value;
}

static void take_jobs(pc_workers *team, uint32_t worker) {
    for (uint32_t i = 0; i < team->count; i++) {
        member *owner = &team->members[(worker + i) % team->count];
        for (uint32_t index; (index = atomic_fetch_add(&owner->next_job, 1)) < owner->end_of_jobs;)
            team->job(team->user, index, worker);
    }
}

static void *help(void *argument) {
    const member *self = argument;
    pc_workers *team = self->team;
    for (unsigned run = 1;; run++) {
        wait_until(team, &team->runs_started, run);
        if (!team->job) return NULL;
        take_jobs(team, self->number);
        if (atomic_fetch_sub(&team->helpers_busy, 1) == 1) advance(team, &team->runs_finished);
    }
}

bool pc_workers_create(const pc_allocator *allocator, uint32_t count, pc_workers **out, pc_error *err) {
    *out = NULL;
    if (!pc_check_range(count, 1, PC_MAX_THREADS, "thread count", err)) return false;
    pc_workers *team = pc_allocate_zeroed(allocator, 1, sizeof *team + count * sizeof(member), err);
    if (!team) return false;
    team->allocator = allocator;
    pc_lock_init(&team->sleep_lock);
    pc_lock_init(&team->job_lock);
    pc_condition_init(&team->changed);
    for (team->count = 1; team->count < count; team->count++) {
        uint32_t number = team->count;
        member *added = &team->members[number];
        added->team = team;
        added->number = number;
        if (!pc_thread_start(&added->thread, help, added)) {
            pc_workers_destroy(team);
            return pc_fail(err, PC_ERROR_MEMORY, "the system refused to start thread %u of %u", number + 1, count);
        }
    }
    *out = team;
    return true;
}

void pc_workers_destroy(pc_workers *workers) {
    if (!workers) return;
    workers->job = NULL;
    advance(workers, &workers->runs_started);
    for (uint32_t i = 1; i < workers->count; i++) pc_thread_join(&workers->members[i].thread);
    pc_condition_destroy(&workers->changed);
    pc_lock_destroy(&workers->job_lock);
    pc_lock_destroy(&workers->sleep_lock);
    pc_release(workers->allocator, workers);
}

uint32_t pc_workers_count(const pc_workers *workers) { return workers ? workers->count : 1; }

void pc_workers_run(pc_workers *workers, uint32_t count, pc_job *job, void *user) {
    if (pc_workers_count(workers) == 1 || count <= 1) {
        for (uint32_t index = 0; index < count; index++) job(user, index, 0);
        return;
    }
    workers->job = job;
    workers->user = user;
    for (uint64_t i = 0; i < workers->count; i++) {
        atomic_store(&workers->members[i].next_job, (uint32_t)(i * count / workers->count));
        workers->members[i].end_of_jobs = (uint32_t)((i + 1) * count / workers->count);
    }
    atomic_store(&workers->helpers_busy, workers->count - 1);
    unsigned run = advance(workers, &workers->runs_started);
    take_jobs(workers, 0);
    wait_until(workers, &workers->runs_finished, run);
}

enum { BYTES_PER_COPY = 256 * 1024 }; // Less is copied sooner than a thread wakes.

typedef struct copying {
    uint8_t *to;
    const uint8_t *from;
    size_t size;
} copying;

static void copy_piece(void *user, uint32_t index, uint32_t worker) {
    (void)worker;
    const copying *c = user;
    const size_t start = (size_t)index * BYTES_PER_COPY, left = c->size - start;
    memcpy(c->to + start, c->from + start, left < BYTES_PER_COPY ? left : BYTES_PER_COPY);
}

void pc_workers_copy(pc_workers *workers, void *to, const void *from, size_t size) {
    const uint32_t pieces = (uint32_t)((size + BYTES_PER_COPY - 1) / BYTES_PER_COPY);
    pc_workers_run(workers, pieces, copy_piece, &(copying){to, from, size});
}

void pc_workers_lock(pc_workers *workers) {
    if (workers) pc_lock_enter(&workers->job_lock);
}

void pc_workers_unlock(pc_workers *workers) {
    if (workers) pc_lock_leave(&workers->job_lock);
}
