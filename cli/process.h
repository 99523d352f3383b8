// This process, and others.
#pragma once

#include "command.h"

#include <sys/types.h>

bool is_on_path(const char *program);
// Where this program's file is.
bool find_own_folder(char *folder, size_t size, pc_error *err);

typedef struct process {
    pid_t id;
    const char *name;
} process;

// Starts a program without a shell. All that it prints goes to standard error. `arguments` ends in NULL.
bool start_program(const char *const *arguments, process *out, pc_error *err);
// Waits for it, and fails unless it succeeded.
bool finish_program(process started, pc_error *err);
bool run_program(const char *const *arguments, pc_error *err);
// As fork(). The copy gets an `id` of 0, is ended by SIGTERM, and does not outlive this process.
bool fork_helper(process *out, pc_error *err);

// Handles the signals that ask a program to end, but for those that it was started to ignore.
void catch_endings(void (*handler)(int number));
// Between these two, such a signal waits.
void put_off_ending(void);
void allow_ending(void);

// On a clock that never goes back.
double seconds_now(void);

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define RUN(err, ...) run_program(WORDS(__VA_ARGS__), err)
