// The clips, layers and morph weights of a node's model. A pose depends on the time alone, so each is set afresh.
#pragma once

#include "scenefile/script.h"

typedef struct pc_clip_choice {
    const char *clip; // "" for the rest pose.
    pc_play play;
    float speed, time;
    uint32_t found; // The clip's number.
} pc_clip_choice;

typedef struct pc_node_animation {
    bool enabled;
    pc_clip_choice first, next;
    float mix;
    pc_absent_rule absent;
} pc_node_animation;

// A node that has a model.
typedef struct pc_actor {
    uint32_t object;
    pc_node root; // Of the model's copy.
    pc_node_animation *animation;
    pc_player player; // {0} until it first plays.
    pc_rig rig;
    uint32_t layer_count;
    bool has_morphs;
} pc_actor;

extern const pc_field_table pc_node_animation_fields;
extern const pc_section pc_layer_section, pc_morph_section;

pc_node_animation pc_node_animation_defaults(void);
// `root` is {0} for a node with no model.
bool pc_actor_add(pc_script *script, const pc_object *node, pc_node_animation *animation, pc_node root, pc_error *err);
// After the node's descriptor has changed.
bool pc_actor_update(pc_script *script, const pc_object *node, pc_node_animation *animation, pc_error *err);
// Poses every model for a time, counted in steps.
bool pc_actors_pose(pc_script *script, double steps, pc_error *err);
