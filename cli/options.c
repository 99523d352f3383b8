#include "options.h"

#include "destination.h"
#include "output.h"
#include "values.h"

#include <stdio.h>
#include <string.h>
#include <strings.h>

enum { MAX_SIDE = 16384, MAX_THREADS = 256, MAX_SAMPLES = 256, MAX_FRAMES = 1000000, MAX_STOPS = 64 };
enum { MAX_SECONDS = 1000000, MAX_FPS = 1000, DEFAULT_FPS = 30, MAX_VIEWS = 1024, MIN_CELL = 8 };
enum { DEFAULT_QUALITY = 90, DEFAULT_AZIMUTH = 30, DEFAULT_ELEVATION = 20 };
enum { MIN_TILE = 16, MAX_TILE = 1024, MIN_COARSE = 3, MAX_COARSE = 1025 };

#define AXES "x|y|z|-x|-y|-z"
#define BACKENDS "cpu|gl|auto"
#define LAYOUTS "ring|octahedral|hemi-octahedral"
#define LIMITS "file_bytes|picture_side|decoded_bytes|elements|vertices|nesting|seconds"
#define PARTS "lighting|water|rain"
#define TONEMAPS "neutral|aces|agx|none"

static bool set_backend(settings *out, const char *value) {
    pc_backend (*const backends[])(void) = {pc_backend_cpu, pc_backend_gl, pc_backend_auto};
    int choice;
    if (!parse_choice(value, BACKENDS, &choice)) return false;
    out->engine.backend = backends[choice]();
    out->window_backend = (const pc_window_backend[]){PC_WINDOW_CPU, PC_WINDOW_GL, PC_WINDOW_AUTO}[choice];
    return true;
}

static bool set_fullscreen(settings *out, const char *value) {
    (void)value;
    return out->fullscreen = true;
}

static bool set_no_vsync(settings *out, const char *value) {
    (void)value;
    return out->without_vsync = true;
}

static bool set_tonemap(settings *out, const char *value) {
    static const pc_tonemap tonemaps[] = {PC_TONEMAP_NEUTRAL, PC_TONEMAP_ACES, PC_TONEMAP_AGX, PC_TONEMAP_NONE};
    int choice;
    if (!parse_choice(value, TONEMAPS, &choice)) return false;
    out->view.tonemap = tonemaps[choice];
    return out->has_tonemap = true;
}

static bool set_background(settings *out, const char *value) {
    out->view.background = strcmp(value, "transparent") == 0 ? PC_BACKGROUND_TRANSPARENT
                           : strcmp(value, "env") == 0       ? PC_BACKGROUND_ENVIRONMENT
                                                             : PC_BACKGROUND_COLOR;
    out->has_background = true;
    return out->view.background != PC_BACKGROUND_COLOR || parse_color(value, &out->view.background_color);
}

static bool set_path(settings *out, const char *value) {
    out->output = value;
    return *value;
}

static bool allow_shaders(settings *out, const char *value) {
    (void)value;
    return out->loading.allows_shaders = true;
}

static bool set_clip(settings *out, const char *value) {
    out->clip = value;
    return *value;
}

static bool set_fov(settings *out, const char *value) {
    return out->has_fov = parse_number(value, 0.01, 179, &out->fov);
}

static bool set_exposure(settings *out, const char *value) {
    double stops;
    if (!parse_number(value, -MAX_STOPS, MAX_STOPS, &stops)) return false;
    out->view.exposure = (float)stops;
    return out->has_exposure = true;
}

static bool add_override(settings *out, const char *value) {
    if (out->override_count == MAX_OVERRIDES || !strchr(value, '=') || value[0] == '=') return false;
    out->overrides[out->override_count++] = value;
    return true;
}

// NAME=N, where N may end in K, M or G for powers of 1,024.
static bool set_limit(settings *out, const char *value) {
    pc_limits *all = &out->loading.limits;
    uint64_t *const limits[] = {&all->file_bytes, &all->picture_side, &all->decoded_bytes, &all->elements,
                                &all->vertices,   &all->nesting,      &all->seconds};
    const double most = 1e15;
    char name[32], digits[32], unit[2] = "";
    int choice, length = 0;
    double number;
    if (sscanf(value, "%31[a-z_]=%31[0-9.e]%n%1[KMG]%n", name, digits, &length, unit, &length) < 2 || value[length]
        || !parse_choice(name, LIMITS, &choice) || !parse_number(digits, 0, most, &number))
        return false;
    for (const char *step = "KMG"; unit[0] && strchr(step, unit[0]); step++) number *= 1024;
    *limits[choice] = (uint64_t)(number < most ? number : most);
    return true;
}

static bool set_pack(settings *out, const char *value) {
    const char *extension = strrchr(out->output = value, '.');
    return extension && strcasecmp(extension, ".pcpack") == 0;
}

static bool set_shard(settings *out, const char *value) {
    return out->has_shard = parse_fraction(value, MAX_FRAMES, &out->shard, &out->shard_count);
}

static bool leave_out(settings *out, const char *value) {
    bool *const parts[] = {&out->without_lighting, &out->without_water, &out->without_rain};
    do {
        char name[16];
        int length = (int)strcspn(value, ","), choice;
        snprintf(name, sizeof name, "%.*s", length, value);
        if (!parse_choice(name, PARTS, &choice)) return false;
        *parts[choice] = true;
        value += length;
    } while (*value++);
    return true;
}

static bool set_budget(settings *out, const char *value) {
    char number[32];
    size_t length = strlen(value);
    out->budget_is_percent = length > 0 && value[length - 1] == '%';
    if (length >= sizeof number) return false;
    snprintf(number, sizeof number, "%.*s", (int)length - out->budget_is_percent, value);
    if (out->budget_is_percent) return parse_number(number, 0, 100, &out->budget);
    uint32_t pixels = 0;
    bool ok = parse_count(number, 0, UINT32_MAX, &pixels);
    out->budget = pixels;
    return ok;
}

// A name that promises another format would be a lie. One with no extension, such as /dev/stdout, promises none.
static bool set_output(settings *out, const char *value) {
    static const char *const others[] = {".exr",  ".hdr", ".tga",  ".bmp", ".gif",    ".tif",  ".tiff",
                                         ".gltf", ".glb", ".obj",  ".mtl", ".bin",    ".json", ".mp4",
                                         ".mkv",  ".mov", ".webm", ".avi", ".pcpack", ".pcmat"};
    const char *extension = strrchr(value, '.');
    for (size_t i = 0; extension && i < COUNT_OF(others); i++)
        if (strcasecmp(extension, others[i]) == 0) return false;
    out->output = value;
    return value[0] && (value[0] != '-' || !value[1]);
}

static bool set_png_output(settings *out, const char *value) {
    return set_output(out, value) && format_of(out) == FORMAT_PNG;
}

static bool set_format(settings *out, const char *value) {
    int choice = 0;
    out->has_format = parse_choice(strcmp(value, "jpg") == 0 ? "jpeg" : value, FORMATS, &choice);
    out->format = choice;
    return out->has_format;
}

static bool set_up_axis(settings *out, const char *value) {
    static const char *const rotations[] = {"0,0,90", "0,0,0", "-90,0,0", "0,0,-90", "0,0,180", "90,0,0"};
    int choice;
    return parse_choice(value + (*value == '+'), AXES, &choice) && (out->upright = rotations[choice]);
}

static bool set_atlas(settings *out, const char *value) {
    const char *extension = strrchr(out->output = value, '.');
    return extension && strcasecmp(extension, ".png") == 0;
}

static bool set_layout(settings *out, const char *value) {
    int choice = 0;
    bool ok = parse_choice(value, LAYOUTS, &choice);
    out->impostor.layout = choice;
    return ok;
}

// A number in the units of flags, for a field in those of the library.
static bool set_scaled(const char *value, double low, double high, double scale, float *out) {
    double number = 0;
    bool ok = parse_number(value, low, high, &number);
    *out = (float)(number * scale);
    return ok;
}

// clang-format off
static bool set_views(settings *out, const char *v) { return parse_count(v, 1, MAX_VIEWS, &out->impostor.views); }
static bool set_cell(settings *out, const char *v) { return parse_count(v, MIN_CELL, MAX_SIDE, &out->impostor.cell_size); }
static bool set_center(settings *out, const char *v) { return out->impostor.has_center = parse_point(v, &out->impostor.center); }
static bool set_distance(settings *out, const char *v) { return set_scaled(v, 0.001, 1e6, 1, &out->impostor.distance); }
static bool set_elevation(settings *out, const char *v) { return set_scaled(v, -90, 90, RADIANS_PER_DEGREE, &out->impostor.elevation); }
static bool set_colors(settings *out, const char *v) { return *(out->terrain.color_picture = v); }
static bool set_tile_size(settings *out, const char *v) { return parse_count(v, MIN_TILE, MAX_TILE, &out->terrain.tile_size); }
static bool set_coarse_size(settings *out, const char *v) { return parse_count(v, MIN_COARSE, MAX_COARSE, &out->terrain.coarse_size); }
static bool set_size(settings *out, const char *v) { return out->has_size = parse_size(v, MAX_SIDE, &out->view.width, &out->view.height); }
static bool set_threads(settings *out, const char *v) { return parse_count(v, 1, MAX_THREADS, &out->engine.threads); }
static bool set_samples(settings *out, const char *v) { return out->has_samples = parse_count(v, 1, MAX_SAMPLES, &out->view.samples); }
static bool set_frames(settings *out, const char *v) { return parse_count(v, 1, MAX_FRAMES, &out->frames); }
static bool set_time(settings *out, const char *v) { return parse_number(v, 0, MAX_SECONDS, &out->time); }
static bool set_fps(settings *out, const char *v) { return out->has_fps = parse_number(v, 0.001, MAX_FPS, &out->fps); }
static bool set_threshold(settings *out, const char *v) { return parse_count(v, 0, UINT8_MAX, &out->threshold); }
static bool set_camera(settings *out, const char *v) { return out->has_camera = parse_point(v, &out->view.position); }
static bool set_target(settings *out, const char *v) { return out->has_target = parse_point(v, &out->view.target); }
static bool set_model_camera(settings *out, const char *v) { return *(out->model_camera = v); }
static bool set_environment(settings *out, const char *v) { return *(out->environment = v); }
static bool set_root(settings *out, const char *v) { return *(out->loading.root = v); }
static bool set_variant(settings *out, const char *v) { return *(out->variant = v); }
static bool set_azimuth(settings *out, const char *v) { return out->has_direction = parse_number(v, -360, 360, &out->azimuth); }
static bool set_view_elevation(settings *out, const char *v) { return out->has_direction = parse_number(v, -90, 90, &out->elevation); }
static bool set_margin(settings *out, const char *v) { return out->has_margin = set_scaled(v, 0, 0.9, 1, &out->view.margin); }
static bool set_quality(settings *out, const char *v) { return out->has_quality = parse_count(v, 1, 100, &out->quality); }
static bool set_time_limit(settings *out, const char *v) { return parse_number(v, 0.001, MAX_SECONDS, &out->time_limit); }
static bool set_turntable(settings *out, const char *v) { (void)v; return out->turntable = true; }
static bool set_ground(settings *out, const char *v) { (void)v; return out->has_ground = true; }
static bool set_strict(settings *out, const char *v) { (void)v; return out->strict = true; }
static bool skip_finished(settings *out, const char *v) { (void)v; return out->skips_finished = true; }
static bool set_plain(settings *out, const char *v) { (void)v; return out->view.plain = true; }
static bool set_json(settings *out, const char *v) { (void)v; return out->json = true; }
// clang-format on

typedef struct option {
    const char *name;
    const char *value; // How the help shows its value, or NULL if it takes none.
    unsigned commands;
    bool (*set)(settings *out, const char *value);
    const char *wanted; // What a good value is, for the message about a bad one.
    const char *help;
} option;

#define DRAWING (RENDER | VIEW | BENCH)
#define LIGHTING (DRAWING | IMPOSTOR)
#define LOADING (LIGHTING | INFO | COMPARE | TILES | PACK | WEB)
#define PNG_NAME "the name of a PNG file"
#define SIZE "a width and a height from 1 to 16384, such as 1280x720"
#define POINT "three numbers with commas between, such as 1,0.5,-2"

// clang-format off
static const option options[] = {
    {"-o", "OUT.png", RENDER, set_output, "the name of a PNG, JPEG, WebP or .y4m file, or of a folder, or -",
     "A .png, .jpg or .webp picture; a .y4m video, or - to pipe one; or a FOLDER/ for many. Also --output"},
    {"--format", FORMATS, RENDER, set_format, "png, jpeg, webp or y4m", "Of the files in a folder (png)"},
    {"--quality", "N", RENDER, set_quality, "a whole number from 1 to 100", "Of JPEG and WebP; WebP at 100 is lossless (90)"},
    {"--strict", NULL, RENDER, set_strict, NULL, "A warning fails the file"},
    {"--time-limit", "S", RENDER, set_time_limit, "a number of seconds from 0.001 to 1000000",
     "A file that takes longer fails (none)"},
    {"--skip-finished", NULL, RENDER, skip_finished, NULL, "Leaves outputs that are already there, to finish an earlier run"},
    {"--json", NULL, RENDER, set_json, NULL, "Prints a line of JSON for each file"},
    {"-o", "OUT.png", BENCH, set_png_output, PNG_NAME, "Saves the last frame. Also --output"},
    {"-o", "DIFF.png", COMPARE, set_png_output, PNG_NAME, "Saves a picture of the differences. Also --output"},
    {"-o", "BUNDLE", SHADER, set_path, "the name of a file", "Where it goes, such as stripes.pcshader. Also --output"},
    {"-o", "ATLAS.png", IMPOSTOR, set_atlas, "a name that ends in .png",
     "The lit atlas. ATLAS.json and three more pictures go beside it. Also --output"},
    {"-o", "FOLDER", TILES, set_path, "the name of a folder", "Where they go. It is made if need be. Also --output"},
    {"-o", "OUT.pcpack", PACK, set_pack, "a name that ends in .pcpack", "Where it goes. Also --output"},
    {"-o", "DIR", WEB, set_path, "the name of a folder", "Where the site goes. It is made if need be. Also --output"},
    {"--colors", "PICTURE", TILES, set_colors, "the name of a picture", "Colours that cover the map, to cut with it"},
    {"--tile-size", "N", TILES, set_tile_size, "a whole number from 16 to 1024", "Texels along a tile (256)"},
    {"--coarse-size", "N", TILES, set_coarse_size, "a whole number from 3 to 1025",
     "The most texels along the map that is always resident (1025)"},
    {"--layout", LAYOUTS, IMPOSTOR, set_layout, "ring, octahedral or hemi-octahedral", "Where the views are (ring)"},
    {"--views", "N", IMPOSTOR, set_views, "a whole number from 1 to 1024", "In the ring, or along a side of the grid (8)"},
    {"--cell", "N", IMPOSTOR, set_cell, "a whole number from 8 to 16384", "Pixels along the side of a view (256)"},
    {"--distance", "M", IMPOSTOR, set_distance, "a number from 0.001 to 1000000",
     "Where the card will be seen from (wherever --fov frames the model)"},
    {"--fov", "DEG", IMPOSTOR, set_fov, "an angle from 0.01 to 179 degrees", "Field of view, without --distance (22.5)"},
    {"--center", "X,Y,Z", IMPOSTOR, set_center, POINT, "What the views look at (the middle of the model)"},
    {"--elevation", "DEG", IMPOSTOR, set_elevation, "an angle from -90 to 90 degrees", "Of a ring's views (0)"},
    {"--background", "transparent|env|#RRGGBB", IMPOSTOR, set_background,
     "transparent, env or a colour such as '#203040'", "What is behind the model (transparent)"},
    {"--frames", "N", BENCH, set_frames, "a whole number from 1 to 1000000", "Frames to draw, counting the first (60)"},
    {"--frames", "N", RENDER, set_frames, "a whole number from 1 to 1000000",
     "Draws a sequence, numbered from 0 where OUT holds %04d"},
    {"--fps", "F", RENDER, set_fps, "a number from 0.001 to 1000", "Frames a second of a sequence (30)"},
    {"--shard", "I/N", RENDER, set_shard, "a part and a number of parts, such as 2/4",
     "Draws only part I of the files, or of one file's frames, counted from 1"},
    {"--turntable", NULL, RENDER, set_turntable, NULL, "Goes once round the model in the course of --frames"},
    {"--ground", NULL, RENDER, set_ground, NULL, "Stands it on a floor that shows only shadows"},
    {"--threshold", "N", COMPARE, set_threshold, "a whole number from 0 to 255",
     "A pixel differs if a channel is off by more than N of 255 (0)"},
    {"--budget", "N|P%", COMPARE, set_budget, "a number of pixels, or a share such as 0.5%",
     "Exits 1 if more pixels than this differ (0)"},
    {"--json", NULL, BENCH | INFO | COMPARE, set_json, NULL, "Prints JSON"},
    {"--backend", BACKENDS, RENDER | BENCH | IMPOSTOR, set_backend, "cpu, gl or auto",
     "auto is gl on a real GPU, and else cpu (cpu)"},
    {"--backend", BACKENDS, VIEW, set_backend, "cpu, gl or auto", "auto is gl on a real GPU, and else cpu (auto)"},
    {"--size", "WxH", RENDER | BENCH, set_size, SIZE, "In pixels (the scene's, or 1280x720)"},
    {"--size", "WxH", VIEW, set_size, SIZE, "Of the window (1280x720)"},
    {"--size", "WxH", WEB, set_size, SIZE, "Of the picture on the page (the whole window)"},
    {"--fullscreen", NULL, VIEW, set_fullscreen, NULL, "Fills the display"},
    {"--no-vsync", NULL, VIEW, set_no_vsync, NULL, "Draws as fast as it can"},
    {"--threads", "N", LIGHTING | PACK | WEB, set_threads, "a whole number from 1 to 256", "Threads to use (every core)"},
    {"--camera", "X,Y,Z", DRAWING | WEB, set_camera, POINT, "Where the camera stands (where the model fills the picture)"},
    {"--target", "X,Y,Z", DRAWING | WEB, set_target, POINT, "What it looks at (the middle of the model)"},
    {"--fov", "DEG", DRAWING | WEB, set_fov, "an angle from 0.01 to 179 degrees", "Vertical field of view (40)"},
    {"--azimuth", "DEG", DRAWING | WEB, set_azimuth, "an angle from -360 to 360 degrees",
     "Frames it from this side: 0 is the front, at +Z, and 90 is at +X (30)"},
    {"--elevation", "DEG", DRAWING | WEB, set_view_elevation, "an angle from -90 to 90 degrees", "Frames it from this far above (20)"},
    {"--margin", "SHARE", DRAWING | WEB, set_margin, "a number from 0 to 0.9", "Of the picture, left clear by framing (0.1; with --ground, 0.25)"},
    {"--up", AXES, LIGHTING | WEB, set_up_axis, "x, y, z, -x, -y or -z", "The axis that is up in a model's file (y)"},
    {"--model-camera", "NAME|INDEX", DRAWING, set_model_camera, "a camera's name or index",
     "Looks through a camera that the file has; info lists them"},
    {"--env", "FILE.hdr", LIGHTING | WEB, set_environment, "the name of a panorama", "Lights with a panorama or a KTX2 cube map (a studio)"},
    {"--background", "transparent|env|#RRGGBB", DRAWING | WEB, set_background,
     "transparent, env or a colour such as '#203040'", "What is behind the model (a grey backdrop)"},
    {"--tonemap", TONEMAPS, LIGHTING | WEB, set_tonemap, "neutral, aces, agx or none", "Fits light to the display (neutral)"},
    {"--exposure", "EV", LIGHTING | WEB, set_exposure, "a number from -64 to 64", "Each step doubles the light (0)"},
    {"--plain", NULL, LIGHTING | WEB, set_plain, NULL, "Only direct and environment light, with no further effects"},
    {"--samples", "N", RENDER | IMPOSTOR, set_samples, "a whole number from 1 to 256", "Samples for each pixel (6)"},
    {"--clip", "NAME|INDEX", LIGHTING | WEB, set_clip, "the name or number of a clip",
     "Plays one of a model's clips, in a loop. Without it, the model is at rest"},
    {"--time", "S", LIGHTING | WEB, set_time, "a number of seconds from 0 to 1000000", "Runs a scene from 0 to S first (0)"},
    {"--set", "PATH=VALUE", LIGHTING | INFO | WEB, add_override, "PATH=VALUE, such as weather.rain=0, at most 256 times",
     "Overrides a value of the scene, such as weather.rain=0. It may be repeated"},
    {"--variant", "NAME", LIGHTING | WEB, set_variant, "the name of one of the model's variants",
     "Shows another of a model's sets of materials"},
    {"--root", "DIR", LOADING, set_root, "the name of a folder", "Reads no file outside this folder, even through a link"},
    {"--limit", "NAME=N", LOADING, set_limit, "a limit and a number, such as decoded_bytes=512M; the limits are " LIMITS,
     "Changes what a file may ask for, such as vertices=1e6. It may be repeated"},
    {"--allow-shaders", NULL, LIGHTING | PACK | WEB, allow_shaders, NULL,
     "Loads the scene's own shaders. They are native code, so only for scenes that you trust"},
    {"--without", PARTS, DRAWING | WEB, leave_out, "lighting, water or rain, or several with commas between",
     "Leaves these out of a side view's picture"},
};
// clang-format on

// Whether an option suits the file is known only once that has been read.
static void note_kind(const option *given, settings *out) {
    static const char *const for_3d = "--camera|--target|--fov|--model-camera|--env|--background|--samples|--azimuth|"
                                      "--elevation|--margin|--turntable|--ground";
    if (parse_choice(given->name, for_3d, &(int){0})) out->option_for_3d = given->name;
    if (given->set == leave_out) out->option_for_side = given->name;
}

static const option *find_option(const command *chosen, const char *name) {
    if (strcmp(name, "--output") == 0) name = "-o";
    for (size_t i = 0; i < COUNT_OF(options); i++)
        if (options[i].commands & chosen->id && strcmp(options[i].name, name) == 0) return &options[i];
    return NULL;
}

// Takes "--name", "--name=value" or "--name value" from the front of the arguments, which end in NULL.
static bool read_option(const command *chosen, char ***arguments, settings *out, pc_error *err) {
    const char *argument = *(*arguments)++, *equals = strchr(argument, '=');
    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(argument, "="), argument);
    const option *found = find_option(chosen, name);
    if (!found) return fail(err, "%s has no option %s", chosen->name, name);
    note_kind(found, out);
    if (!found->value) return equals ? fail(err, "%s takes no value", name) : found->set(out, NULL);
    if (!equals && !**arguments) return fail(err, "%s needs %s", name, found->wanted);
    const char *value = equals ? equals + 1 : *(*arguments)++;
    return found->set(out, value) || fail(err, "%s is \"%s\"; it must be %s", name, value, found->wanted);
}

static bool check_camera(const settings *given, pc_error *err) {
    pc_vec3 from = given->view.position, to = given->view.target;
    if (given->model_camera && (given->has_camera || given->has_target || given->has_fov))
        return fail(err, "--model-camera cannot be used with --camera, --target or --fov");
    if ((given->has_direction || given->has_margin) && (given->model_camera || given->has_camera))
        return fail(err, "--azimuth, --elevation and --margin are for framing, not for --camera or --model-camera");
    if (given->turntable && given->model_camera) return fail(err, "--turntable cannot move a --model-camera");
    if (given->has_ground && given->view.plain) return fail(err, "--ground shows only shadows, and --plain has none");
    if (given->has_camera && given->has_target && from.x == to.x && from.y == to.y && from.z == to.z)
        return fail(err, "--camera and --target are the same point");
    return true;
}

static bool check_together(const command *chosen, const settings *given, pc_error *err) {
    const char *needed_output = strstr(chosen->synopsis, "-o ");
    if (needed_output && !given->output) return fail(err, "%s needs %s", chosen->name, needed_output);
    if (given->has_fov && given->impostor.distance > 0)
        return fail(err, "--distance decides the field of view, so it cannot be used with --fov");
    if (given->impostor.elevation != 0 && given->impostor.layout != PC_IMPOSTOR_RING)
        return fail(err, "--elevation is for a ring; the other layouts look from every height");
    return (chosen->id != RENDER || check_outputs(given, err)) && check_camera(given, err);
}

bool read_arguments(const command *chosen, char **arguments, settings *out, pc_error *err) {
    char **files = arguments; // They are gathered at the front, over what has been read.
    *out = (settings){.files = (const char *const *)files,
                      .azimuth = DEFAULT_AZIMUTH,
                      .elevation = DEFAULT_ELEVATION,
                      .quality = DEFAULT_QUALITY,
                      .engine = pc_engine_defaults(),
                      .loading = pc_load_defaults(),
                      .view = pc_view_defaults(),
                      .impostor = pc_impostor_defaults(),
                      .terrain = pc_terrain_defaults(),
                      .fps = DEFAULT_FPS,
                      .shard = 1,
                      .shard_count = 1};
    for (bool only_files = false; *arguments;) {
        if (!only_files && strcmp(*arguments, "--") == 0) {
            only_files = true;
            arguments++;
        } else if (!only_files && **arguments == '-') {
            if (!read_option(chosen, &arguments, out, err)) return false;
        } else if (out->file_count < chosen->file_count || chosen->id == RENDER) {
            files[out->file_count++] = *arguments++;
        } else {
            return fail(err, "\"%s\" is one file too many: %s %s", *arguments, chosen->name, chosen->synopsis);
        }
    }
    if (out->file_count < chosen->file_count)
        return fail(err, "a file is missing: %s %s", chosen->name, chosen->synopsis);
    return check_together(chosen, out, err);
}

void print_options(const command *chosen) {
    enum { HELP_COLUMN = 29 };
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        if (!(options[i].commands & chosen->id)) continue;
        int used = printf("  %s %s", options[i].name, options[i].value ? options[i].value : "");
        if (used >= HELP_COLUMN) used = printf("\n") - 1;
        printf("%*s%s\n", HELP_COLUMN - used, "", options[i].help);
    }
}
