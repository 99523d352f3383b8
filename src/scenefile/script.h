// A loaded scene file: a flat list of objects, each a descriptor with its keys and the thing that was made from it.
//
// Loading reads every descriptor, applies the overrides and the keys of time 0, and only then makes anything.
#pragma once

#include "base/arena.h"
#include "base/context.h"
#include "geometry/key_set.h"
#include "scenefile/guess.h"
#include "scenefile/origin.h"
#include "scenefile/source.h"

#define PC_NO_OBJECT UINT32_MAX
#define PC_PATH_MARKS "./[=," // They have a meaning in paths, so no name holds them.

// Every handle has this shape. Until its object is made, a descriptor holds that object's index + 1 and generation 0.
typedef struct pc_handle {
    uint32_t slot, generation;
} pc_handle;

typedef enum pc_ease { PC_EASE_STEP, PC_EASE_LINEAR, PC_EASE_SMOOTH } pc_ease;
typedef enum pc_play { PC_PLAY_ONCE, PC_PLAY_LOOP, PC_PLAY_PING_PONG } pc_play;

typedef struct pc_key {
    double time, numbers[PC_FIELD_MAX_NUMBERS];
} pc_key;

// The keys of one field, or of some of its numbers.
typedef struct pc_key_track {
    struct pc_key_track *next;
    const pc_field *field;
    size_t offset;       // In the descriptor.
    uint32_t mask;       // A bit for each number that it still drives.
    uint32_t saved_mask; // To go back to if a change fails.
    pc_ease ease;
    pc_play play;
    double time_offset;
    double last[PC_FIELD_MAX_NUMBERS]; // What it last wrote.
    size_t count;
    pc_key keys[];
} pc_key_track;

struct pc_object {
    const pc_section *section;
    const char *name;
    pc_origin *origin;
    uint32_t parent; // Or PC_NO_OBJECT.
    uint32_t end;    // Those under it follow it, up to this index.
    void *desc;
    pc_key_track *tracks;
    double time_offset; // For its clips. Each track has its own.
    union {
        pc_handle any;
        pc_texture texture;
        pc_environment environment;
        pc_font font;
        pc_material material;
        pc_bundle bundle;
        pc_mesh mesh;
        pc_model model;
        pc_node node;
        pc_element element;
    } made;
};

struct pc_script {
    pc_engine *engine;
    const pc_allocator *allocator;
    pc_arena arena;
    const char *path;
    pc_reading reading;
    pc_origin *origins; // A list, with the latest first.
    // The file whose names are in use. That is the scene's own, except while a material file is being read or made.
    pc_origin *origin;
    const pc_format_kind *format;
    pc_scene_file_info info;
    uint32_t width, height; // That the caller asked for, or 0.
    uint32_t own_height;    // Of the view as the file has it, which its overlay is laid out for.
    pc_scene inset_scene;   // {0} unless a node is in it.
    pc_view_desc *inset_view;
    PC_ARRAY(pc_object) objects;
    pc_key_set name_hashes;   // Of the items of named sections.
    PC_ARRAY(uint32_t) named; // The object for each hash.
    PC_ARRAY(uint32_t) keyed; // The objects that have tracks.
    PC_ARRAY(struct pc_actor) actors;
    bool is_posed; // For `posed_steps`, with no value changed since.
    double posed_steps;
    PC_ARRAY(pc_slider) sliders;
    PC_ARRAY(const char *) files;
    PC_ARRAY(pc_overlay_item) overlay;
    const pc_object *first_overlay_item;
    void *spare;  // Room for any descriptor.
    bool running; // Everything has been made.
    float blend;  // The moment that a still shows.
};

// Notes the size that the file gives its view, and replaces it with the caller's if there is one.
static inline void pc_script_size_view(pc_script *script, uint32_t *width, uint32_t *height) {
    script->own_height = *height;
    if (script->width) *width = script->width, *height = script->height;
}

// Dividing by 60 lands exactly on a key at 0.1; multiplying by a 60th may not.
static inline double pc_seconds_of_steps(double steps) { return steps / (1 / PC_STEP); }

// One field of one object, or one number of it.
typedef struct pc_target {
    uint32_t object;
    const pc_field *field;
    size_t offset;
    int component; // Or -1 for all of it.
} pc_target;

// All of a field, whose struct is `offset` bytes into the object's descriptor.
static inline pc_target pc_target_of(uint32_t object, size_t offset, const pc_field *field) {
    return (pc_target){object, field, offset + field->offset, -1};
}

static inline void *pc_target_value(const pc_script *script, pc_target target) {
    return (char *)script->objects.items[target.object].desc + target.offset;
}
// The numbers that it covers run from the first up to, but not including, the end.
static inline uint32_t pc_target_first(pc_target target) { return target.component < 0 ? 0 : target.component; }
static inline uint32_t pc_target_end(pc_target target) {
    return target.component < 0 ? pc_field_width(target.field) : (uint32_t)target.component + 1;
}

// ---- objects.c

// Its descriptor has the defaults. Pointers to other objects do not survive this.
bool pc_object_add(pc_script *script, const pc_section *section, uint32_t parent, uint32_t *index, pc_error *err);
// Names an item of a named section. `name` must last as long as the script.
bool pc_object_name(pc_script *script, uint32_t object, const char *name, pc_error *err);
// The first of that name in a section, or PC_NO_OBJECT after offering `guess` (may be NULL) the names that it has.
uint32_t pc_object_find(const pc_script *script, const char *section, const char *name, pc_guess *guess);
bool pc_object_create(pc_script *script, pc_object *object, pc_error *err);
bool pc_object_pull(pc_script *script, pc_object *object, pc_error *err);
bool pc_object_push(pc_script *script, pc_object *object, pc_error *err);
// Counts values as they are read, and fails once groups and repeats have made too many of them.
bool pc_script_spend(pc_script *script, size_t values, const pc_source *at, pc_error *err);
// The path of a file that the scene names. It joins the list of those that the scene depends on.
bool pc_script_locate(pc_script *script, const char *name, pc_file_kind kind, const char **path, pc_error *err);

// ---- values.c

// Reads a value, or the keys of one, over what the target has.
bool pc_read_value(pc_script *script, pc_target target, const pc_source *from, pc_error *err);
// Reads the members of a JSON object into a struct at `offset`. Those among `others` are the caller's to read.
bool pc_read_fields(pc_script *script, uint32_t object, const pc_field_table *table, size_t offset,
                    const pc_source *from, const char *const *others, pc_error *err);
// A plain value, into the target's places in `numbers`.
bool pc_read_numbers(pc_target target, const pc_source *from, double numbers[PC_FIELD_MAX_NUMBERS], pc_error *err);
// These two leave `*out` alone if the value is absent.
bool pc_read_choice(const pc_source *from, const char *const *choices, uint32_t *out, pc_error *err);
bool pc_read_seconds(const pc_source *from, double *out, pc_error *err);
// Writes checked numbers, which replace any keys.
void pc_target_put(pc_script *script, pc_target target, const double numbers[PC_FIELD_MAX_NUMBERS]);

// ---- keys.c

bool pc_read_keys(pc_script *script, pc_target target, const pc_source *from, pc_error *err);
void pc_keys_drop(pc_script *script, pc_target target);
// Adds to one number and to all its keys. The message is as pc_field_check_number() gives it.
bool pc_keys_shift(pc_script *script, pc_target target, double amount, pc_error *err);
// Brings every keyed value to a time, counted in steps.
bool pc_keys_apply(pc_script *script, double steps, pc_error *err);
// The same for only those sections whose past matters.
bool pc_keys_apply_to_history(pc_script *script, double steps, pc_error *err);

// ---- paths.c

typedef bool pc_visitor(pc_script *script, pc_target target, void *user, pc_error *err);
// Calls `visit` for each value that the path names, and fails if there is none.
bool pc_path_visit(pc_script *script, const char *path, pc_visitor *visit, void *user, pc_error *err);
// The same for a path that starts at an object: with one of its fields, or the name of something under it.
bool pc_path_visit_under(pc_script *script, uint32_t object, const char *path, pc_visitor *visit, void *user,
                         pc_error *err);

// ---- changes.c

// `paths` has commas between paths, and may have "!" before that of a flag. The first one is read.
bool pc_script_get(pc_script *script, const char *paths, double *out, const pc_field **field, pc_error *err);
bool pc_script_set(pc_script *script, const char *paths, double number, pc_error *err);
// Fails if pc_script_set() would find fault with the paths or the number, and changes nothing.
bool pc_script_try(pc_script *script, const char *paths, double number, pc_error *err);
bool pc_script_assign(pc_script *script, const char *assignment, pc_error *err);

// ---- overlay.c

bool pc_script_add_overlay(pc_script *script, pc_texture target, pc_error *err);
// Replaces the image. On failure it becomes {0}.
bool pc_script_overlay_still(pc_script *script, pc_image *still, pc_error *err);
