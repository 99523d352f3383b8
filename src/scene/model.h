// What stands behind a pc_model.
#pragma once

#include "model/document.h"

#include <petrichor/model.h>

typedef struct pc_model_node {
    pc_document_node source;
    uint32_t first_part, part_count, weight_count;
    const pc_light_desc *light;
    const pc_camera_desc *camera;
} pc_model_node;

// Every array is in the arena, in the order of the document's. Handles that were never made are {0}.
typedef struct pc_model_record {
    pc_model handle;
    pc_arena arena;
    pc_texture *textures;
    pc_material *materials;
    pc_part *parts; // One for each primitive.
    size_t texture_count, material_count, part_count;
    pc_model_node *nodes;
    size_t node_count;
    pc_document_skin *skins;
    const char **variants;
    size_t variant_count;
    const uint32_t **variant_materials; // For each part, as in its primitive.
    pc_file pack;                       // If it is open, meshes use it in place.
    pc_rig rig;                         // Of a model with no clips, it is made when first asked for.
    PC_ARRAY(pc_node) roots;            // Of its copies, some of which may have been destroyed.
} pc_model_record;

pc_model_record *pc_model_find(const pc_engine *engine, pc_model model, pc_error *err);

// Releases the document, and warns of its omissions, whether it succeeds or not.
bool pc_model_from_document(pc_engine *engine, const char *path, pc_document *document, pc_model *out, pc_error *err);
