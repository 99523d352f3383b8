#include "worker.h"

#include "output.h"
#include "studio.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

// ---- In the child

static bool answer(int channel, json_t *value) {
    bool ok = value && json_dumpfd(value, channel, JSON_COMPACT) == 0 && write(channel, "\n", 1) == 1;
    json_decref(value);
    return ok;
}

static int serve(const settings *given, int channel) {
    studio own;
    pc_error err = {0};
    const bool is_open = studio_open(&own, given, &err);
    bool ok = answer(channel, json_pack("{so*}", "error", is_open ? NULL : json_text(err.message))) && is_open;
    for (uint32_t file; ok && recv(channel, &file, sizeof file, MSG_WAITALL) == sizeof file;)
        ok = answer(channel, studio_draw(&own, file));
    studio_close(&own);
    return ok ? STATUS_OK : STATUS_FAILED;
}

// ---- In the parent

typedef struct reading {
    int channel;
    double deadline; // Or 0.
    bool is_late, is_whole;
} reading;

// Jansson's callback. It ends the text at the end of the line, since nothing follows that until the next request.
static size_t read_line(void *buffer, size_t room, void *user) {
    const double longest_wait = 60;
    reading *self = user;
    while (!self->is_whole) {
        const double left = self->deadline > 0 ? self->deadline - seconds_now() : longest_wait;
        struct pollfd wanted = {self->channel, POLLIN, 0};
        const int ready =
            poll(&wanted, 1, left > 0 ? (int)((left < longest_wait ? left : longest_wait) * 1000) + 1 : 0);
        self->is_late = ready == 0 && left <= 0;
        if (self->is_late || (ready < 0 && errno != EINTR)) return 0;
        if (ready <= 0) continue;
        const ssize_t count = read(self->channel, buffer, room);
        if (count <= 0) return 0;
        self->is_whole = ((const char *)buffer)[count - 1] == '\n';
        return (size_t)count;
    }
    return 0;
}

// Gives the status that waitpid() does.
static int reap(worker *self) {
    int status = 0;
    close(self->channel);
    while (waitpid(self->child.id, &status, 0) < 0 && errno == EINTR) continue;
    *self = (worker){0};
    return status;
}

void worker_stop(worker *self) {
    if (self->child.id) reap(self);
}

// Waits for an answer for so many seconds, or for ever with 0. Without one, it stops the worker.
static json_t *await(worker *self, double limit, pc_error *err) {
    reading line = {self->channel, .deadline = limit > 0 ? seconds_now() + limit : 0};
    json_t *value = json_load_callback(read_line, &line, 0, NULL);
    if (value && line.is_whole) return value;
    json_decref(value);
    if (line.is_late) kill(self->child.id, SIGTERM); // Not SIGKILL, so that it leaves no unfinished file.
    const int status = reap(self);
    if (line.is_late)
        fail(err, "it was not done within the time limit of %g s", limit);
    else if (WIFSIGNALED(status))
        fail(err, "the process that drew it was ended by a signal: %s", strsignal(WTERMSIG(status)));
    else
        fail(err, "the process that drew it gave no result");
    return NULL;
}

bool worker_start(worker *self, const settings *given, pc_error *err) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return fail(err, "cannot start a process: %s", strerror(errno));
    const bool has_forked = fork_helper(&self->child, err);
    if (has_forked && self->child.id == 0) {
        close(ends[0]);
        exit(serve(given, ends[1]));
    }
    close(ends[1]);
    self->channel = ends[0];
    if (!has_forked) return close(ends[0]), false;
    json_t *greeting = await(self, 0, err);
    const char *problem = json_string_value(json_object_get(greeting, "error"));
    const bool ok = greeting && (!problem || fail(err, "%s", problem));
    json_decref(greeting);
    return ok;
}

json_t *worker_draw(worker *self, const settings *given, uint32_t file) {
    pc_error err = {0};
    send(self->channel, &file, sizeof file, MSG_NOSIGNAL); // If it is gone, the wait finds out why.
    json_t *result = await(self, given->time_limit, &err);
    if (result) return result;
    fail(&err, "%s: %s", given->files[file], err.message);
    return json_pack("{ss sn s[] so}", "status", "failed", "written", "warnings", "error", json_text(err.message));
}
