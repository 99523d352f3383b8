// What casts shadows. A new kind of drawable fills in a pc_caster_kind, and is added to the list in redraw.c.
#pragma once

#include "render/shadows/state.h"

typedef enum pc_caster_set {
    PC_CASTERS_STILL = 1,
    PC_CASTERS_MOVING = 2,
    PC_CASTERS_ALL = PC_CASTERS_STILL | PC_CASTERS_MOVING,
} pc_caster_set;

// The casters in a face.
typedef struct pc_caster_survey {
    const pc_shadow_face *face;
    pc_mat4 to_clip;        // From positions relative to the face's origin.
    uint64_t still, moving; // Sums of fingerprints, which no order changes.
    pc_rect moving_rect;    // The texels that the moving ones may cover.
} pc_caster_survey;

// `fingerprint` is a hash of all that decides the caster's outline: for one that sways, of the time too.
void pc_survey_add(pc_caster_survey *survey, uint64_t fingerprint, bool is_moving, pc_bounds bounds);

typedef struct pc_caster_kind {
    // Calls pc_survey_add() for each of its casters that may touch the face.
    bool (*survey)(const pc_shot *shot, pc_caster_survey *survey, pc_error *err);
    // Before the pass begins, gets ready to draw some of those. `*batch` is in the frame's arena.
    bool (*prepare)(const pc_shot *shot, const pc_shadow_face *face, pc_caster_set set, void **batch, pc_error *err);
    // `shared` has the viewport, the scissor and the Caster block.
    void (*draw)(const pc_shot *shot, const pc_shadow_face *face, const void *batch, const pc_draw *shared);
} pc_caster_kind;

extern const pc_caster_kind pc_mesh_casters;
