// Draws the items of a list in any pass, with any shader that starts from mesh.vert.
#pragma once

#include "frame/graph.h"
#include "render/draw_list.h"

// What a pass wants of an item, and the shader that meshes use for it.
typedef enum pc_pass_role {
    PC_ROLE_LIT,      // mesh
    PC_ROLE_SURFACE,  // surface_buffer
    PC_ROLE_CASTER,   // caster
    PC_ROLE_IDENTITY, // identity
    PC_PASS_ROLES
} pc_pass_role;

typedef struct pc_mesh_style {
    // Turns the key of an item's lit draw into this pass's. It returns false to leave the item out.
    bool (*restyle)(const void *user, const pc_draw_item *item, pc_pipeline_key *key);
    // Adds what the pass wants for each draw, after the material and the geometry. May be NULL.
    void (*bind)(const void *user, const pc_draw_item *item, pc_draw *draw);
    const void *user;
    pc_pass_role role;
    uint32_t sample; // Which of a still's it draws. They all share the first one's items.
} pc_mesh_style;

// It lasts for the pass that prepared it.
typedef struct pc_mesh_batch {
    pc_mesh_style style;
    struct pc_batch_entry *entries;
    size_t count;
} pc_mesh_batch;

// Before the pass begins: gets the pipelines for `count` items, and asks for their poses. Call pc_upload_poses()
// once after the pass's last batch.
bool pc_mesh_batch_prepare(pc_engine *engine, const pc_draw_item *items, size_t count, pc_mesh_style style,
                           pc_mesh_batch *out, pc_error *err);
bool pc_upload_poses(pc_engine *engine, pc_error *err);
// `shared` has the View block and all else that the draws have in common. `origin` is where the eye is.
void pc_mesh_batch_draw(pc_engine *engine, const pc_mesh_batch *batch, pc_vec3 origin, pc_draw shared);

// The whole of a pass that draws one list, and shares nothing but the View block.
bool pc_run_mesh_pass(pc_engine *engine, const pc_draw_list *list, pc_mesh_style style, const void *view,
                      size_t view_size, pc_vec3 origin, pc_error *err);
