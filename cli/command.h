// The commands, and what the command line tells them.
#pragma once

#include <petrichor/petrichor.h>
#include <petrichor/window.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

typedef enum exit_status { STATUS_OK, STATUS_FAILED, STATUS_WRONG_CALL } exit_status;

// Bits, so that an option can name several.
typedef enum command_id {
    RENDER = 1,
    BENCH = 2,
    INFO = 4,
    COMPARE = 8,
    VIEW = 16,
    SHADER = 32,
    IMPOSTOR = 64,
    TILES = 128,
    PACK = 256,
    WEB = 512,
} command_id;

enum { MAX_OVERRIDES = 256 };

typedef enum picture_format { FORMAT_PNG, FORMAT_JPEG, FORMAT_WEBP, FORMAT_Y4M } picture_format;

typedef struct settings {
    const char *const *files;
    uint32_t file_count;
    const char *output; // Or NULL.
    bool json;
    pc_load_options loading;
    pc_engine_desc engine;
    pc_window_backend window_backend;
    bool fullscreen, without_vsync;

    const char *overrides[MAX_OVERRIDES]; // Each PATH=VALUE.
    uint32_t override_count;
    const char *option_for_3d, *option_for_side; // One that was given and suits only that kind of file, or NULL.

    pc_view_desc view; // What the flags below say was given replaces the file's own.
    bool has_size, has_camera, has_target, has_fov, has_background, has_tonemap, has_exposure, has_samples;
    double fov; // In degrees.
    bool without_lighting, without_water, without_rain;
    const char *model_camera;  // Or NULL.
    const char *variant;       // Or NULL.
    const char *clip;          // Or NULL.
    const char *environment;   // Or NULL.
    pc_environment panorama;   // That file, if it has been loaded already.
    const char *upright;       // The rotation that puts a model's up axis along +Y, or NULL.
    double azimuth, elevation; // In degrees.
    bool has_direction, has_margin, turntable, has_ground;

    picture_format format;
    uint32_t quality;
    bool has_format, has_quality, strict, skips_finished;
    double time_limit; // For each file, in seconds, or 0.

    pc_impostor_desc impostor;
    pc_terrain_desc terrain;

    double time, fps;
    uint32_t frames; // Or 0.
    uint32_t shard, shard_count;
    bool has_fps, has_shard;

    uint32_t threshold;
    double budget;
    bool budget_is_percent;
} settings;

typedef struct command {
    command_id id;
    uint32_t file_count; // render may have more.
    const char *name;
    const char *synopsis; // What follows the name. If it ends in "-o ...", that option is required.
    const char *summary;
    bool (*run)(pc_engine *engine, const settings *given, pc_error *err);
} command;

// It makes engines of its own, so it is given none.
bool run_render(pc_engine *unused, const settings *given, pc_error *err);
// Its window makes the engine, so it is given none.
bool run_view(pc_engine *unused, const settings *given, pc_error *err);
bool run_bench(pc_engine *engine, const settings *given, pc_error *err);
bool run_impostor(pc_engine *engine, const settings *given, pc_error *err);
bool run_tiles(pc_engine *engine, const settings *given, pc_error *err);
bool run_info(pc_engine *engine, const settings *given, pc_error *err);
bool run_scene_info(pc_engine *engine, const settings *given, pc_error *err);
bool run_compare(pc_engine *engine, const settings *given, pc_error *err);
bool run_shader(pc_engine *unused, const settings *given, pc_error *err);
bool run_pack(pc_engine *unused, const settings *given, pc_error *err);
bool run_web(pc_engine *engine, const settings *given, pc_error *err);
