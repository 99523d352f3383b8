// Other programs.
#pragma once

#include "command.h"

bool is_on_path(const char *program);
// Where this program's file is.
bool find_own_folder(char *folder, size_t size, pc_error *err);
// Runs a program without a shell, and waits. All that it prints goes to standard error. `arguments` ends in NULL.
bool run_program(const char *const *arguments, pc_error *err);
#define RUN(err, ...) run_program((const char *const[]){__VA_ARGS__, NULL}, err)
