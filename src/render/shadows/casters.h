// What casts shadows into a face: meshes, and drawables as render/drawables.h describes.
#pragma once

#include "render/mesh_batch.h"
#include "render/shadows/state.h"

typedef enum pc_caster_set {
    PC_CASTERS_STILL = 1,
    PC_CASTERS_MOVING = 2,
    PC_CASTERS_ALL = PC_CASTERS_STILL | PC_CASTERS_MOVING,
} pc_caster_set;

// A caster's fingerprint is a hash of all that decides its outline: for one that sways, of the time too.
typedef struct pc_caster_survey {
    uint64_t still, moving; // Sums of fingerprints, which no order changes.
    pc_rect moving_rect;    // The texels that the moving ones may cover.
} pc_caster_survey;

// Sums up all the casters that may touch the face.
bool pc_survey_casters(const pc_shot *shot, const pc_shadow_face *face, pc_caster_survey *out, pc_error *err);
// As pc_mesh_batch_prepare(), for some of those that the survey met.
bool pc_prepare_casters(const pc_shot *shot, const pc_shadow_face *face, pc_caster_set set, pc_mesh_batch *out,
                        pc_error *err);
