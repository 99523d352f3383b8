/// Clips, and players that turn them into poses. Nothing here knows of scenes; pose.h joins the two.
#ifndef PETRICHOR_ANIMATION_H
#define PETRICHOR_ANIMATION_H

#include <petrichor/maths.h>

/// Each refers to its object in the engine that made it only. Copy it freely; {0} means none.
typedef struct pc_rig {
    uint32_t slot, generation;
} pc_rig;
typedef struct pc_mask {
    uint32_t slot, generation;
} pc_mask;
typedef struct pc_player {
    uint32_t slot, generation;
} pc_player;

/// In place of the number of a joint or a clip.
#define PC_NONE UINT32_MAX

// ---- Rigs: joints, and the clips that move them

/// Anything that a clip can move or morph.
typedef struct pc_joint {
    const char *name; ///< May be NULL.
    uint32_t parent;  ///< An earlier joint, or PC_NONE.
    pc_transform rest;
    uint32_t weight_count;     ///< Of its morph targets.
    const float *rest_weights; ///< NULL for zeros.
} pc_joint;

typedef enum pc_channel {
    PC_CHANNEL_TRANSLATION,
    PC_CHANNEL_ROTATION,
    PC_CHANNEL_SCALE,
    PC_CHANNEL_WEIGHTS
} pc_channel;
typedef enum pc_interpolation {
    PC_INTERPOLATION_STEP,
    PC_INTERPOLATION_LINEAR,
    PC_INTERPOLATION_CUBIC
} pc_interpolation;

/// One channel of one joint over time, as in glTF.
typedef struct pc_track {
    uint32_t joint;
    pc_channel channel;
    pc_interpolation interpolation;
    uint32_t key_count;  ///< 1 or more.
    const float *times;  ///< From 0, and never falling. Two keys at one time make a jump.
    const float *values; ///< For each key 3 numbers, 4 for a rotation, or the joint's `weight_count`. A cubic key has
                         ///< three such: the slope into it, its value, and the slope out of it.
} pc_track;

/// It lasts from 0 to its last key. It has at most one track for each channel of a joint.
typedef struct pc_clip {
    const char *name; ///< May be NULL.
    const pc_track *tracks;
    uint32_t track_count;
} pc_clip;

/// All that it points to is copied. Start from pc_rig_defaults().
typedef struct pc_rig_desc {
    uint32_t stamp; ///< Set by pc_rig_defaults(); leave it alone.
    const pc_joint *joints;
    uint32_t joint_count;
    const pc_clip *clips;
    uint32_t clip_count;
} pc_rig_desc;

PC_API pc_rig_desc pc_rig_defaults(void);
PC_API bool pc_rig_create(pc_engine *engine, const pc_rig_desc *desc, pc_rig *out, pc_error *err);
/// Destroys its masks and players too. Does nothing for {0} or a rig that is already gone.
PC_API void pc_rig_destroy(pc_engine *engine, pc_rig rig);
/// The pointers in `*out` last as long as the rig. No name in it is NULL.
PC_API bool pc_rig_get(pc_engine *engine, pc_rig rig, pc_rig_desc *out, pc_error *err);
/// The first clip of that name; failing that, the clip whose number the name spells. The error lists the clips.
PC_API bool pc_rig_find_clip(pc_engine *engine, pc_rig rig, const char *name, uint32_t *out, pc_error *err);
/// In seconds.
PC_API float pc_clip_duration(const pc_clip *clip);

// ---- Masks: sets of a rig's joints

PC_API bool pc_mask_create(pc_engine *engine, pc_rig rig, const uint32_t *joints, uint32_t count, pc_mask *out,
                           pc_error *err);
/// Each joint of that name, and all under it. An unknown name gives an empty mask and a warning.
PC_API bool pc_mask_from_branch(pc_engine *engine, pc_rig rig, const char *name, pc_mask *out, pc_error *err);
/// A layer that uses it then drives no joint. Does nothing for {0} or a mask that is already gone.
PC_API void pc_mask_destroy(pc_engine *engine, pc_mask mask);

// ---- Players

typedef enum pc_repeat { PC_REPEAT_LOOP, PC_REPEAT_ONCE, PC_REPEAT_PING_PONG } pc_repeat;

/// A clip as it plays. Start from pc_playback_defaults().
typedef struct pc_playback {
    uint32_t stamp;   ///< Set by pc_playback_defaults(); leave it alone.
    uint32_t clip;    ///< PC_NONE is the rest pose, and ends a layer. Default: 0.
    pc_repeat repeat; ///< Once holds the clip's ends. Default: loop.
    float speed;      ///< Negative plays it backwards; to do that once, start at its duration. Default: 1.
    double time;      ///< Seconds of the clip that have played, before any repeating. Default: 0.
} pc_playback;

/// What a blend does with a channel that only one of its two sides animates.
typedef enum pc_absent_rule {
    PC_ABSENT_RESTS,  ///< The other side gives the rest pose, so nothing snaps. This is the default.
    PC_ABSENT_YIELDS, ///< The side that animates it is taken as it is.
} pc_absent_rule;

/// A further clip over the base. Where it animates a joint of its mask it replaces the base, and a later layer replaces
/// it. Its morph weights add to the base's, times `weight`, and that sum stops at 1, or at the base's own weight if
/// that is more. Start from pc_layer_defaults().
typedef struct pc_layer {
    uint32_t stamp; ///< Set by pc_layer_defaults(); leave it alone.
    pc_playback playback;
    pc_mask mask; ///< Default: none, for every joint.
    float weight; ///< 0 to 1. Default: 1.
} pc_layer;

enum { PC_MAX_LAYERS = 16 };

PC_API pc_playback pc_playback_defaults(void);
PC_API pc_layer pc_layer_defaults(void);
/// It starts at rest, and lasts until pc_player_destroy() or its rig's end.
PC_API bool pc_player_create(pc_engine *engine, pc_rig rig, pc_player *out, pc_error *err);
/// Does nothing for {0} or a player that is already gone.
PC_API void pc_player_destroy(pc_engine *engine, pc_player player);
/// Makes this the base clip, crossfading to it over `fade` seconds. A fade that is cut short goes on from where it was.
PC_API bool pc_player_play(pc_engine *engine, pc_player player, const pc_playback *playback, float fade, pc_error *err);
/// Changes the base clip's time, speed or repeating, and leaves any crossfade running.
PC_API bool pc_player_adjust(pc_engine *engine, pc_player player, const pc_playback *playback, pc_error *err);
PC_API bool pc_player_set_absent_rule(pc_engine *engine, pc_player player, pc_absent_rule rule, pc_error *err);
/// `index` is below PC_MAX_LAYERS. NULL takes the layer away.
PC_API bool pc_player_set_layer(pc_engine *engine, pc_player player, uint32_t index, const pc_layer *layer,
                                pc_error *err);
/// As it now stands. One that is not there has PC_NONE as its clip.
PC_API bool pc_player_get_layer(pc_engine *engine, pc_player player, uint32_t index, pc_layer *out, pc_error *err);
/// Takes its weight evenly to `weight` over `seconds`.
PC_API bool pc_player_fade_layer(pc_engine *engine, pc_player player, uint32_t index, float weight, float seconds,
                                 pc_error *err);
/// Moves all its clips and fades on by 0 seconds or more. pc_scene_animate() does this for the players that drive a
/// scene.
PC_API bool pc_player_advance(pc_engine *engine, pc_player player, double seconds, pc_error *err);

typedef struct pc_player_state {
    pc_rig rig;
    pc_playback playback; ///< Of the base clip.
    float position;       ///< In the clip, from 0 to its duration.
    float faded_in;       ///< From 0 to 1 over a crossfade.
    bool has_ended;       ///< A clip that plays once has reached its end.
} pc_player_state;

PC_API bool pc_player_get_state(pc_engine *engine, pc_player player, pc_player_state *out, pc_error *err);

typedef struct pc_pose {
    const pc_transform *transforms; ///< One for each joint, relative to its parent.
    const float *weights;           ///< Those of each joint in turn.
    uint32_t joint_count, weight_count;
} pc_pose;

/// Works the pose out. It lasts until the player is next changed.
PC_API bool pc_player_get_pose(pc_engine *engine, pc_player player, pc_pose *out, pc_error *err);

#endif
