// Threads that share out numbered jobs.
#pragma once

#include "base/memory.h"

enum { PC_MAX_THREADS = 256 };

typedef struct pc_workers pc_workers;

// `worker` is below pc_workers_count(), and no two jobs that run at the same time have the same one. Use it to
// pick scratch memory, and never let a result depend on it.
typedef void pc_job(void *user, uint32_t index, uint32_t worker);

// `count` includes the calling thread, so 1 starts no thread.
bool pc_workers_create(const pc_allocator *allocator, uint32_t count, pc_workers **out, pc_error *err);
void pc_workers_destroy(pc_workers *workers);

// For the rest, NULL stands for the calling thread alone, which takes jobs in order.
uint32_t pc_workers_count(const pc_workers *workers);
// Runs jobs 0 to `count` - 1, in any order, and returns when all are done. A job may not start more.
void pc_workers_run(pc_workers *workers, uint32_t count, pc_job *job, void *user);
// As memcpy(), which a large block shares among the threads. It is a run, so no job may call it.
void pc_workers_copy(pc_workers *workers, void *to, const void *from, size_t size);
// One lock for the jobs of a run, for short stretches.
void pc_workers_lock(pc_workers *workers);
void pc_workers_unlock(pc_workers *workers);
