// One texture for the poses of all that is drawn: three vectors for each joint of a skin, and one for each active
// target of a node or an instance. They keep their places from pass to pass, so only changes are uploaded.
#pragma once

#include "render/order.h"
#include "scene/deform/deformation.h"

// What a skin or a node's weights want in the texture.
typedef struct pc_pose_request {
    pc_pose_slot *slot;
    uint64_t version;
    const void *vectors;
    size_t size, piece; // In vectors. A piece of that size is uploaded whole if any of it has changed.
} pc_pose_request;

// {0} is empty.
typedef struct pc_pose_store {
    pc_device_texture *texture;
    PC_ARRAY(pc_vec4) copy; // Its count is the size of the texture.
    size_t used;
    uint64_t epoch; // Rises when all places are given up.
    PC_ARRAY(pc_pose_request) requests;
    pc_order changes; // Each has its start and its end as keys.
} pc_pose_store;

// Asks for what a mesh of a node needs, if anything. The scene must be up to date, and stay as it is until the upload.
bool pc_pose_store_request(const pc_allocator *allocator, pc_pose_store *store, const pc_node_record *node,
                           const pc_mesh_record *mesh, pc_error *err);
// Meets and forgets the requests, before the pass that draws them. Their slots are good until the next upload.
bool pc_pose_store_upload(pc_engine *engine, pc_pose_store *store, pc_error *err);
void pc_pose_store_release(pc_engine *engine, pc_pose_store *store);
