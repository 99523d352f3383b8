#include "process.h"

#include "output.h"

#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

bool is_on_path(const char *program) {
    if (strchr(program, '/')) return access(program, X_OK) == 0;
    for (const char *folders = getenv("PATH"); folders && *folders;) {
        char path[PATH_MAX];
        int length = (int)strcspn(folders, ":");
        if (snprintf(path, sizeof path, "%.*s/%s", length, folders, program) < PATH_MAX && access(path, X_OK) == 0)
            return true;
        folders += length + (folders[length] == ':');
    }
    return false;
}

bool find_own_folder(char *folder, size_t size, pc_error *err) {
    ssize_t length = readlink("/proc/self/exe", folder, size);
    if (length <= 0 || (size_t)length == size) return fail(err, "cannot find where this program is");
    while (length > 0 && folder[--length] != '/') continue;
    folder[length] = '\0';
    return true;
}

bool run_program(const char *const *arguments, pc_error *err) {
    posix_spawn_file_actions_t actions;
    pid_t child = 0;
    int status = 0, problem = posix_spawn_file_actions_init(&actions);
    if (problem) return fail(err, "cannot run %s: %s", arguments[0], strerror(problem));
    problem = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
    if (!problem) problem = posix_spawnp(&child, arguments[0], &actions, NULL, (char *const *)arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    while (!problem && waitpid(child, &status, 0) < 0) problem = errno == EINTR ? 0 : errno;
    if (problem) return fail(err, "cannot run %s: %s", arguments[0], strerror(problem));
    const char *slash = strrchr(arguments[0], '/');
    return (WIFEXITED(status) && WEXITSTATUS(status) == 0) || fail(err, "%s failed", slash ? slash + 1 : arguments[0]);
}
