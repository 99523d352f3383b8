// The commands, and what the command line tells them.
#pragma once

#include <petrichor/petrichor.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

typedef enum exit_status { STATUS_OK, STATUS_FAILED, STATUS_WRONG_CALL } exit_status;

// Bits, so that an option can name several.
typedef enum command_id { RENDER = 1, BENCH = 2, INFO = 4, COMPARE = 8 } command_id;

enum { MAX_FILES = 2 };

typedef struct settings {
    const char *files[MAX_FILES];
    const char *output; // Or NULL.
    bool json;
    pc_engine_desc engine;

    pc_view_desc view;
    bool has_camera, has_target, has_fov;
    const char *model_camera; // Or NULL.
    const char *environment;  // Or NULL.
    uint32_t frames;

    uint32_t threshold;
    double budget;
    bool budget_is_percent;
} settings;

typedef struct command {
    command_id id;
    int file_count;
    const char *name;
    const char *synopsis; // What follows the name.
    const char *summary;
    bool (*run)(pc_engine *engine, const settings *given, pc_error *err);
} command;

bool run_render(pc_engine *engine, const settings *given, pc_error *err);
bool run_bench(pc_engine *engine, const settings *given, pc_error *err);
bool run_info(pc_engine *engine, const settings *given, pc_error *err);
bool run_compare(pc_engine *engine, const settings *given, pc_error *err);
