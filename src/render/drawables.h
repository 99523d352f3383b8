// How a kind of drawable takes part in every pass. It adds items to each draw list, as instances of ordinary meshes
// and materials, and gives each pass a shader of its own with the same bindings and outputs as the pass's.
#pragma once

#include "render/mesh_batch.h"
#include "render/shot.h"
#include "scene/levels.h"

enum { PC_CONSTANT_HAS_RECORDS = 52 }; // Set in the key of an item with `records`. No shader need declare it.

// What a drawable's vertex shader gets for each instance, at locations 6 and 7. Their meaning is the kind's own.
typedef struct pc_instance_record {
    pc_vec4 place;
    uint16_t traits[4]; // Read as 0 to 1.
} pc_instance_record;

// One list as it is being built.
typedef struct pc_gathering {
    const pc_shot *shot; // Levels of detail go by its eye, whoever is looking, so that shadows match.
    const pc_eye *eye;
    pc_frustum frustum;
    bool is_for_shadows;
    const pc_node_record *node;
} pc_gathering;

// Set the item's material, its range of instances, `records`, `kind_data`, which may not be NULL, and a `part` below
// 2^22 that settles ties in sorting. `bounds` are in the world.
bool pc_gather_item(pc_gathering *gathering, pc_draw_item item, pc_level level, pc_bounds bounds, pc_error *err);

typedef struct pc_drawable_kind {
    // Adds what touches the frustum. It runs between passes, for several lists in a frame, and all of those may be
    // drawn later: so a buffer that one list uses must not be written again for another.
    bool (*gather)(pc_drawable *self, pc_gathering *gathering, pc_error *err);
    // Puts its own shader, and any constants, into the key that the pass made. False leaves the item out.
    bool (*restyle)(const pc_draw_item *item, pc_pass_role role, pc_pipeline_key *key);
    // Inside the pass, after the material and the geometry. `origin` is what positions are to be relative to.
    void (*bind)(pc_engine *engine, const pc_draw_item *item, pc_vec3 origin, uint32_t sample, pc_draw *draw);
    // A hash of all that decides its shadows in this shot: for something that sways, of the time too. (fingerprint.h)
    uint64_t (*fingerprint)(const pc_drawable *self, const pc_shot *shot);
} pc_drawable_kind;

// Adds to a fingerprint all that a mesh and its material do to their shadow. (shadows/casters.c)
uint64_t pc_hash_caster_part(const pc_engine *engine, uint64_t hash, pc_part part);
