// What stands behind a node of plants. Nothing is scattered until a view comes near: the area is cut into square
// chunks, each of which gets a buffer of records when it is first seen and keeps it until the view has moved on.
#pragma once

#include "land/record_buffers.h"
#include "land/terrain/ground.h"

#include "plant_shader.h"

#include <petrichor/plants.h>

// These three are also in shaders/land/plant_placing.glsl. Plants widen 3.5 times over 7.5 times the distance.
#define PC_CHANGE_OVER 0.12f // The share of its distance over which one level gives way to the next.
#define PC_THINNING_POWER 0.622f
#define PC_MAX_WIDENING 3.5f

enum { PC_PLANT_RANKS = 32, PC_TALLEST_PLANT = 1000 };
enum { PC_TRAIT_YAW, PC_TRAIT_RANK, PC_TRAIT_RESPONSE, PC_TRAIT_GROUND };

typedef PC_ARRAY(pc_instance_record) pc_plant_records;

typedef struct pc_plant_part {
    pc_part part;
    pc_mat4 to_plant;
    bool is_wood;
} pc_plant_part;

// Of one plant, before its scale.
typedef struct pc_plant_figure {
    float bottom, height, radius;
    float crown_bottom, crown_radius;
} pc_plant_figure;

// Counted from the area's corner, from the first up to, but not including, the end. Each site of the scatter's grid has
// one plant at most.
typedef struct pc_sites {
    int64_t first_x, first_z, end_x, end_z;
} pc_sites;

typedef struct pc_plant_chunk {
    struct pc_plant_chunk *next; // In its slot.
    int64_t x, z;
    bool is_filled;
    uint64_t used_in;                    // A frame.
    pc_bounds feet;                      // In the node's space.
    uint32_t up_to_rank[PC_PLANT_RANKS]; // Records are in order of rank, so thinning draws only the first so many.
    pc_stream stream;
    pc_plant_records records; // A copy, unless the kind is drawn in whole chunks.
} pc_plant_chunk;

typedef struct pc_plant_kind {
    pc_drawable drawable;
    pc_node_record *node;
    pc_plants_desc desc; // With no value left to be worked out. Its pointers are not to be followed.
    PC_ARRAY(pc_plant_part) parts;
    pc_plant_figure figure;
    pc_mesh own_meshes[2];
    pc_material own_material;

    pc_terrain *terrain; // Good only after pc_plant_follow_ground(). NULL for level ground.
    uint64_t ground_version;
    pc_bounds land;

    pc_bounds area; // In which all feet are.
    pc_vec2 *places;
    float spacing;   // Of sites.
    uint8_t *shares; // The density picture.
    uint32_t picture_width, picture_height;

    uint32_t chunk_sites, slots_across;
    pc_plant_chunk **slots; // A square that wraps round. Only views far apart put several chunks in one slot.
    pc_plant_records scattered, ranked; // Scratch.

    struct {
        pc_part part; // {0} if there is no impostor.
        pc_texture albedo, relief;
        pc_card_block block;
        float distance;
    } card;

    // Near plants are listed again for each draw list, in a buffer that lasts for the frame.
    pc_plant_records near;
    pc_order order;
    pc_record_buffers near_buffers;
} pc_plant_kind;

static inline pc_vec3 pc_foot_of(const pc_instance_record *record) {
    return (pc_vec3){record->place.x, record->place.y, record->place.z};
}
// From two metres up. All else is ground cover.
static inline bool pc_plant_is_tree(const pc_plant_kind *kind) { return kind->figure.height >= 2; }
static inline bool pc_plant_has_cards(const pc_plant_kind *kind) { return kind->card.part.mesh.generation; }
// Cover is too small and too many to be looked at one by one.
static inline bool pc_plant_goes_by_chunks(const pc_plant_kind *kind) {
    return !pc_plant_is_tree(kind) && !pc_plant_has_cards(kind);
}

// What an item's `detail` points to.
typedef struct pc_plant_draw {
    const pc_plant_kind *kind;
    const pc_shot *shot;
    const pc_drawn_ground *ground;
    pc_vec4 looker;            // Whom cards face: a point in the world, or with a w of 0 a direction.
    const pc_plant_part *part; // NULL for cards.
    float from, to;            // The distances at which it starts to come and to go.
    float thins_from;          // Or INFINITY.
    bool is_dithered;          // Some of them may be changing over or dissolving.
} pc_plant_draw;

// ---- figure.c

// Finds or makes the parts, and measures them.
bool pc_plant_take_parts(pc_engine *engine, pc_plant_kind *kind, pc_error *err);

// ---- cards.c

bool pc_plant_make_cards(pc_engine *engine, pc_plant_kind *kind, pc_error *err);

// ---- footing.c

// Sets `area` to the terrain's bounds, if there is one.
bool pc_plant_find_ground(pc_engine *engine, pc_plant_kind *kind, pc_error *err);
// Takes in any change of the terrain. False if it is gone, which leaves no plants.
bool pc_plant_follow_ground(pc_engine *engine, pc_plant_kind *kind);
// False beyond the terrain's edge.
bool pc_plant_footing(const pc_plant_kind *kind, pc_vec2 place, pc_terrain_point *out);

// ---- scatter.c

// Settles the area, and copies the picture and the places.
bool pc_scatter_prepare(pc_engine *engine, pc_plant_kind *kind, pc_error *err);
// Replaces the kind's `scattered`.
bool pc_scatter_sites(pc_engine *engine, pc_plant_kind *kind, pc_sites sites, pc_error *err);
// Those of the area that may have a plant from `low` to `high`.
pc_sites pc_sites_between(const pc_plant_kind *kind, pc_vec2 low, pc_vec2 high);

// ---- chunks.c

bool pc_chunks_prepare(pc_engine *engine, pc_plant_kind *kind, pc_error *err);
// It stays as it is for the rest of the frame. NULL means failure.
const pc_plant_chunk *pc_chunk_get(pc_engine *engine, pc_plant_kind *kind, int64_t x, int64_t z, pc_error *err);
void pc_chunks_forget(pc_plant_kind *kind);
void pc_chunks_release(pc_engine *engine, pc_plant_kind *kind);

// ---- gather.c

// A box round all that plants with their feet in `feet` can reach, in any wind.
pc_bounds pc_plant_reach(const pc_plant_kind *kind, pc_bounds feet);
bool pc_plants_gather(pc_drawable *self, pc_gathering *gathering, pc_error *err);

// ---- draw.c

extern const pc_drawable_kind pc_plant_drawable;
// The share of its height by which the tip moves in a gust.
float pc_plant_bend(const pc_plant_kind *kind);
