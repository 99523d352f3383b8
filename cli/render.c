// petrichor render: goes through the files, and reports what became of each.
#include "destination.h"
#include "output.h"
#include "studio.h"
#include "worker.h"

#include <stdio.h>
#include <string.h>

typedef struct batch {
    const settings *given;
    worker helper;
    json_t *errors; // One for each file that failed.
    uint32_t done, count;
} batch;

static json_t *draw_here(const settings *given, pc_error *err) {
    studio own;
    json_t *result = NULL;
    if (studio_open(&own, given, err) && !(result = studio_draw(&own, 0))) fail(err, "out of memory");
    studio_close(&own);
    return result;
}

// NULL means that no file could be drawn.
static json_t *draw(batch *self, uint32_t file, double *start, pc_error *err) {
    const settings *given = self->given;
    *start = seconds_now();
    if (given->file_count == 1 && given->time_limit == 0) return draw_here(given, err);
    if (!self->helper.child.id && !worker_start(&self->helper, given, err)) return NULL;
    *start = seconds_now();
    json_t *result = worker_draw(&self->helper, given, file);
    if (!result) fail(err, "out of memory");
    return result;
}

static bool print_line(const settings *given, uint32_t file, json_t *result, double seconds, pc_error *err) {
    enum { DIGITS = 4 };
    char name[NAME_ROOM];
    settings own;
    const bool has_name = settings_for_file(given, file, name, &own, &(pc_error){0});
    json_t *line = json_pack("{so so sf}", "file", json_text(given->files[file]), "output",
                             has_name ? json_text(own.output) : json_null(), "seconds", seconds);
    const bool ok = line && json_object_update(line, result) == 0
                    && json_dumpf(line, stdout, JSON_COMPACT | JSON_REAL_PRECISION(DIGITS)) == 0 && putchar('\n') != EOF
                    && fflush(stdout) == 0;
    json_decref(line);
    return ok || fail(err, "cannot write to standard output");
}

// Most messages begin with the file's name. One from a later stage, such as a picture too large to draw, may not.
static bool keep_error(batch *self, const char *file, const char *message, pc_error *err) {
    pc_error named;
    if (self->given->file_count > 1 && !strstr(message, printable_text(file).text))
        message = (fail(&named, "%s: %s", file, message), named.message);
    return json_array_append_new(self->errors, json_text(message)) == 0 || fail(err, "out of memory");
}

static bool take_file(batch *self, uint32_t file, pc_error *err) {
    double start;
    json_t *result = draw(self, file, &start, err);
    const char *error = json_string_value(json_object_get(result, "error"));
    const bool ok = result && (!error || keep_error(self, self->given->files[file], error, err))
                    && (!self->given->json || print_line(self->given, file, result, seconds_now() - start, err));
    json_decref(result);
    if (self->count > 1) show_progress("file", ok ? ++self->done : self->count, self->count);
    return ok;
}

// `ok` says whether the batch got to its end.
static bool report_failures(const batch *self, bool ok, pc_error *err) {
    const size_t count = json_array_size(self->errors);
    if (ok && count && self->given->file_count == 1)
        return fail(err, "%s", json_string_value(json_array_get(self->errors, 0)));
    for (size_t i = 0; i < count; i++) complain("%s", json_string_value(json_array_get(self->errors, i)));
    return ok && (count == 0 || fail(err, "%zu of %u file%s failed", count, self->count, plural(self->count)));
}

bool run_render(pc_engine *unused, const settings *given, pc_error *err) {
    (void)unused;
    batch self = {given, .errors = json_array()};
    for (uint32_t file = 0; file < given->file_count; file++) self.count += is_in_shard(given, file);
    bool ok = make_output_folder(given, err);
    for (uint32_t file = 0; ok && file < given->file_count; file++)
        ok = !is_in_shard(given, file) || take_file(&self, file, err);
    worker_stop(&self.helper);
    ok = report_failures(&self, ok, err);
    json_decref(self.errors);
    return ok;
}
