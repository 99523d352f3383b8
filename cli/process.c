#include "process.h"

#include "files.h"
#include "output.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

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

bool start_program(const char *const *arguments, process *out, pc_error *err) {
    *out = (process){.name = name_in(arguments[0])};
    posix_spawn_file_actions_t actions;
    int problem = posix_spawn_file_actions_init(&actions);
    if (!problem) {
        problem = posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
        if (!problem) problem = posix_spawnp(&out->id, arguments[0], &actions, NULL, (char *const *)arguments, environ);
        posix_spawn_file_actions_destroy(&actions);
    }
    return !problem || fail(err, "cannot run %s: %s", arguments[0], strerror(problem));
}

bool finish_program(process started, pc_error *err) {
    int status = 0;
    while (waitpid(started.id, &status, 0) < 0)
        if (errno != EINTR) return fail(err, "cannot wait for %s: %s", started.name, strerror(errno));
    return (WIFEXITED(status) && WEXITSTATUS(status) == 0) || fail(err, "%s failed", started.name);
}

bool run_program(const char *const *arguments, pc_error *err) {
    process started;
    return start_program(arguments, &started, err) && finish_program(started, err);
}

bool fork_helper(process *out, pc_error *err) {
    fflush(NULL); // Or both would write what is waiting.
    const pid_t id = fork();
    *out = (process){id > 0 ? id : 0, "petrichor"};
    if (id != 0) return id > 0 || fail(err, "cannot start a process: %s", strerror(errno));
    signal(SIGTERM, SIG_DFL);
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGTERM); // Elsewhere it goes on until it finds that nobody is listening.
#endif
    return true;
}

void catch_endings(void (*handler)(int number)) {
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction old, wanted = {.sa_handler = handler, .sa_flags = SA_RESTART};
        sigemptyset(&wanted.sa_mask);
        if (sigaction(endings[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) sigaction(endings[i], &wanted, NULL);
    }
}

// Blocking the signal would not do, since one of the engine's threads would then take it.
static atomic_int waiting_ending;
static void note_ending(int number) { waiting_ending = number; }

void put_off_ending(void) { catch_endings(note_ending); }

void allow_ending(void) {
    catch_endings(SIG_DFL);
    if (waiting_ending) raise(waiting_ending);
}

double seconds_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}
